use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{ToSpan, Unit, ZonedDateTime};
use jipsa_language::{Grain, Slots, Time, When, moment, say};
use jipsa_messages::{Lang, Problem, message};
use jipsa_toolbox::{
    Call, Calls, Context, Done, Effect, Intent, Item, Miss, Part, Tool, View, given,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::get_time::{has_clock, unasked};
use crate::{Answers, card};

/// Counts the days until or since a date, or between two. Given a time of day, it counts hours too.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CountDays {
    /// An ISO date, or a local date and time.
    #[schemars(length(max = 100))]
    to: String,
    /// The same. Now if left out.
    #[schemars(length(max = 100))]
    from: Option<String>,
    /// Asks for the age of somebody who was born on the day `from`, or at some time in its year.
    born: Option<Born>,
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Born {
    ThatDay,
    ThatYear,
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub(crate) struct Counted {
    /// Days of the calendar. Negative if `to` comes first.
    days: i32,
    /// All the time between them, if either has a time of day.
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<i64>,
}

impl Tool for CountDays {
    const NAME: &'static str = "count_days";
    const EFFECTS: &[Effect] = &[Effect::Read];
    const INTENTS: &[Intent<Answers>] = &[
        ("count_days", |slots, _, context| Self::plan(slots, slots.has("since"), context)),
        ("count_days_again", |slots, _, context| {
            unasked(context)?;
            let (last, _) = context.last::<Self>().ok_or(Miss::Unsure)?;
            Self::plan(
                slots,
                last.from.is_some() && last.to == context.today().to_string(),
                context,
            )
        }),
        ("count_days_between", |slots, _, context| {
            let times: Vec<_> = slots.spans::<Time>().filter(|it| !it.is_interval()).collect();
            let [from, to] = &times[..] else { return Err(Miss::Unsure) };
            let both = from.pinned().resolve_with(&to.pinned(), context.now).ok_or(Miss::Unsure)?;
            let [from, to] = both.each_ref().map(argument);
            Ok(vec![Self { to, from: Some(from), born: None }.into()])
        }),
    ];
    type Host = Answers;
    type Output = Counted;

    fn run(self, _: &Answers, call: &Call) -> Result<Done<Counted>, Problem> {
        let now = call.now.to_zoned_datetime(TimeZone::system());
        let to = moment(&self.to, &now)?;
        let from = given(&self.from).map_or(Ok(now.clone()), |from| moment(from, &now))?;
        let is_timed = has_clock(&self.to) || given(&self.from).is_some_and(has_clock);
        let seconds = is_timed.then(|| from.duration_until(&to).as_secs());
        let days = (to.date() - from.date()).get_days();
        let mut ends = [from, to];
        ends.sort();
        let part = if let Some(born) = self.born.filter(|_| days >= 0) {
            as_age(born, ends.map(|it| it.date()), call.lang)
        } else if is_timed {
            in_hours(&ends, &now, call.lang)
        } else {
            in_days(ends.map(|it| it.date()), now.date(), call.lang)
        };
        Ok(Done::new(Counted { days, seconds }, [part]))
    }
}

impl CountDays {
    fn plan(slots: &Slots<'_>, is_since: bool, context: &Context<'_>) -> Calls {
        let (now, today) = (context.now, context.today());
        let until =
            |day: Date| Ok(vec![Self { to: day.to_string(), from: None, born: None }.into()]);
        match (slots.get("rest_of"), slots.get("year").and_then(|it| it.parse().ok())) {
            (Some("year"), _) => return until(today.last_of_year()),
            (Some(_), _) => return until(today.last_of_month()),
            (None, Some(year)) => return until(Date::new(year, 1, 1).map_err(|_| Miss::Unsure)?),
            (None, None) => {}
        }
        let time = Time::of(slots).filter(|it| !it.is_interval()).ok_or(Miss::Unsure)?.pinned();
        let when = if is_since { time.resolve_back(now) } else { time.resolve(now) };
        let when = when.filter(|it| it.start != *now).ok_or(Miss::Unsure)?;
        let (is_long, start) = (when.grain > Grain::Day, argument(&when));
        let call = if slots.has("age") {
            let born = match when.grain {
                _ if when.start > *now => return Err(Miss::Unsure),
                Grain::Day => Born::ThatDay,
                Grain::Year => Born::ThatYear,
                _ => return Err(Miss::Unsure),
            };
            Self { to: today.to_string(), from: Some(start), born: Some(born) }
        } else if slots.has("length") {
            let to = is_long.then(|| when.end.date().to_string()).ok_or(Miss::Unsure)?;
            Self { to, from: Some(start), born: None }
        } else if is_since {
            let to = if is_moment(&when) {
                Grain::Second.floor(now.datetime()).to_string()
            } else {
                today.to_string()
            };
            Self { to, from: Some(start), born: None }
        } else if is_long && when.start <= *now && *now < when.end {
            // What is left of this year.
            return until(when.end.date().saturating_sub(1.day()));
        } else {
            Self { to: start, from: None, born: None }
        };
        Ok(vec![call.into()])
    }
}

fn is_moment(when: &When) -> bool {
    when.grain < Grain::Day
}

fn argument(when: &When) -> String {
    if is_moment(when) {
        Grain::Second.floor(when.start.datetime()).to_string()
    } else {
        when.date().to_string()
    }
}

fn as_age(born: Born, [birth, day]: [Date; 2], lang: Lang) -> Part {
    let (value, caption) = match born {
        Born::ThatDay => {
            let years = birth.until((Unit::Year, day)).unwrap_or_default().get_years();
            (
                message!("days_age", years = years),
                message!("days_born_on", date = say::date(birth, lang)),
            )
        }
        Born::ThatYear => {
            let after = day.year() - birth.year();
            let ages = message!("days_age_by_year", before = (after - 1).max(0), after = after);
            (ages, message!("days_born_in", year = birth.year()))
        }
    };
    let (value, caption) = (value.render(lang), caption.render(lang));
    card::answer(format!("{caption}: {value}"), value, caption, Vec::new(), None)
}

fn in_days([first, last]: [Date; 2], today: Date, lang: Lang) -> Part {
    let days = (last - first).get_days();
    let (from, to) = (say::date(first, lang), say::date(last, lang));
    let value = message!("days_counted", n = days).render(lang);
    let caption = match (first == today, last == today) {
        (true, true) => message!("days_none", date = to),
        (true, false) => message!("days_until", length = value, to = to),
        (false, true) => message!("days_since", length = value, from = from, nth = days + 1),
        (false, false) => message!("days_between", length = value, from = from, to = to),
    };
    let others = in_larger_units(first, last, lang);
    let lines = [caption.render(lang)].into_iter().chain(others.clone());
    let details = others.into_iter().map(|title| Item { title, ..Item::default() }).collect();
    let view = View::Answer { value, caption: caption.render(lang), details, credit: None };
    Part::new(lines.collect::<Vec<_>>().join("\n"), view)
}

/// "7 weeks 3 days" and "1 month 21 days", as far as there is a whole week or month.
fn in_larger_units(first: Date, last: Date, lang: Lang) -> Vec<String> {
    let spans = [Unit::Week, Unit::Year].map(|unit| first.until((unit, last)).unwrap_or_default());
    let say = |span: jiff::Span| {
        let larger = [
            (span.get_years().into(), message!("days_years")),
            (span.get_months(), message!("days_months")),
            (span.get_weeks(), message!("days_weeks")),
        ];
        let has_larger = larger.iter().any(|(n, _)| *n > 0);
        let all = larger.into_iter().chain([(span.get_days(), message!("days_counted"))]);
        let words = all.filter(|(n, _)| *n > 0).map(|(n, unit)| unit.with("n", &n).render(lang));
        has_larger.then(|| format!("= {}", words.collect::<Vec<_>>().join(" ")))
    };
    spans.into_iter().filter_map(say).collect()
}

fn in_hours([first, last]: &[ZonedDateTime; 2], now: &ZonedDateTime, lang: Lang) -> Part {
    // As a clock would count them, which shows no seconds.
    let minute = |at: &ZonedDateTime| at.timestamp().as_second().div_euclid(60);
    let value = say::duration(jiff::SignedDuration::from_mins(minute(last) - minute(first)), lang);
    let (from, to) = (say::moment(first, now, lang), say::moment(last, now, lang));
    let caption = if first == now {
        message!("days_until", length = value, to = to).render(lang)
    } else {
        message!("days_between", length = value, from = from, to = to).render(lang)
    };
    Part::new(caption.clone(), View::Answer { value, caption, details: Vec::new(), credit: None })
}
