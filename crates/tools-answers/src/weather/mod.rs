//! The weather, from Open-Meteo.

mod forecast;
mod report;
mod search;

use jipsa_messages::Problem;
use jipsa_store::{Home, Settings};

pub(crate) use forecast::{Day, Now};
pub(crate) use report::{Report, Topic};

use crate::service::Service;

const NAME: &str = "Open-Meteo";

pub(crate) struct Weather {
    forecasts: Service,
    towns: Service,
}

impl Weather {
    pub(crate) fn new(origin: Option<&str>) -> Self {
        Self {
            forecasts: Service::new(NAME, origin.unwrap_or("https://api.open-meteo.com")),
            towns: Service::new(NAME, origin.unwrap_or("https://geocoding-api.open-meteo.com")),
        }
    }
}

/// Read anew each time, since a chat outlasts a change of the settings.
pub(crate) fn home_place(home: &Home) -> Result<Option<String>, Problem> {
    Ok(Settings::load(home)?.home_place.filter(|place| !place.trim().is_empty()))
}
