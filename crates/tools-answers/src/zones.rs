//! The clock that a name stands for: a place's, a time zone's, or the user's own.

use jiff::tz::{Offset, TimeZone};
use jipsa_locales::{Lang, WordFile, words};
use jipsa_messages::{Problem, clip, problem};

use crate::places::{Place, letters};

static NAMES: WordFile = words!("zones.txt");
/// The key of the user's own zone, and a name for it.
pub(crate) const HERE: &str = "here";
/// The parts of the time zone database that are named for towns. Others have islands called
/// Christmas and Easter.
const CONTINENTS: [&str; 4] = ["Africa", "America", "Asia", "Europe"];

pub(crate) struct Zone {
    pub(crate) clock: TimeZone,
    /// What an answer calls it. The user's own has no name.
    pub(crate) name: Option<String>,
}

impl Zone {
    pub(crate) fn here() -> Self {
        Self { clock: TimeZone::system(), name: None }
    }

    /// "Tokyo", "PST", "UTC+5:30" or "Europe/Oslo". EST is Eastern Time, in summer too, since that is
    /// what people mean by it.
    pub(crate) fn named(name: &str, lang: Lang) -> Result<Self, Problem> {
        Self::find(name, lang)
            .ok_or_else(|| problem!(NotFound: "zone_unknown", name = clip(name, 80)))
    }

    fn find(name: &str, lang: Lang) -> Option<Self> {
        let called = |clock, name: &str| Some(Self { clock, name: Some(name.to_owned()) });
        if let Some(offset) = offset(name) {
            return called(TimeZone::fixed(offset), &utc(offset));
        }
        let plain = letters(name);
        if let Some(row) = NAMES.rows().find(|row| row.words().any(|word| letters(word) == plain)) {
            if row.key == HERE {
                return Some(Self::here());
            }
            return called(TimeZone::get(row.key).ok()?, row.words_in(lang).next()?);
        }
        if let Some(place) = Place::named(name) {
            return called(TimeZone::get(place.zone).ok()?, place.name(lang));
        }
        let name = name.replace(' ', "_");
        let listed = if name.contains('/') {
            TimeZone::get(&name).ok()?
        } else {
            CONTINENTS.iter().find_map(|area| TimeZone::get(&format!("{area}/{name}")).ok())?
        };
        let town = listed.iana_name()?.rsplit('/').next()?.replace('_', " ");
        called(listed, &town)
    }
}

/// "UTC+9", "UTC-3:30"
pub(crate) fn utc(offset: Offset) -> String {
    let (sign, minutes) =
        (if offset.is_negative() { '-' } else { '+' }, offset.seconds().abs() / 60);
    match (minutes / 60, minutes % 60) {
        (hours, 0) => format!("UTC{sign}{hours}"),
        (hours, minutes) => format!("UTC{sign}{hours}:{minutes:02}"),
    }
}

fn offset(name: &str) -> Option<Offset> {
    let name = name.to_lowercase().replace(' ', "");
    let amount = name.strip_prefix("utc").or_else(|| name.strip_prefix("gmt"))?;
    let (sign, amount) = match amount.split_at_checked(1)? {
        ("+", amount) => (1, amount),
        ("-", amount) => (-1, amount),
        _ => return None,
    };
    let (hours, minutes) = amount.split_once(':').unwrap_or((amount, "0"));
    let below =
        |limit: i32, text: &str| text.parse::<i32>().ok().filter(|it| (0..limit).contains(it));
    Offset::from_seconds(sign * (below(15, hours)? * 3600 + below(60, minutes)? * 60)).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_name_leads_to_its_zone() {
        for row in NAMES.rows().filter(|row| row.key != HERE) {
            for name in row.words() {
                assert_eq!(Zone::find(name, Lang::En).unwrap().clock.iana_name(), Some(row.key));
            }
        }
    }
}
