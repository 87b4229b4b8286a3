//! Numbers as their cell's format shows them: `04524`, `010-1234-5678`, `₩650,000`.

use std::collections::HashMap;
use std::rc::Rc;

use ssfmt::{DateSystem, FormatOptions};

use super::dates::Moment;

/// Excel keeps so many digits. More are the noise of binary fractions.
const PRECISION: usize = 15;

#[derive(Clone, Default)]
pub(super) enum NumberFormat {
    #[default]
    General,
    Moment(Moment, DateSystem),
    Code(Rc<(ssfmt::NumberFormat, FormatOptions)>),
}

/// The number formats of a workbook, by id.
pub(super) struct NumberFormats {
    formats: HashMap<u32, NumberFormat>,
    dates: DateSystem,
}

impl NumberFormats {
    pub(super) fn new(from_1904: bool) -> Self {
        let dates = if from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        Self { formats: HashMap::new(), dates }
    }

    pub(super) fn define(&mut self, id: u32, code: &str) {
        self.formats.insert(id, NumberFormat::parse(code, self.dates));
    }

    pub(super) fn get(&mut self, id: u32) -> NumberFormat {
        let built_in = || NumberFormat::parse(built_in(id), self.dates);
        self.formats.entry(id).or_insert_with(built_in).clone()
    }
}

/// The code of a format that files refer to without defining it. Those from 27 to 36 and from 50
/// on differ among Korea, Japan and China, but only in how they write a date or a time.
fn built_in(id: u32) -> &'static str {
    match id {
        5 | 6 | 41 | 42 => "#,##0",
        7 | 8 | 43 | 44 => "#,##0.00",
        27..=31 | 34..=36 | 50..=58 => "yyyy-mm-dd",
        32 => "h:mm",
        33 => "h:mm:ss",
        47 => "mm:ss.0",
        _ => ssfmt::format_code_from_id(id).unwrap_or_default(),
    }
}

impl NumberFormat {
    pub(super) fn parse(code: &str, dates: DateSystem) -> Self {
        // Korean Excel's names for the general format and the day of the week.
        let code = code.replace("G/표준", "General").replace("aaaa", "dddd").replace("aaa", "ddd");
        if code.is_empty() || code == "@" || code.eq_ignore_ascii_case("General") {
            return Self::General;
        }
        let Ok(format) = ssfmt::NumberFormat::parse(&code) else { return Self::General };
        let options = FormatOptions { date_system: dates, ..FormatOptions::default() };
        match Moment::shown_by(&format) {
            Some(moment) => Self::Moment(moment, dates),
            None => Self::Code(Rc::new((format, options))),
        }
    }

    pub(super) fn show(&self, value: f64) -> String {
        match self {
            Self::General => general(value),
            Self::Moment(moment, dates) => {
                moment.show(value, *dates).unwrap_or_else(|| general(value))
            }
            Self::Code(code) => {
                let (format, options) = &**code;
                // Excel rounds 1.005 up, though the nearest binary fraction is just below it.
                let value =
                    if value.fract() == 0.0 { value } else { value * (1.0 + 2.0 * f64::EPSILON) };
                let text = format.format(value, options);
                // A format may show a loss by its colour alone.
                let lost_sign = value < 0.0
                    && text.contains(|c| matches!(c, '1'..='9'))
                    && text.trim() == format.format(-value, options).trim();
                if lost_sign { format!("-{}", text.trim()) } else { text }
            }
        }
    }
}

fn general(value: f64) -> String {
    if value.fract() == 0.0 && value.abs() < 1e15 {
        return (value as i64).to_string();
    }
    let text = value.to_string();
    if text.len() <= PRECISION {
        return text;
    }
    let rounded: f64 = format!("{value:.*e}", PRECISION - 1).parse().unwrap_or(value);
    if (1e-9..1e21).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:E}") }
}
