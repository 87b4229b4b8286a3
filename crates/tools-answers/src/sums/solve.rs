//! Has fend work out an expression as people mean it.

use std::{panic, thread};

use fend_core::{Context, CustomUnitAttribute, Interrupt};
use jipsa_messages::{Problem, clip, problem};

use super::expression::MOST_TOKENS;
use super::{Expression, Figure, Token, Unit};

/// More than a person reads, so that whole numbers stay exact.
const DIGITS: usize = 30;
/// fend goes one call deeper for each sign, and a long sum would overflow an ordinary stack.
const STACK: usize = 64 << 20;

struct Until<'a>(&'a (dyn Fn() -> bool + Sync));

impl Interrupt for Until<'_> {
    fn should_interrupt(&self) -> bool {
        self.0()
    }
}

/// `rates` has how much of each of its currencies one and the same money buys.
pub(crate) fn solve(
    sum: &Expression,
    rates: &[(&str, f64)],
    gives_up: &(dyn Fn() -> bool + Sync),
) -> Result<Figure, Problem> {
    if sum.0.len() > MOST_TOKENS {
        return Err(Expression::too_long());
    }
    thread::scope(|scope| {
        let work = || work_out(sum, rates, gives_up);
        let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work);
        let worker = worker.map_err(|cause| problem!("sum_failed", cause = cause))?;
        worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

fn work_out(
    sum: &Expression,
    rates: &[(&str, f64)],
    gives_up: &(dyn Fn() -> bool + Sync),
) -> Result<Figure, Problem> {
    let mut fend = Context::new();
    let mut define = |key: &str, definition: &str| {
        fend.define_custom_unit_v1(key, key, definition, &CustomUnitAttribute::None);
    };
    for (key, unit) in Unit::all() {
        unit.definition.inspect(|definition| define(key, definition));
    }
    for (code, rate) in rates {
        define(code, &format!("(1/{rate}) BASE_CURRENCY"));
    }
    let mut ask = |input: String| {
        let input = format!("({input}) to {DIGITS} sf");
        let result = fend_core::evaluate_with_interrupt(&input, &mut fend, &Until(gives_up));
        result.map(|result| result.get_main_result().to_owned())
    };

    let (units, (source, target)) = (sum.units(), sum.halves());
    let target: String = target.iter().map(Token::to_string).collect();
    let answer = match target.as_str() {
        "" => ask(for_fend(source)),
        "%" => ask(format!("({}) * 100", for_fend(source))).map(|share| share + " %"),
        _ => ask(format!("({}) to {target}", for_fend(source))),
    };
    // People name a unit once for all of a sum's numbers: "10,000 won + 500".
    let answer = answer.or_else(|cause| {
        let named = Expression(source.to_vec());
        let [unit] = named.units()[..] else { return Err(cause) };
        let bare = Vec::from_iter(source.iter().filter(|token| !token.is(unit)).cloned());
        let to = if target.is_empty() { unit } else { &target };
        ask(format!("(({}) {unit}) to {to}", for_fend(&bare))).or(Err(cause))
    });
    let answer = answer.map_err(|cause| match cause.as_str() {
        _ if gives_up() => problem!(TooLarge: "sum_too_large"),
        "division by zero" => problem!(Invalid: "sum_by_zero"),
        _ if cause.starts_with("cannot convert") => problem!(Invalid: "sum_units_differ"),
        _ => problem!(Invalid: "sum_failed", cause = clip(&cause, 200)),
    })?;

    let answer = answer.trim_start_matches("approx. ");
    let end = answer.find(|c: char| !c.is_ascii_digit() && !"-.".contains(c));
    let (digits, unit) = answer.split_at(end.unwrap_or(answer.len()));
    let unit = unit.trim();
    let is_complex = unit.starts_with(['+', '-']) || unit.split(' ').next() == Some("i");
    // A target that leaves no unit was a way to write the number, such as `binary`.
    let is_sound = !is_complex && (target.is_empty() || !unit.is_empty());
    let value = digits.parse::<f64>().ok().filter(|_| is_sound);
    let value = value.ok_or_else(|| problem!(Invalid: "sum_no_number"))?;
    if !value.is_finite() {
        return Err(problem!(TooLarge: "sum_too_large"));
    }
    let is_plural_of = |key: &&str| matches!(unit.strip_prefix(key), Some("s" | "es"));
    let as_key = unit.replace('^', "");
    let unit = match target.as_str() {
        "" if Unit::of(&as_key).is_some() => &as_key,
        "" => units.iter().copied().find(is_plural_of).unwrap_or(unit),
        target => target,
    };
    Ok(Figure { value, digits: digits.to_owned(), unit: unit.to_owned() })
}

/// Spells out what fend would take otherwise. To it, 100 + 10% is 100.1, and 10 km / 2 hours
/// multiplies by hours.
fn for_fend(tokens: &[Token]) -> String {
    use Token::{Number, Sign};

    let tokens = Vec::from_iter(tokens.iter().filter(|token| !token.is_extra()));
    // What there is so far within each open bracket, and whether that is more than percentages.
    let (mut outer, mut text, mut has_amount) = (Vec::new(), String::new(), false);
    let (mut rest, mut has_unit) = (&tokens[..], false);
    let ends_term = |rest: &[&Token]| matches!(rest, [] | [Sign('+' | '-' | ')'), ..]);
    loop {
        rest = match rest {
            [] => {
                return outer.into_iter().map(|before: String| before + "(").collect::<String>()
                    + &text;
            }
            [Sign(sign @ ('+' | '-')), Number(share), Sign('%'), rest @ ..]
                if has_amount && ends_term(rest) =>
            {
                text = format!("({text}) * (1 {sign} {share}/100)");
                rest
            }
            [Number(share), Sign('%'), rest @ ..] => {
                text += &format!(" ({share}/100)");
                rest
            }
            [Sign('%'), rest @ ..] => {
                text += " /100";
                rest
            }
            [Number(amount), unit, rest @ ..]
                if has_unit && unit.unit().is_some() && !matches!(rest, [Sign('^'), ..]) =>
            {
                // "5 ft 11 inch" is one length.
                let plus = if text.ends_with(|c: char| c.is_alphabetic()) && !text.ends_with("mod")
                {
                    " +"
                } else {
                    ""
                };
                text += &format!("{plus} ({amount} {unit})");
                rest
            }
            [Sign('('), rest @ ..] => {
                outer.push(std::mem::take(&mut text));
                has_amount = false;
                rest
            }
            [Sign(')'), rest @ ..] if !outer.is_empty() => {
                text = format!("{} ({text})", outer.pop().unwrap_or_default());
                has_amount = true;
                rest
            }
            [token, rest @ ..] => {
                has_unit |= token.unit().is_some();
                has_amount |= !matches!(token, Sign(_));
                text += &format!(" {token}");
                rest
            }
        };
    }
}
