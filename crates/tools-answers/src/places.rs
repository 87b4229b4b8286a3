//! The places that Jipsa knows without asking anyone. Where they are is in `data/places.txt`, and
//! what they are called is in `locales/<lang>/words/places.txt`, row for row.

use std::collections::HashMap;
use std::iter;
use std::sync::LazyLock;

use jipsa_locales::{Lang, Row, WordFile, words};

static NAMES: WordFile = words!("places.txt");
static PLACES: LazyLock<Vec<Place>> = LazyLock::new(|| {
    let lines = include_str!("../data/places.txt").lines().filter(|line| !line.starts_with('#'));
    lines.zip(NAMES.rows()).filter_map(Place::read).collect()
});
static BY_NAME: LazyLock<HashMap<String, Vec<&Place>>> = LazyLock::new(|| {
    let mut index = HashMap::<_, Vec<_>>::new();
    for place in &*PLACES {
        place.names.words().for_each(|name| index.entry(letters(name)).or_default().push(place));
    }
    index
});

/// A town, or a country or region, which has the clock and the weather of its chief town.
#[derive(Debug)]
pub(crate) struct Place {
    pub(crate) latitude: f64,
    pub(crate) longitude: f64,
    /// Its name in the time zone database: `Asia/Seoul`.
    pub(crate) zone: &'static str,
    /// The key of the place that it lies in.
    region: Option<&'static str>,
    names: Row,
}

impl Place {
    /// The place of this name in any language, whatever its case, spaces and punctuation. Its
    /// region may stand before or after it: "Austin, Texas", but not "Paris, Texas".
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        let name = letters(name);
        let all = |name: &str| BY_NAME.get(name).into_iter().flatten().copied();
        let within = |town, region| all(town).find(|it| all(region).any(|own| it.lies_in(own)));
        all(&name).next().or_else(|| {
            let mut halves = name.char_indices().map(|(at, _)| name.split_at(at));
            halves.find_map(|(first, last)| within(first, last).or_else(|| within(last, first)))
        })
    }

    /// What an answer calls it. A country's name says which of its towns stands for it.
    pub(crate) fn name(&self, lang: Lang) -> &'static str {
        self.names.words_in(lang).next().unwrap_or(self.names.key)
    }

    fn lies_in(&self, other: &Self) -> bool {
        let wider = |key: &&str| PLACES.iter().find(|place| place.names.key == *key)?.region;
        iter::successors(self.region, wider).any(|key| key == other.names.key)
    }

    fn read((line, names): (&'static str, Row)) -> Option<Self> {
        let mut fields = line.strip_prefix(names.key)?.split_whitespace();
        let (latitude, longitude) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        Some(Self { latitude, longitude, zone: fields.next()?, region: fields.next(), names })
    }
}

pub(crate) fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_has_a_zone_and_is_found_by_the_name_that_an_answer_gives_it() {
        assert_eq!(PLACES.len(), NAMES.rows().count());
        for place in &*PLACES {
            assert!(jiff::tz::TimeZone::get(place.zone).is_ok(), "{place:?}");
            for lang in Lang::ALL {
                assert_eq!(Place::named(place.name(lang)).unwrap().names, place.names);
            }
        }
    }

    #[test]
    fn a_region_tells_towns_of_one_name_apart() {
        let key = |name| Place::named(name).map(|place| place.names.key);
        assert_eq!(key("austin, TX"), Some("austin"));
        assert_eq!(key("Seattle USA"), Some("seattle"));
        assert_eq!(key("Gwangju"), Some("gwangju"));
        assert_eq!(key("Gyeonggi Gwangju"), Some("gwangju-gyeonggi"));
        assert_eq!(key("Paris, Texas"), None);
    }
}
