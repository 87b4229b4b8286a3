//! Exchange rates from Frankfurter. All are fetched at once, so that the service learns nothing of a
//! question, and every currency can be had offline afterwards.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};
use jipsa_messages::{Problem, problem};
use jipsa_store::file;
use jipsa_toolbox::Call;
use serde::{Deserialize, Serialize};

use crate::service::Service;

const ORIGIN: &str = "https://api.frankfurter.dev";
/// Banks publish their rates once a day.
const FRESH_FOR: SignedDuration = SignedDuration::from_hours(3);

pub(crate) struct Exchange {
    service: Service,
    cache: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Table {
    fetched: Timestamp,
    /// By currency, with the day on which each was published.
    rates: BTreeMap<String, (f64, Date)>,
}

#[derive(Deserialize)]
struct Row {
    date: Date,
    base: String,
    quote: String,
    rate: f64,
}

pub(crate) struct Rates<'a> {
    /// How much of each currency one and the same money buys.
    pub(crate) rates: Vec<(&'a str, f64)>,
    /// That of the oldest.
    pub(crate) date: Date,
    /// They are the last that were saved, since no newer could be had.
    pub(crate) are_stale: bool,
}

impl Exchange {
    pub(crate) const HOME_PAGE: &str = "https://frankfurter.dev";

    pub(crate) fn new(origin: Option<&str>, cache: PathBuf) -> Self {
        Self { service: Service::new("Frankfurter", origin.unwrap_or(ORIGIN)), cache }
    }

    pub(crate) fn rates<'a>(&self, codes: &[&'a str], call: &Call) -> Result<Rates<'a>, Problem> {
        let (table, are_stale) = self.table(call)?;
        let (mut rates, mut date) = (Vec::new(), Date::MAX);
        for &code in codes {
            let found = table.rates.get(code);
            let &(rate, day) =
                found.ok_or_else(|| problem!(NotFound: "rate_unknown", code = code))?;
            rates.push((code, rate));
            date = date.min(day);
        }
        Ok(Rates { rates, date, are_stale })
    }

    /// The newest table that can be had, and whether it is stale.
    fn table(&self, call: &Call) -> Result<(Table, bool), Problem> {
        let saved = file::read_text(&self.cache).ok().flatten();
        let saved = saved.and_then(|json| serde_json::from_str::<Table>(&json).ok());
        match saved {
            Some(table) if call.now.duration_since(table.fetched).abs() < FRESH_FOR => {
                Ok((table, false))
            }
            _ => match self.fetch(call) {
                Ok(table) => {
                    // A full disk costs only the use offline.
                    file::write(&self.cache, serde_json::json!(table).to_string().as_bytes()).ok();
                    Ok((table, false))
                }
                Err(problem) => saved.map(|table| (table, true)).ok_or(problem),
            },
        }
    }

    fn fetch(&self, call: &Call) -> Result<Table, Problem> {
        let mut rows: Vec<Row> = self.service.get("/v2/rates", &[("base", "USD")], call)?;
        rows.retain(|row| row.rate.is_normal() && row.rate > 0.0);
        let newest =
            rows.iter().max_by_key(|row| row.date).ok_or_else(|| self.service.garbled())?;
        let base = (newest.base.clone(), (1.0, newest.date));
        let quotes = rows.into_iter().map(|row| (row.quote, (row.rate, row.date)));
        Ok(Table { fetched: call.now, rates: quotes.chain([base]).collect() })
    }
}
