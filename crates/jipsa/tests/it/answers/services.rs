//! Stand-ins for Frankfurter and Open-Meteo on loopback, which refuse any request that the real ones
//! would.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use serde_json::{Map, Value, json};

use jipsa_testkit::youtube::ok;
use jipsa_testkit::{Heard, ModelServer, Sandbox, Say};

pub(super) const RATES_DATE: &str = "2026-03-25";

/// A dollar buys 1,350 won, 150 yen, 0.8 euros and 0.75 pounds.
pub(super) fn frankfurter(user: &mut Sandbox) -> ModelServer {
    let server = ModelServer::start(|request| {
        let row = |(quote, rate)| json!({"date": RATES_DATE, "base": "USD", "quote": quote, "rate": rate});
        match (request.method.as_str(), request.path.as_str()) {
            ("GET", "/v2/rates?base=USD") => {
                ok(json!([("KRW", 1350.0), ("JPY", 150.0), ("EUR", 0.8), ("GBP", 0.75)].map(row)))
            }
            _ => Say::raw(404, "application/json", r#"{"message": "not found"}"#),
        }
    });
    user.set("JIPSA_RATES_URL", server.origin());
    server
}

/// Everywhere it is dry today, rains tomorrow and snows the day after, and each day is a degree warmer.
/// The only towns that it finds are two named Springfield.
pub(super) fn open_meteo(user: &mut Sandbox, today: Date) -> ModelServer {
    let server = ModelServer::start(move |request| {
        let query = query(request);
        let reply = match request.path.split('?').next() {
            Some("/v1/forecast") => forecast(&query, today),
            Some("/v1/search") => query.get("name").map(|name| towns(name)),
            _ => None,
        };
        let refusal =
            || Say::raw(400, "application/json", r#"{"error": true, "reason": "invalid"}"#);
        reply.filter(|_| request.method == "GET").map_or_else(refusal, ok)
    });
    user.set("JIPSA_WEATHER_URL", server.origin());
    server
}

pub(super) fn query(request: &Heard) -> BTreeMap<String, String> {
    let url = reqwest::Url::parse(&format!("http://127.0.0.1{}", request.path)).unwrap();
    url.query_pairs().into_owned().collect()
}

fn towns(name: &str) -> Value {
    let town = |(state, latitude)| json!({"name": "Springfield", "latitude": latitude, "longitude": -90.5, "admin1": state, "country": "United States"});
    if name.eq_ignore_ascii_case("Springfield") {
        json!({"results": ([("Missouri", 37.2), ("Illinois", 39.8)].map(town))})
    } else {
        json!({"generationtime_ms": 0.5})
    }
}

/// Only the columns that were asked for. `None` if one is unknown.
fn forecast(query: &BTreeMap<String, String>, today: Date) -> Option<Value> {
    let number = |name: &str| query.get(name)?.parse::<f64>().ok();
    let is_on_earth = number("latitude")?.abs() <= 90.0 && number("longitude")?.abs() <= 180.0;
    let days = number("forecast_days").unwrap_or(7.0) as usize;
    if !is_on_earth || days > 16 || query.get("timezone")? != "auto" {
        return None;
    }
    let value = |name: &str, day: usize, hour: Option<usize>| {
        let date = today + (day as i64).days();
        Some(match name {
            "time" => json!(hour.map_or(date.to_string(), |hour| format!("{date}T{hour:02}:00"))),
            "weather_code" => json!([2, 61, 71].get(day).unwrap_or(&0)),
            "precipitation_probability" | "precipitation_probability_max" => {
                json!([10, 80, 70].get(day).unwrap_or(&0))
            }
            "temperature_2m" => json!(hour? as f64 / 3.0),
            "apparent_temperature" => json!(0.6),
            "temperature_2m_min" => json!(day as f64 - 2.0),
            "temperature_2m_max" => json!(day + 8),
            "precipitation_sum" => json!(if day == 1 { 4.5 } else { 0.0 }),
            "snowfall_sum" => json!(if day == 2 { 2.1 } else { 0.0 }),
            "relative_humidity_2m" => json!(55),
            "wind_speed_10m" | "wind_speed_10m_max" => json!(18.0),
            "uv_index_max" => Value::Null,
            "sunrise" => json!(format!("{date}T07:40")),
            "sunset" => json!(format!("{date}T17:30")),
            _ => return None,
        })
    };
    let block = |block: &str, column: &dyn Fn(&str) -> Option<Value>| {
        let names = query.get(block)?.split(',').chain(["time"]);
        names.map(|name| Some((name.to_owned(), column(name)?))).collect::<Option<Map<_, _>>>()
    };
    let current = block("current", &|name| value(name, 0, Some(12)))?;
    let hourly = block("hourly", &|name| {
        (0..days * 24).map(|at| value(name, at / 24, Some(at % 24))).collect()
    })?;
    let daily = block("daily", &|name| (0..days).map(|day| value(name, day, None)).collect())?;
    Some(json!({"current": current, "hourly": hourly, "daily": daily}))
}
