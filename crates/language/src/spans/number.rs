use super::numbered;
use crate::{Slots, Span};

/// "1,200", "3.5", "sixty-five", "3만 5천"
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Number(pub f64);

/// "The second", "3번째"
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ordinal(pub usize);

/// "Half", "three quarters", "1 1/2", "3분의 1"
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fraction(pub f64);

impl Number {
    /// `None` if it has a fraction, or is too large for the type.
    pub fn whole<T: TryFrom<i128>>(self) -> Option<T> {
        T::try_from(self.0 as i128).ok().filter(|_| self.0.fract() == 0.0)
    }
}

impl Span for Number {
    const NAME: &'static str = "number";

    /// Parts add up. A `power` of ten multiplies all before it, back to a higher power. A `decimal`
    /// is the next digit after the point.
    fn read(text: &str, parts: &Slots<'_>) -> Option<Self> {
        if parts.0.is_empty() {
            return in_digits(text).map(Self);
        }
        let mut terms: Vec<(f64, f64)> = Vec::new();
        let mut decimals = 0_usize;
        for part in parts.0.iter() {
            if part.name == "decimal" {
                let ((digit, _), (before, _)) = (terms.pop()?, terms.pop()?);
                decimals += 1;
                let number = before + digit / 10_f64.powi(decimals as i32);
                terms.push((format!("{number:.decimals$}").parse().ok()?, 0.0));
                continue;
            }
            let Self(value) = Self::read(part.text, &part.parts)?;
            if part.name != "power" {
                terms.push((value, 0.0));
                continue;
            }
            let lower = terms.drain(terms.partition_point(|(_, power)| *power > value)..);
            let factor = lower.map(|(term, _)| term).reduce(|a, b| a + b).unwrap_or(1.0);
            // Multiplying 1.1 by 10,000 would not give 11,000 exactly.
            terms.push((format!("{factor}e{value}").parse().ok()?, value));
        }
        Some(Self(terms.iter().map(|(term, _)| term).sum()))
    }
}

impl Span for Ordinal {
    const NAME: &'static str = "ordinal";

    fn read(text: &str, parts: &Slots<'_>) -> Option<Self> {
        Number::read(text, parts)?.whole().map(Self)
    }
}

impl Span for Fraction {
    const NAME: &'static str = "fraction";

    fn read(_: &str, parts: &Slots<'_>) -> Option<Self> {
        let number = |name| numbered(parts).find(|(part, _)| part.name == name)?.1;
        let share = number("above").unwrap_or(1.0) / number("below")?;
        share.is_finite().then(|| Self(number("whole").unwrap_or(0.0) + share))
    }
}

fn in_digits(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let is_grouped = whole.split(',').skip(1).all(|thousands| thousands.len() == 3);
    let number: f64 = format!("{}.{fraction}", whole.replace(',', "")).parse().ok()?;
    (is_grouped && number.is_finite()).then_some(number)
}
