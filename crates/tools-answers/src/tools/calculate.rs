use std::time::{Duration, Instant};

use jipsa_language::{Slots, say};
use jipsa_messages::{Lang, Message, Problem, message, problem};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Item, Link, Miss, Part, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::sums::spoken::{self, Background, Doubt};
use crate::sums::{Exchange, Expression, Figure, Token, Unit, home_currency, solve};
use crate::{Answers, card};

const PATIENCE: Duration = Duration::from_secs(1);
/// The sizes of files, and the same as Windows counts them.
const BINARY: [(&str, &str); 4] = [("kB", "KiB"), ("MB", "MiB"), ("GB", "GiB"), ("TB", "TiB")];

/// Works out arithmetic and percentages, and converts units and currencies.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Calculate {
    /// Such as `(12 + 3) * 4`, `sqrt(2)`, `279 - 30%`, `5 km to mi` or `100 USD to KRW`.
    expression: String,
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub(crate) struct Calculated {
    value: f64,
    /// Null for a bare number.
    unit: Option<String>,
    /// The day of the exchange rate, if one was used.
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<String>,
}

impl Tool for Calculate {
    const NAME: &'static str = "calculate";
    // The request for the rates is always the same, so no service learns what was asked.
    const EFFECTS: &[Effect] = &[Effect::Read];
    const OPEN_WORLD: bool = true;
    const INTENTS: &[Intent<Answers>] = &[("calculate", plan)];
    type Host = Answers;
    type Output = Calculated;

    fn run(self, host: &Answers, call: &Call) -> Result<Done<Calculated>, Problem> {
        let (sum, lang) = (self.read(host)?, call.lang);
        let codes = Vec::from_iter(sum.units().into_iter().filter(|it| Unit::is_currency(it)));
        let exchange = (codes.len() > 1).then(|| host.exchange.rates(&codes, call)).transpose()?;
        let at_par = Vec::from_iter(codes.iter().map(|code| (*code, 1.0)));
        let rates = exchange.as_ref().map_or(&at_par, |exchange| &exchange.rates);
        let began = Instant::now();
        let gives_up = || began.elapsed() > PATIENCE || call.cancel.is_cancelled();
        let solve = |sum: &Expression| solve(sum, rates, &gives_up);

        let figure = solve(&sum)?;
        let length = figure.as_length().filter(|_| sum.halves().1.is_empty());
        let value = length.map_or_else(|| figure.show(lang), |it| say::duration(it, lang));
        let sign = if length.is_none() && figure.is_rounded() { '≈' } else { '=' };
        let caption = sum.caption(lang);
        let headline = format!("{caption} {sign} {value}");
        let asides = asides(&sum, &figure, lang, |sum| solve(sum).ok());
        let details = asides.map(|(title, detail)| Item {
            title: title.render(lang),
            detail: Some(detail),
            ..Item::default()
        });
        let credit = exchange.as_ref().map(|exchange| Link {
            title: message!("rate_credit", date = exchange.date).render(lang),
            url: Exchange::HOME_PAGE.to_owned(),
        });
        let answer = card::answer(headline, value, caption, details.collect(), credit);
        let stale = exchange.as_ref().filter(|exchange| exchange.are_stale);
        let notice = stale.map(|_| Part::notice(&problem!("rate_stale"), lang));

        let Figure { value, unit, .. } = figure;
        let unit = Some(unit).filter(|unit| !unit.is_empty());
        let date = exchange.map(|exchange| exchange.date.to_string());
        Ok(Done::new(Calculated { value, unit, date }, [answer].into_iter().chain(notice)))
    }
}

impl Calculate {
    /// Figures and Jipsa's own units come first, then words, and then what only fend may know.
    fn read(&self, host: &Answers) -> Result<Expression, Problem> {
        let sentence = self.expression.trim();
        Expression::check_size(sentence)?;
        let typed = Expression::read(sentence);
        let sum = typed.clone().filter(Expression::is_familiar);
        let sum = sum.or_else(|| spoken::read(sentence, home_currency(host.country()))).or(typed);
        sum.ok_or_else(|| Expression::unreadable(sentence))
    }
}

/// What else somebody who asks this will want to know.
fn asides(
    sum: &Expression,
    figure: &Figure,
    lang: Lang,
    solve: impl Fn(&Expression) -> Option<Figure>,
) -> impl Iterator<Item = (Message, String)> {
    let total = sum.total().and_then(|total| solve(&total));
    let total = total.map(|total| (message!("sum_total"), total.show(lang)));

    let is_height = figure.unit == "ft" && (1.0..10.0).contains(&figure.value);
    let tenths = (figure.value * 120.0).round();
    let parts = [((tenths / 120.0).floor(), "ft"), (tenths % 120.0 / 10.0, "inch")];
    let height = (is_height && tenths % 120.0 != 0.0).then(|| {
        (
            message!("sum_that_is"),
            parts.map(|(count, unit)| Figure::new(count, unit).show(lang)).join(" "),
        )
    });

    let as_binary = |token: &Token| {
        let pair = BINARY.iter().find(|(decimal, _)| token.is(decimal));
        pair.map_or_else(|| token.clone(), |(_, binary)| Token::word(binary))
    };
    let binary = Some(Expression(sum.0.iter().map(as_binary).collect())).filter(|it| it != sum);
    let binary = binary.and_then(|sum| solve(&sum)).filter(|it| it.value != figure.value);
    let binary =
        binary.map(|it| (message!("sum_binary"), Figure::new(it.value, &figure.unit).show(lang)));

    let is_uneven = !sum.halves().1.is_empty() && figure.value.fract() != 0.0;
    let length = figure.as_length().filter(|_| is_uneven);
    let length = length.map(|it| (message!("sum_that_is"), say::duration(it, lang)));

    [total, height, length, binary].into_iter().flatten()
}

fn plan(slots: &Slots<'_>, host: &Answers, context: &Context<'_>) -> Calls {
    if slots.has("last_resort") && context.question.is_some() {
        // A bare "5m" answers that question.
        return Err(Miss::Unsure);
    }
    let sentence = context.sentence.as_str();
    let (last, result) = context.last::<Calculate>().unzip();
    let last = last.and_then(|call| call.read(host).ok());
    let result = result.flatten().map(|it| Figure::new(it.value, &it.unit.unwrap_or_default()));
    let last = last.as_ref().map(|sum| (sum, result.as_ref()));
    let background =
        Background { sentence: context.sentence, currency: home_currency(host.country()), last };
    let sum = spoken::expression(slots, background).ok_or(Miss::Unsure)?;

    let calls = vec![Calculate { expression: sum.to_string() }.into()];
    let is_more_than_figures = |c: char| c.is_alphabetic() || "=+*^(".contains(c);
    match spoken::doubt(sentence) {
        Some(Doubt::DateOrPhone) => Err(Miss::Unsure),
        Some(Doubt::DayOrRange) if !sentence.contains(is_more_than_figures) => {
            Err(Miss::Near(calls, message!("sum_offer", sum = sum)))
        }
        _ => Ok(calls),
    }
}
