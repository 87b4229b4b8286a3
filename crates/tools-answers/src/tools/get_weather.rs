use std::ops::Range;

use jiff::civil::{DateTime, Time as Clock};
use jiff::tz::TimeZone;
use jiff::{ToSpan, ZonedDateTime};
use jipsa_language::{Grain, Grammar, Number, Slots, Span, Time, When, moment, say};
use jipsa_messages::{Lang, Problem, message, problem};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Miss, Tool, given, variant};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::set_home_place::SetHomePlace;
use crate::Answers;
use crate::places::Place;
use crate::weather::{Day, Now, Report, Topic, home_place};

const HOME: &str = "home_place";
const DAWN: i8 = 6;
const MOST_WORDS_IN_A_PLACE: usize = 4;

/// Gives the weather now, and the forecast for up to 16 days.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GetWeather {
    /// A town, with its region after a comma if others have its name. Default: the user's home.
    place: Option<String>,
    /// An ISO date, or a date and an hour at the place. Default: today.
    day: Option<String>,
    /// The last day or hour, for several.
    until: Option<String>,
    /// What the user wants to know most.
    about: Option<Topic>,
    /// For the reply's text. Default: as is usual in the user's country.
    fahrenheit: Option<bool>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub(crate) struct Outlook {
    /// As it was resolved.
    place: String,
    now: Option<Now>,
    /// Those that were asked for.
    days: Vec<Day>,
}

impl Tool for GetWeather {
    const NAME: &'static str = "get_weather";
    const EFFECTS: &[Effect] = &[Effect::OutsideRead];
    const INTENTS: &[Intent<Answers>] = &[("weather", plan), ("weather_home", plan_at_new_home)];
    type Host = Answers;
    type Output = Outlook;

    fn run(self, host: &Answers, call: &Call) -> Result<Done<Outlook>, Problem> {
        let (now, lang) = (call.now.to_zoned_datetime(TimeZone::system()), call.lang);
        let read = |text| given(text).map(|text| local_time(text, &now)).transpose();
        let (first, last) = (read(&self.day)?, read(&self.until)?);
        let place = match given(&self.place) {
            Some(place) => place.to_owned(),
            None => home_place(&host.settings.home)?.ok_or(problem!(Invalid: "weather_no_home"))?,
        };
        let spot = host.weather.find(&place, call)?;
        let forecast = host.weather.forecast(&spot, call)?;

        let all = forecast.days();
        let (today, end) = (all[0].date, all[all.len() - 1].date);
        let start = first.map_or(today, |it| it.date());
        let dates = start..=last.map_or(start, |it| it.date());
        let mut days = Vec::from_iter(all.into_iter().filter(|day| dates.contains(&day.date)));
        let Some(day) = days.first() else {
            let [from, to] = [today, end].map(|day| say::day(day, today, lang));
            return Err(problem!(NotFound: "weather_out_of_reach", from = from, to = to));
        };
        let hours = first.filter(|_| self.has_hour()).and_then(|first| hours(first, last));
        let part = hours.and_then(|hours| Some((forecast.during(&hours, day)?, hours)));
        let hours = part.map(|(part, hours)| {
            days = vec![part];
            (hours.start, hours.end.saturating_sub(1.hour()))
        });

        let current = forecast.now();
        let is_american = lang == Lang::En && host.country() == Some("US");
        let report = Report {
            place: &spot.name,
            now: current.as_ref().filter(|_| start <= today && hours.is_none()),
            days: &days,
            hours,
            topic: self.about,
            today,
            in_fahrenheit: self.fahrenheit.unwrap_or(is_american),
            lang,
        };
        let parts = report.parts();
        Ok(Done::new(Outlook { place: spot.name, now: current, days }, parts))
    }
}

impl GetWeather {
    fn has_hour(&self) -> bool {
        given(&self.day).is_some_and(|day| day.contains(':'))
    }

    /// Today is left unsaid, since it may be another date at the place.
    fn set_time(&mut self, when: &When, has_clock: bool, now: &ZonedDateTime) -> Result<(), Miss> {
        let (start, today) = (when.start.datetime(), now.date());
        let is_moment = !when.is_interval && when.grain <= Grain::Day;
        let last = if is_moment { start } else { when.end.datetime().saturating_sub(1.second()) };
        if last.date() < today {
            return Err(Miss::Unsure);
        }
        (self.day, self.until) = if has_clock {
            // What is over is left out, and so is the night before a morning.
            let dawn = start.date().at(DAWN, 0, 0, 0);
            let starts = [start, dawn, now.datetime()].into_iter().filter(|at| *at <= last);
            let start = starts.max().unwrap_or(start);
            let hour = |at: DateTime| at.strftime("%Y-%m-%dT%H:00").to_string();
            (Some(hour(start)), Some(hour(last)).filter(|last| *last != hour(start)))
        } else {
            // A weekend starts on Friday evening, but nobody means Friday's weather by it.
            let is_eve = start.time() != Clock::midnight()
                && start.date() > today
                && last.date() > start.date();
            let first = start.date().saturating_add(i64::from(is_eve).days()).max(today);
            let day = (first != today).then(|| first.to_string());
            (day, (last.date() > first).then(|| last.date().to_string()))
        };
        Ok(())
    }
}

