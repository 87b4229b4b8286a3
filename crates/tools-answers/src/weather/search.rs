//! From a place's name to where it is. Jipsa's own table comes first, since Open-Meteo's search misses
//! many Korean towns.

use std::ptr;

use jipsa_messages::{Problem, clip, problem};
use jipsa_toolbox::Call;
use serde::Deserialize;

use super::Weather;
use crate::places::Place;

/// In characters.
const LONGEST_NAME: usize = 80;

pub(crate) struct Spot {
    /// What an answer calls it.
    pub(crate) name: String,
    pub(super) latitude: f64,
    pub(super) longitude: f64,
}

#[derive(Deserialize)]
struct Towns {
    #[serde(default)]
    results: Vec<Town>,
}

#[derive(Deserialize)]
struct Town {
    name: String,
    latitude: f64,
    longitude: f64,
    admin1: Option<String>,
    country: Option<String>,
}

impl Weather {
    pub(crate) fn find(&self, name: &str, call: &Call) -> Result<Spot, Problem> {
        let unknown =
            || problem!(NotFound: "weather_place_unknown", place = clip(name, LONGEST_NAME));
        let spot = |place: &Place| Spot {
            name: place.name(call.lang).to_owned(),
            latitude: place.latitude,
            longitude: place.longitude,
        };
        if name.chars().nth(LONGEST_NAME).is_some() {
            return Err(unknown());
        } else if let Some(place) = Place::named(name) {
            return Ok(spot(place));
        } else if !name.contains(',')
            && let Some(town) = self.towns(name, call)?.into_iter().next()
        {
            return Ok(town.into());
        }
        // The search takes a town's name alone, so its region is checked here.
        let spaces = name.match_indices(' ').map(|(at, _)| name.split_at(at));
        let mut halves = spaces.flat_map(|(first, last)| [(first, last), (last, first)]);
        let halves =
            name.split_once(',').or_else(|| halves.find(|(_, it)| Place::named(it).is_some()));
        let (town, region) = halves.ok_or_else(unknown)?;
        let towns = self.towns(town.trim(), call)?;
        let region = region.split(',').next().unwrap_or(region).trim();
        towns.into_iter().find(|town| town.lies_in(region)).map(Spot::from).ok_or_else(unknown)
    }

    fn towns(&self, name: &str, call: &Call) -> Result<Vec<Town>, Problem> {
        let query = [("name", name), ("count", "20"), ("language", call.lang.code())];
        Ok(self.towns.get::<Towns>("/v1/search", &query, call)?.results)
    }
}

impl Town {
    fn lies_in(&self, region: &str) -> bool {
        let known = Place::named(region);
        [&self.admin1, &self.country].into_iter().flatten().any(|own| {
            own.eq_ignore_ascii_case(region)
                || known.zip(Place::named(own)).is_some_and(|(one, other)| ptr::eq(one, other))
        })
    }
}

impl From<Town> for Spot {
    fn from(Town { name, latitude, longitude, admin1, country }: Town) -> Self {
        let mut names = Vec::from_iter([Some(name), admin1, country].into_iter().flatten());
        names.dedup();
        Self { name: clip(&names.join(", "), 3 * LONGEST_NAME), latitude, longitude }
    }
}
