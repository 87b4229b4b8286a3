use jiff::ZonedDateTime;
use jipsa_language::{Duration, Grain, Slots, Time, iso, moment, say};
use jipsa_messages::{Lang, Problem, message};
use jipsa_toolbox::{
    Call, Calls, Context, Done, Effect, Intent, Item, Miss, Part, Tool, View, given,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Answers;
use crate::zones::{HERE, Zone, utc};

/// As `when`, it asks for the date alone, whenever the call is run.
const TODAY: &str = "P0D";

/// Gives the time, date and weekday, now or at `when`, here or in `place`. With `from_place`, it
/// converts a time between zones or tells their difference.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GetTime {
    /// An ISO date, an ISO date and time on the clock of `from_place`, or an ISO duration from now.
    #[schemars(length(max = 100))]
    when: Option<String>,
    /// A city, a country or a time zone. The user's own if left out.
    #[schemars(length(max = 100))]
    place: Option<String>,
    /// Where `when` is told. The user's own zone if left out.
    #[schemars(length(max = 100))]
    from_place: Option<String>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub(crate) struct Told {
    /// In ISO 8601, with its offset.
    time: String,
    /// In English.
    weekday: String,
    /// How far `place` is ahead of `from_place`, or of the user.
    hours_ahead: f64,
}

impl Tool for GetTime {
    const NAME: &'static str = "get_time";
    const EFFECTS: &[Effect] = &[Effect::Read];
    const INTENTS: &[Intent<Answers>] = &[
        ("get_time", |slots, _, context| Self::default().with(slots, context)),
        ("get_time_unasked", |slots, _, context| {
            unasked(context).and_then(|()| Self::default().with(slots, context))
        }),
        ("get_time_again", |slots, _, context| {
            let (last, _) = context.last::<Self>().ok_or(Miss::Unsure)?;
            unasked(context).and_then(|()| last.with(slots, context))
        }),
    ];
    type Host = Answers;
    type Output = Told;

    fn run(self, _: &Answers, call: &Call) -> Result<Done<Told>, Problem> {
        let lang = call.lang;
        let zone = |name| given(name).map_or_else(|| Ok(Zone::here()), |it| Zone::named(it, lang));
        let (there, origin) = (zone(&self.place)?, zone(&self.from_place)?);
        // A day is the same day everywhere, and only a moment is converted.
        let told_in = if self.is_day() { &there } else { &origin };
        let now = call.now.to_zoned_datetime(told_in.clock.clone());
        let at = given(&self.when).map_or(Ok(now.clone()), |when| moment(when, &now))?;
        let [there, origin] = [there, origin]
            .map(|zone| Local { at: at.with_time_zone(zone.clock), name: zone.name });
        let part = if self.is_day() {
            there.day(&now, lang)
        } else if given(&self.place).or(given(&self.from_place)).is_none() {
            there.time(given(&self.when).is_none(), lang)
        } else {
            self.compared(&there, &origin, lang)
        };
        let told = Told {
            time: iso(&there.at),
            weekday: say::weekday(there.at.weekday(), Lang::En),
            hours_ahead: there.ahead_of(&origin).as_secs_f64() / 3600.0,
        };
        Ok(Done::new(told, [part]))
    }
}

impl GetTime {
    /// A call for each place in a command. What the command leaves out stays as it is.
    fn with(mut self, slots: &Slots<'_>, context: &Context<'_>) -> Calls {
        let known = |name: &str| {
            let is_meant = slots.has("is_place") || slots.has("time");
            if !is_meant && context.sentence.part(name).is("zone-homonym") {
                return Err(Miss::Unsure);
            }
            let miss = |it| if slots.has("is_place") { Miss::Absent(it) } else { Miss::Unsure };
            Zone::named(name, Lang::En).map_err(miss)
        };
        if let Some(from) = slots.get("from").or(slots.has("difference").then_some(HERE)) {
            self.from_place = Some(from.to_owned());
        }
        let origin = given(&self.from_place).map(known).transpose()?;
        let now = origin.map_or(context.now.clone(), |it| context.now.with_time_zone(it.clock));
        let asks_day = slots.has("asks_day") || self.is_day();
        if slots.has("time") || slots.has("hour") {
            let time = Time::of(slots).filter(|time| !time.is_interval()).ok_or(Miss::Unsure)?;
            let asks_day = asks_day || slots.has("counted") && !time.has_clock();
            self.when = when(&time.pinned(), &now, asks_day, slots.has("back"))?;
        }
        if asks_day {
            self.when.get_or_insert_with(|| TODAY.to_owned());
        }
        if !slots.has("place") {
            return Ok(vec![self.into()]);
        }
        let call = |name: &str| Self { place: Some(name.to_owned()), ..self.clone() }.into();
        slots.all("place").map(|name| known(name).map(|_| call(name))).collect()
    }

    fn is_day(&self) -> bool {
        given(&self.when).is_some_and(|when| !has_clock(when))
    }

    fn compared(&self, there: &Local, origin: &Local, lang: Lang) -> Part {
        let (ahead, difference) = (there.ahead_of(origin), there.difference(origin, lang));
        let is_about_both = given(&self.when).or(given(&self.from_place)).is_some();
        let rows = [there, origin].map(|it| it.row(lang));
        let shown = rows.into_iter().take(if is_about_both { 2 } else { 1 });
        let line = |row: &Item| format!("{}: {}", row.title, row.detail.as_deref().unwrap_or(""));
        let mut details: Vec<_> = shown.collect();
        let mut lines: Vec<_> = details.iter().map(line).collect();
        if is_about_both && given(&self.when).is_none() {
            lines.splice(..0, difference.clone());
            let (value, caption) = (say::duration(ahead, lang), difference.unwrap_or_default());
            return answer(lines.join("\n"), value, caption, details);
        }
        let caption = format!("{} · {}", details.remove(0).title, say::date(there.at.date(), lang));
        lines.extend(difference.clone());
        details.extend(difference.map(|title| Item { title, ..Item::default() }));
        answer(lines.join("\n"), say::clock(there.at.time(), lang), caption, details)
    }
}

/// Whether an ISO date or duration has a time of day, or hours.
pub(super) fn has_clock(argument: &str) -> bool {
    argument.contains(['T', 't', ':'])
}

/// A bare time or place is the answer to a question, if one is open.
pub(super) fn unasked(context: &Context<'_>) -> Result<(), Miss> {
    context.question.map_or(Ok(()), |_| Err(Miss::Unsure))
}

/// The argument for a time that was said. "Now" needs none.
fn when(
    time: &Time,
    now: &ZonedDateTime,
    asks_day: bool,
    is_past: bool,
) -> Result<Option<String>, Miss> {
    if time.delay() == Some(Duration::default()) {
        return Ok(None);
    }
    // "When is lunch?" is no question of the calendar.
    if asks_day && time.has_clock() && time.delay().is_none() {
        return Err(Miss::Unsure);
    }
    let found = if is_past { time.resolve_back(now) } else { time.resolve(now) };
    let found = found.ok_or(Miss::Unsure)?;
    let is_weekend_at_most = found.start.duration_until(&found.end).as_hours() < 60;
    Ok(Some(match time.delay() {
        Some(delay) if asks_day || time.has_clock() => delay.to_string(),
        _ if found.grain < Grain::Day && !found.is_interval => found.start.datetime().to_string(),
        // Tokyo's today may be the user's tomorrow.
        _ if asks_day && found.date() == now.date() => TODAY.to_owned(),
        _ if asks_day && is_weekend_at_most => found.date().to_string(),
        // "What time is it today?"
        _ if found.date() == now.date() && !time.has_clock() && is_weekend_at_most => {
            return Ok(None);
        }
        _ => return Err(Miss::Unsure),
    }))
}

/// A moment on one place's clock.
struct Local {
    at: ZonedDateTime,
    /// The user's own place has none.
    name: Option<String>,
}

impl Local {
    fn time(&self, is_now: bool, lang: Lang) -> Part {
        let (clock, date) = (say::clock(self.at.time(), lang), say::date(self.at.date(), lang));
        let text = message!("clock_told", is_now = is_now, clock = clock, date = date);
        answer(text.render(lang), clock, date, Vec::new())
    }

    fn day(&self, now: &ZonedDateTime, lang: Lang) -> Part {
        let (day, date) = (self.at.date(), say::date(self.at.date(), lang));
        let away = (day - now.date()).get_days();
        let caption = match away {
            -1..=1 => say::day(day, now.date(), lang),
            2.. => message!("date_ahead", days = away).render(lang),
            _ => message!("date_ago", days = -away).render(lang),
        };
        // Korean calendars show both.
        let lunar = say::lunar_date(day, lang).filter(|_| lang == Lang::Ko);
        let notes: Vec<_> =
            [self.name.clone(), Some(caption), lunar].into_iter().flatten().collect();
        let text = message!("date_told", date = date, notes = notes.join(", "));
        answer(text.render(lang), date, notes.join(" · "), Vec::new())
    }

    fn row(&self, lang: Lang) -> Item {
        let (clock, date) = (say::clock(self.at.time(), lang), say::date(self.at.date(), lang));
        let detail =
            message!("clock_row", clock = clock, date = date, offset = utc(self.at.offset()));
        let title = self.name.clone().unwrap_or_else(|| message!("clock_here").render(lang));
        Item { title, detail: Some(detail.render(lang)), ..Item::default() }
    }

    fn ahead_of(&self, other: &Self) -> jiff::SignedDuration {
        self.at.offset().duration_since(other.at.offset())
    }

    /// "Tokyo is 9 h ahead of London."
    fn difference(&self, other: &Self, lang: Lang) -> Option<String> {
        let Some(place) = &self.name else {
            return other.name.as_ref().and_then(|_| other.difference(self, lang));
        };
        let ahead = self.ahead_of(other);
        let other = other.name.clone().unwrap_or_else(|| message!("clock_yours").render(lang));
        let (sign, length) = (ahead.signum(), say::duration(ahead, lang));
        let text = message!(
            "clock_difference",
            sign = sign,
            place = place,
            length = length,
            other = other
        );
        Some(text.render(lang))
    }
}

fn answer(text: String, value: String, caption: String, details: Vec<Item>) -> Part {
    Part::new(text, View::Answer { value, caption, details, credit: None })
}