/// An argument in ISO 8601, or in words such as "tomorrow", which models write too.
fn local_time(text: &str, now: &ZonedDateTime) -> Result<DateTime, Problem> {
    let in_words = || {
        let grammar = Grammar::new([]);
        let ways = grammar.read(text).ok().filter(|_| text.len() < 80)?.parses(Time::NAME);
        Some(ways.iter().find_map(|parts| Time::read(text, parts))?.resolve(now)?.start)
    };
    Ok(moment(text, now).or_else(|problem| in_words().ok_or(problem))?.datetime())
}

/// The whole hours from `first` to `last`, unless they are more than a day.
fn hours(first: DateTime, last: Option<DateTime>) -> Option<Range<DateTime>> {
    let [start, last] = [first, last.unwrap_or(first)].map(|at| at.date().at(at.hour(), 0, 0, 0));
    (last.duration_since(start).as_hours() < 23).then(|| start..last.saturating_add(1.hour()))
}

fn plan(slots: &Slots<'_>, host: &Answers, context: &Context<'_>) -> Calls {
    // What a question leaves out is as in the one before it.
    let last = context.last::<GetWeather>().map(|(call, _)| call);
    let is_follow_up = slots.has("follow_up");
    if is_follow_up && context.question.is_some() {
        // A bare "tomorrow" answers that question.
        return Err(Miss::Unsure);
    }
    let mut call =
        last.or_else(|| (!is_follow_up).then(GetWeather::default)).ok_or(Miss::Unsure)?;
    let about = variant(slots, "about");
    if !is_follow_up && (about.is_none() || slots.has("place")) {
        call = GetWeather { fahrenheit: call.fahrenheit, ..GetWeather::default() };
    }
    // The day of a question from an earlier day may have passed.
    let has_passed = call.day.as_ref().is_some_and(|day| *day < context.today().to_string());
    if has_passed || slots.has("present") {
        (call.day, call.until) = (None, None);
    }
    call.about = about.or(call.about);
    call.fahrenheit = slots.get("scale").map(|scale| scale == "fahrenheit").or(call.fahrenheit);

    let now = context.now;
    if slots.has(Time::NAME) {
        let time = Time::of(slots).ok_or(Miss::Unsure)?;
        call.set_time(&time.resolve(now).ok_or(Miss::Unsure)?, time.has_clock(), now)?;
    } else if slots.has("several") {
        let count = slots.span::<Number>().map_or(Some(7), Number::whole::<i16>);
        let count = count.filter(|count| (2..=31).contains(count)).ok_or(Miss::Unsure)?;
        call.day = None;
        call.until = Some(now.date().saturating_add((count - 1).days()).to_string());
    }

    if slots.all("place").nth(1).is_some() {
        let at = |name: &str| GetWeather { place: Some(name.to_owned()), ..call.clone() }.into();
        let known = |name| Place::named(name).map(|_| at(name)).ok_or(Miss::Unsure);
        return slots.all("place").map(known).collect();
    }
    let place = place_in(slots, context)?;
    if let Some(place) =
        place.as_ref().filter(|it| Place::named(it).is_none() && !slots.has("named"))
    {
        let label = message!("weather_offer", place = place);
        return Err(Miss::Near(
            vec![GetWeather { place: Some(place.clone()), ..call }.into()],
            label,
        ));
    }
    call.place = place.or(call.place.filter(|_| !slots.has("here")));
    if call.place.is_none() && home_place(&host.settings.home).is_ok_and(|home| home.is_none()) {
        return Err(Miss::ask(HOME, message!("weather_which_place"), &call));
    }
    Ok(vec![call.into()])
}

/// The answer to the question where the user lives.
fn plan_at_new_home(slots: &Slots<'_>, _: &Answers, context: &Context<'_>) -> Calls {
    let call: GetWeather = context.asked(HOME).ok_or(Miss::Unsure)?;
    let place = place_in(slots, context)?.ok_or(Miss::Unsure)?;
    Ok(vec![SetHomePlace { place }.into(), call.into()])
}

/// A command's place. One that Jipsa's table lacks is a last resort, and must look like a name.
pub(super) fn place_in(slots: &Slots<'_>, context: &Context<'_>) -> Result<Option<String>, Miss> {
    let Some(name) = slots.get("place") else { return Ok(None) };
    let looks_like_a_name = || {
        let words = context.sentence.part(name);
        name.split_whitespace().count() <= MOST_WORDS_IN_A_PLACE
            && name.chars().count() > 1
            && name.chars().all(|c| c.is_alphabetic() || " ,.-'’".contains(c))
            && context.topic(slots, "place").is_ok()
            && !words.contains("weather-no-place")
    };
    let is_place = Place::named(name).is_some() || slots.has("last_resort") && looks_like_a_name();
    if is_place { Ok(Some(name.to_owned())) } else { Err(Miss::Unsure) }
}
