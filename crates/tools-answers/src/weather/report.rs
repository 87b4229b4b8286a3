//! A forecast in words, which start with the answer to what was asked.

use jiff::civil::{Date, DateTime};
use jipsa_language::say;
use jipsa_messages::{Lang, Message, message};
use jipsa_toolbox::{Item, Link, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::forecast::Sky;
use super::{Day, Now};
use crate::card;

/// The chances of rain, in percent, from which it is likely, and from which it is worth a word.
const LIKELY: f64 = 50.0;
const POSSIBLE: f64 = 30.0;
/// The temperatures in °C from which each of `weather_clothes` after the first is right.
const CLOTHES: [f64; 5] = [5.0, 12.0, 17.0, 23.0, 28.0];

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Topic {
    Rain,
    Snow,
    Storm,
    Wind,
    Humidity,
    Uv,
    Sun,
    Clothes,
}

pub(crate) struct Report<'a> {
    pub(crate) place: &'a str,
    /// Given if the present is among what was asked for.
    pub(crate) now: Option<&'a Now>,
    pub(crate) days: &'a [Day],
    /// The first and the last hour, if the one day stands for just these.
    pub(crate) hours: Option<(DateTime, DateTime)>,
    pub(crate) topic: Option<Topic>,
    /// At the place.
    pub(crate) today: Date,
    pub(crate) in_fahrenheit: bool,
    pub(crate) lang: Lang,
}

