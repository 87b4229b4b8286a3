//! A result, and how many of its digits are worth showing.

use jiff::SignedDuration;
use jipsa_messages::Lang;

use super::Unit;

/// Currencies whose cents nobody uses.
const WHOLE_MONEY: [&str; 6] = ["CLP", "COP", "IDR", "JPY", "KRW", "VND"];

#[derive(Debug)]
pub(crate) struct Figure {
    pub(crate) value: f64,
    /// The value as fend wrote it, which is more exact.
    pub(super) digits: String,
    /// Empty for a bare number.
    pub(crate) unit: String,
}

impl Figure {
    pub(crate) fn new(value: f64, unit: &str) -> Self {
        Self { value, digits: value.to_string(), unit: unit.to_owned() }
    }

    pub(crate) fn is_rounded(&self) -> bool {
        self.rounded().parse() != Ok(self.value)
    }

    /// Hours or minutes that a clock tells better: 2.25 hours are 2 h 15 min.
    pub(crate) fn as_length(&self) -> Option<SignedDuration> {
        let seconds = match self.unit.as_str() {
            "hour" => self.value * 3600.0,
            "minute" => self.value * 60.0,
            _ => return None,
        };
        let is_whole = (seconds - seconds.round()).abs() < 1e-6;
        let fits = is_whole && (1.0..86_400.0).contains(&seconds);
        fits.then(|| SignedDuration::from_secs(seconds.round() as i64))
    }

    /// "3.1069 miles", "135,025원"
    pub(crate) fn show(&self, lang: Lang) -> String {
        let mut number = self.rounded();
        if Unit::is_currency(&self.unit) && number.split('.').nth(1).is_some_and(|it| it.len() == 1)
        {
            number.push('0');
        }
        Unit::after(&grouped(&number), &self.unit, lang)
    }

    fn rounded(&self) -> String {
        let size = self.value.abs();
        if size == 0.0 {
            return "0".to_owned();
        } else if !(1e-9..1e30).contains(&size) {
            let short: f64 = format!("{:.6e}", self.value).parse().unwrap_or(self.value);
            return format!("{short:e}");
        }
        let (decimals, significant) = match self.unit.as_str() {
            "" => (2, 7),
            "%" | "celsius" | "fahrenheit" => (2, 1),
            code if WHOLE_MONEY.contains(&code) && size >= 3000.0 => (0, 1),
            code if Unit::is_currency(code) => (2, 3),
            _ => (2, 5),
        };
        let decimals = (significant - 1 - size.log10().floor() as i32).max(decimals) as usize;
        let exact = self.digits.split('.').nth(1).map_or(0, str::len);
        if exact <= decimals || exact <= 10 && self.unit.is_empty() {
            return self.digits.clone();
        }
        // The nudge rounds a half up, as people do: 2.675 is stored as a little less.
        let text = format!("{:.decimals$}", self.value + self.value * f64::EPSILON);
        if decimals == 0 {
            text
        } else {
            text.trim_end_matches('0').trim_end_matches('.').to_owned()
        }
    }
}

/// A number with a comma between its thousands.
pub(super) fn grouped(number: &str) -> String {
    let start = usize::from(number.starts_with('-'));
    let end = number.find(['.', 'e', 'E']).unwrap_or(number.len());
    let mut text = number.to_owned();
    (start + 1..end.saturating_sub(2)).rev().step_by(3).for_each(|at| text.insert(at, ','));
    text
}
