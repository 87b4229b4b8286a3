//! The places that Jipsa knows without asking anyone. Where they are is in `data/places.txt`, and
//! what they are called is in `locales/<lang>/words/places.txt`, row for row.

use std::sync::LazyLock;

use jipsa_locales::{Lang, Row, WordFile, words};

static NAMES: WordFile = words!("places.txt");
static PLACES: LazyLock<Vec<Place>> = LazyLock::new(|| {
    let lines = include_str!("../data/places.txt").lines().filter(|line| !line.starts_with('#'));
    lines.zip(NAMES.rows()).filter_map(Place::read).collect()
});

/// A town, or a country or region, which has the clock and the weather of its chief town.
#[derive(Debug)]
pub(crate) struct Place {
    pub(crate) latitude: f64,
    pub(crate) longitude: f64,
    /// Its name in the time zone database: `Asia/Seoul`.
    pub(crate) zone: &'static str,
    names: Row,
}

impl Place {
    /// The place of this name in any language, whatever its case, spaces and punctuation.
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        let wanted: String = letters(name).collect();
        PLACES.iter().find(|place| place.names.words().any(|own| letters(own).eq(wanted.chars())))
    }

    /// What an answer calls it. A country's name says which of its towns stands for it.
    pub(crate) fn name(&self, lang: Lang) -> &'static str {
        self.names.words_in(lang).next().unwrap_or(self.names.key)
    }

    fn read((line, names): (&'static str, Row)) -> Option<Self> {
        let mut fields = line.strip_prefix(names.key)?.split_whitespace();
        let (latitude, longitude) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        Some(Self { latitude, longitude, zone: fields.next()?, names })
    }
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}
