//! Open-Meteo's forecast. It comes as columns, any of which may be missing or have gaps.

use std::ops::Range;

use jiff::civil::{Date, DateTime};
use jipsa_messages::Problem;
use jipsa_toolbox::Call;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Weather;
use super::search::Spot;

const CURRENT: &str =
    "temperature_2m,apparent_temperature,relative_humidity_2m,weather_code,wind_speed_10m";
const HOURLY: &str = "temperature_2m,relative_humidity_2m,weather_code,precipitation_probability";
const DAILY: &str = "weather_code,temperature_2m_min,temperature_2m_max,\
    precipitation_probability_max,precipitation_sum,snowfall_sum,wind_speed_10m_max,uv_index_max,\
    sunrise,sunset";

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Sky {
    Clear,
    PartlyCloudy,
    Overcast,
    Fog,
    Drizzle,
    Rain,
    HeavyRain,
    FreezingRain,
    Showers,
    Snow,
    HeavySnow,
    Thunderstorm,
}

/// Temperatures are in °C.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Now {
    pub(super) sky: Option<Sky>,
    pub(super) temperature: f64,
    pub(super) feels_like: Option<f64>,
    pub(super) humidity_percent: Option<f64>,
    pub(super) wind_kmh: Option<f64>,
}

/// Temperatures are in °C.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Day {
    #[schemars(with = "String")]
    pub(crate) date: Date,
    pub(super) sky: Option<Sky>,
    pub(super) low: f64,
    pub(super) high: f64,
    /// Of rain or snow.
    pub(super) chance_percent: Option<f64>,
    pub(super) precipitation_mm: Option<f64>,
    pub(super) snow_cm: Option<f64>,
    pub(super) wind_kmh: Option<f64>,
    /// The mean.
    pub(super) humidity_percent: Option<f64>,
    pub(super) uv_index: Option<f64>,
    #[schemars(with = "Option<String>")]
    pub(super) sunrise: Option<DateTime>,
    #[schemars(with = "Option<String>")]
    pub(super) sunset: Option<DateTime>,
}

/// Its dates and hours are those of the place. The aliases are the service's older names.
#[derive(Deserialize)]
pub(crate) struct Forecast {
    #[serde(alias = "current_weather")]
    current: Option<Current>,
    #[serde(default)]
    hourly: Hourly,
    daily: Daily,
}

#[derive(Deserialize)]
struct Current {
    #[serde(alias = "temperature")]
    temperature_2m: Option<f64>,
    apparent_temperature: Option<f64>,
    relative_humidity_2m: Option<f64>,
    #[serde(alias = "weathercode")]
    weather_code: Option<f64>,
    #[serde(alias = "windspeed")]
    wind_speed_10m: Option<f64>,
}