impl Report<'_> {
    pub(crate) fn parts(&self) -> Vec<Part> {
        let sky = |sky: Option<Sky>, degrees| list([self.sky(sky), Some(degrees)]);
        let day = |day: &Day| item(self.when(day), self.summary(day));
        let (when, value, mut details) = match (self.now, self.days) {
            (Some(now), [today]) => {
                let feels = now.feels_like.map(|it| self.degrees(it));
                let feels = feels.map(|it| item(self.say(message!("weather_feels")), it));
                let value = sky(now.sky, self.degrees(now.temperature));
                (
                    self.say(message!("weather_now")),
                    value,
                    Vec::from_iter(feels.into_iter().chain([day(today)])),
                )
            }
            (_, [only]) => (self.when(only), self.summary(only), Vec::new()),
            (_, days) => {
                let low = days.iter().map(|day| day.low).fold(f64::MAX, f64::min);
                let high = days.iter().map(|day| day.high).fold(f64::MIN, f64::max);
                let when = self.say(message!("weather_days", count = days.len()));
                (when, self.range(low, high), days.iter().map(day).collect())
            }
        };
        details.extend(self.topic.into_iter().flat_map(|topic| self.figures(topic)));
        let caption = format!("{}, {when}", self.place);
        let title = self.say(message!("weather_credit"));
        let credit = Link { title, url: "https://open-meteo.com/".to_owned() };
        let answer =
            card::answer(format!("{caption}: {value}"), value, caption, details, Some(credit));
        let verdict = self.topic.and_then(|topic| self.verdict(topic));
        verdict.map(|verdict| self.say(verdict).into()).into_iter().chain([answer]).collect()
    }

    /// The answer to a question of yes or no, or of what to wear.
    fn verdict(&self, topic: Topic) -> Option<Message> {
        let on = |has: &dyn Fn(&Day) -> bool| {
            let days = self.days.iter().filter(|day| has(day)).map(|day| self.when(day));
            Some(Vec::from_iter(days).join(" · ")).filter(|days| !days.is_empty())
        };
        let is_now = |has: fn(Sky) -> bool| self.now.and_then(|now| now.sky).is_some_and(has);
        let snow = on(&|day| day.sky.is_some_and(Sky::is_snow) || day.snow_cm > Some(0.0));
        let snow = snow.map(|days| message!("weather_snow", days = days));
        Some(match topic {
            Topic::Rain if is_now(Sky::is_rain) => message!("weather_raining"),
            Topic::Rain | Topic::Snow if is_now(Sky::is_snow) => message!("weather_snowing"),
            Topic::Rain => {
                let is_wet = |day: &Day| day.sky.is_some_and(Sky::is_rain);
                let likely = on(&|day| match day.chance_percent {
                    Some(chance) => chance >= LIKELY && !day.sky.is_some_and(Sky::is_snow),
                    None => is_wet(day),
                });
                let possible = || on(&|day| is_wet(day) || day.chance_percent >= Some(POSSIBLE));
                (likely.map(|days| message!("weather_rain", days = days)).or(snow))
                    .or_else(|| possible().map(|days| message!("weather_maybe_rain", days = days)))
                    .unwrap_or_else(|| message!("weather_no_rain"))
            }
            Topic::Snow => snow.unwrap_or_else(|| message!("weather_no_snow")),
            Topic::Storm => on(&|day| day.sky == Some(Sky::Thunderstorm)).map_or_else(
                || message!("weather_no_storm"),
                |days| message!("weather_storm", days = days),
            ),
            Topic::Clothes => {
                // People are out in the warmer part of a day.
                let day = self.days.first()?;
                let warmth = (day.low + 2.0 * day.high) / 3.0;
                message!("weather_clothes", level = CLOTHES.partition_point(|from| *from <= warmth))
            }
            Topic::Wind | Topic::Humidity | Topic::Uv | Topic::Sun => return None,
        })
    }

    /// The figures that only a question about them calls for.
    fn figures(&self, topic: Topic) -> Vec<Item> {
        let most = |of: fn(&Day) -> Option<f64>| self.days.iter().filter_map(of).reduce(f64::max);
        let total = |of: fn(&Day) -> Option<f64>, unit: &str| {
            let sum: f64 = self.days.iter().filter_map(of).sum();
            (sum > 0.0).then(|| format!("{sum:.1} {unit}"))
        };
        let speed = |kmh: f64| match self.in_fahrenheit {
            true => format!("{:.0} mph", kmh / 1.609_344),
            false => format!("{kmh:.0} km/h ({:.1} m/s)", kmh / 3.6),
        };
        let clock = |of: fn(&Day) -> Option<DateTime>| {
            Some(say::clock(of(self.days.first()?)?.time(), self.lang))
        };
        let figures = match topic {
            Topic::Rain => {
                vec![(message!("weather_amount"), total(|day| day.precipitation_mm, "mm"))]
            }
            Topic::Snow => vec![(message!("weather_snowfall"), total(|day| day.snow_cm, "cm"))],
            Topic::Wind | Topic::Storm => vec![
                (message!("weather_wind_now"), self.now.and_then(|now| now.wind_kmh).map(speed)),
                (message!("weather_wind"), most(|day| day.wind_kmh).map(speed)),
            ],
            Topic::Humidity => {
                let now = self.now.and_then(|now| now.humidity_percent);
                let humidity = now.or_else(|| self.days.first()?.humidity_percent);
                vec![(message!("weather_humidity"), humidity.map(|it| format!("{it:.0}%")))]
            }
            Topic::Uv => {
                let index = most(|day| day.uv_index).map(|it| it.round() as u8);
                let index =
                    index.map(|index| self.say(message!("weather_uv_level", index = index)));
                vec![(message!("weather_uv"), index)]
            }
            Topic::Sun => vec![
                (message!("weather_sunrise"), clock(|day| day.sunrise)),
                (message!("weather_sunset"), clock(|day| day.sunset)),
            ],
            Topic::Clothes => Vec::new(),
        };
        let filled =
            |(title, detail): (Message, Option<String>)| Some(item(self.say(title), detail?));
        figures.into_iter().filter_map(filled).collect()
    }

    fn summary(&self, day: &Day) -> String {
        let chance = day.chance_percent.filter(|chance| *chance > 0.0);
        let chance =
            chance.map(|chance| self.say(message!("weather_chance", percent = chance.round())));
        list([self.sky(day.sky), Some(self.range(day.low, day.high)), chance])
    }

    fn when(&self, day: &Day) -> String {
        let day = say::day(day.date, self.today, self.lang);
        let Some((first, last)) = self.hours else { return day };
        let [from, to] = [first, last].map(|hour| say::clock(hour.time(), self.lang));
        if first == last { format!("{day} {from}") } else { format!("{day} {from}–{to}") }
    }

    fn sky(&self, sky: Option<Sky>) -> Option<String> {
        Some(self.say(message!("weather_sky", sky = json!(sky?).as_str()?)))
    }

    fn range(&self, low: f64, high: f64) -> String {
        match (self.degrees(low), self.degrees(high)) {
            (low, high) if low == high => low,
            (low, high) => self.say(message!("weather_range", low = low, high = high)),
        }
    }

    fn degrees(&self, celsius: f64) -> String {
        let (degrees, scale) =
            if self.in_fahrenheit { (celsius * 1.8 + 32.0, 'F') } else { (celsius, 'C') };
        format!("{}°{scale}", degrees.round() as i32)
    }

    fn say(&self, message: Message) -> String {
        message.render(self.lang)
    }
}

fn list(pieces: impl IntoIterator<Item = Option<String>>) -> String {
    Vec::from_iter(pieces.into_iter().flatten()).join(", ")
}

fn item(title: String, detail: String) -> Item {
    let mut letters = title.chars();
    let title = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
    Item { title, detail: Some(detail), ..Item::default() }
}
