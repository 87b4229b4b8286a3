//! The units that Jipsa has words for. What they are is in `data/units.txt`, and what an answer calls
//! them is in `locales/<lang>/words/units.txt`, row for row.

use std::sync::LazyLock;

use jipsa_locales::{Lang, Row, WordFile, words};

/// The countries that pay in euros.
const EURO_AREA: &str = "AT BE BG CY DE EE ES FI FR GR HR IE IT LT LU LV MT NL PT SI SK";

static NAMES: WordFile = words!("units.txt");
static UNITS: LazyLock<Vec<Unit>> = LazyLock::new(|| {
    let lines = include_str!("../../data/units.txt").lines().filter(|line| !line.starts_with('#'));
    lines.zip(NAMES.rows()).filter_map(Unit::read).collect()
});

#[derive(Debug)]
pub(crate) struct Unit {
    /// The unit that it is turned into when no other is named.
    pub(super) counterpart: Option<&'static str>,
    /// What fend must be told of it.
    pub(super) definition: Option<&'static str>,
    names: Row,
}

impl Unit {
    pub(crate) fn of(key: &str) -> Option<&'static Self> {
        UNITS.iter().find(|unit| unit.names.key == key)
    }

    pub(super) fn all() -> impl Iterator<Item = (&'static str, &'static Self)> {
        UNITS.iter().map(|unit| (unit.names.key, unit))
    }

    /// Whether a word has the form of a currency's code.
    pub(crate) fn is_currency(word: &str) -> bool {
        word.len() == 3 && word.bytes().all(|letter| letter.is_ascii_uppercase())
    }

    /// `amount` with the name of a unit after it: "5 km", "30평".
    pub(super) fn after(amount: &str, key: &str, lang: Lang) -> String {
        let names = Self::of(key).into_iter().flat_map(|unit| unit.names.words_in(lang));
        let name = names.take(if amount == "1" { 1 } else { 2 }).last().unwrap_or(key);
        let is_word = name.starts_with(|letter: char| letter.is_ascii_alphabetic());
        let space = if is_word || name.contains(' ') { " " } else { "" };
        format!("{amount}{space}{name}").trim_start().to_owned()
    }

    fn read((line, names): (&'static str, Row)) -> Option<Self> {
        let mut fields = line.strip_prefix(names.key)?.strip_prefix(' ')?.splitn(2, ' ');
        let counterpart = fields.next().filter(|key| *key != "-");
        Some(Self { counterpart, definition: fields.next(), names })
    }
}

/// The money of a country such as `KR`. A currency's code starts with its country's.
pub(crate) fn home_currency(country: Option<&str>) -> &'static str {
    let Some(country) = country else { return "USD" };
    if EURO_AREA.split(' ').any(|member| member == country) {
        return "EUR";
    }
    let mut keys = Unit::all().map(|(key, _)| key);
    keys.find(|key| Unit::is_currency(key) && key.starts_with(country)).unwrap_or("USD")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sums::{Expression, solve};

    #[test]
    fn fend_knows_every_unit_and_turns_it_into_its_counterpart() {
        assert_eq!(UNITS.len(), NAMES.rows().count());
        for (key, unit) in Unit::all().filter(|(key, _)| !Unit::is_currency(key)) {
            let sum = format!("2 {key} to {}", unit.counterpart.unwrap_or(key));
            let figure = solve(&Expression::read(&sum).unwrap(), &[], &|| false);
            assert!(figure.is_ok(), "{sum}: {figure:?}");
        }
    }
}