type Column<T = f64> = Vec<Option<T>>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Hourly {
    time: Vec<DateTime>,
    temperature_2m: Column,
    relative_humidity_2m: Column,
    #[serde(alias = "weathercode")]
    weather_code: Column,
    precipitation_probability: Column,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Daily {
    time: Vec<Date>,
    #[serde(alias = "weathercode")]
    weather_code: Column,
    temperature_2m_min: Column,
    temperature_2m_max: Column,
    precipitation_probability_max: Column,
    precipitation_sum: Column,
    snowfall_sum: Column,
    #[serde(alias = "windspeed_10m_max")]
    wind_speed_10m_max: Column,
    uv_index_max: Column,
    sunrise: Column<DateTime>,
    sunset: Column<DateTime>,
}

impl Weather {
    /// It has at least one day.
    pub(crate) fn forecast(&self, spot: &Spot, call: &Call) -> Result<Forecast, Problem> {
        let query = [
            ("latitude", &*spot.latitude.to_string()),
            ("longitude", &spot.longitude.to_string()),
            ("current", CURRENT),
            ("hourly", HOURLY),
            ("daily", DAILY),
            ("timezone", "auto"),
            ("forecast_days", "16"),
        ];
        let forecast: Forecast = self.forecasts.get("/v1/forecast", &query, call)?;
        if forecast.days().is_empty() { Err(self.forecasts.garbled()) } else { Ok(forecast) }
    }
}

impl Forecast {
    pub(crate) fn now(&self) -> Option<Now> {
        let current = self.current.as_ref()?;
        Some(Now {
            sky: current.weather_code.and_then(Sky::of),
            temperature: current.temperature_2m?,
            feels_like: current.apparent_temperature,
            humidity_percent: current.relative_humidity_2m,
            wind_kmh: current.wind_speed_10m,
        })
    }

    /// From today on.
    pub(crate) fn days(&self) -> Vec<Day> {
        let daily = &self.daily;
        let day = |(at, &date): (usize, &Date)| {
            Some(Day {
                date,
                sky: cell(&daily.weather_code, at).and_then(Sky::of),
                low: cell(&daily.temperature_2m_min, at)?,
                high: cell(&daily.temperature_2m_max, at)?,
                chance_percent: cell(&daily.precipitation_probability_max, at),
                precipitation_mm: cell(&daily.precipitation_sum, at),
                snow_cm: cell(&daily.snowfall_sum, at),
                wind_kmh: cell(&daily.wind_speed_10m_max, at),
                humidity_percent: self.hourly.humidity(&(date.into()..date.at(23, 59, 0, 0))),
                uv_index: cell(&daily.uv_index_max, at),
                sunrise: cell(&daily.sunrise, at),
                sunset: cell(&daily.sunset, at),
            })
        };
        daily.time.iter().enumerate().filter_map(day).collect()
    }

    /// `day`, with the sky, the temperatures and the chance of rain of some of its hours.
    pub(crate) fn during(&self, hours: &Range<DateTime>, day: &Day) -> Option<Day> {
        let hourly = &self.hourly;
        let values = |column| hourly.within(column, hours);
        Some(Day {
            // A higher code is worse weather.
            sky: values(&hourly.weather_code).reduce(f64::max).and_then(Sky::of),
            low: values(&hourly.temperature_2m).reduce(f64::min)?,
            high: values(&hourly.temperature_2m).reduce(f64::max)?,
            chance_percent: values(&hourly.precipitation_probability).reduce(f64::max),
            humidity_percent: hourly.humidity(hours),
            precipitation_mm: None,
            snow_cm: None,
            ..day.clone()
        })
    }
}

impl Hourly {
    fn within(&self, column: &Column, hours: &Range<DateTime>) -> std::vec::IntoIter<f64> {
        let cells = self.time.iter().zip(column).filter(|(hour, _)| hours.contains(hour));
        Vec::from_iter(cells.filter_map(|(_, value)| *value)).into_iter()
    }

    fn humidity(&self, hours: &Range<DateTime>) -> Option<f64> {
        let values = self.within(&self.relative_humidity_2m, hours);
        let count = values.len();
        (count > 0).then(|| (values.sum::<f64>() / count as f64).round())
    }
}

fn cell<T: Copy>(column: &Column<T>, at: usize) -> Option<T> {
    *column.get(at)?
}

impl Sky {
    /// By the World Meteorological Organization's code.
    fn of(code: f64) -> Option<Self> {
        Some(match code as u8 {
            0 | 1 => Self::Clear,
            2 => Self::PartlyCloudy,
            3 => Self::Overcast,
            45 | 48 => Self::Fog,
            51..=55 => Self::Drizzle,
            61..=63 => Self::Rain,
            65 | 82 => Self::HeavyRain,
            56 | 57 | 66 | 67 => Self::FreezingRain,
            80 | 81 => Self::Showers,
            71..=73 | 77 | 85 => Self::Snow,
            75 | 86 => Self::HeavySnow,
            95..=99 => Self::Thunderstorm,
            _ => return None,
        })
    }

    pub(super) fn is_snow(self) -> bool {
        matches!(self, Self::Snow | Self::HeavySnow)
    }

    pub(super) fn is_rain(self) -> bool {
        !self.is_snow()
            && !matches!(self, Self::Clear | Self::PartlyCloudy | Self::Overcast | Self::Fog)
    }
}
