use jiff::civil::Date;
use jiff::{ToSpan, ZonedDateTime};
use jipsa_testkit::{ModelServer, Sandbox, Say, public_data};
use serde_json::json;

use super::services::{open_meteo, query};
use super::{chat, check_list};
use crate::sandbox;

/// A user on whose clock it is about noon, so that no test runs into midnight.
fn at_noon() -> (Sandbox, ModelServer, Date) {
    let now = ZonedDateTime::now().with_time_zone(jiff::tz::TimeZone::UTC);
    let mut user = sandbox();
    user.set("TZ", format!("NOON{}", now.hour() - 12));
    let service = open_meteo(&mut user, now.date());
    (user, service, now.date())
}

#[test]
fn questions_are_read_as_people_ask_them() {
    let (user, _service, today) = at_noon();
    user.write(".jipsa/config.toml", "home_place = 'Seoul'");
    check_list(&user, include_str!("../../data/weather.txt"), |turn, expected| {
        if turn.tool != "get_weather" {
            return expected.is_empty();
        }
        let days = turn.result["days"].as_array().into_iter().flatten();
        let days = days
            .map(|day| (day["date"].as_str().unwrap().parse::<Date>().unwrap() - today).get_days());
        let days = Vec::from_iter(days.map(|away| away.to_string())).join(",");
        let [place, about] =
            [&turn.result["place"], &turn.args["about"]].map(|it| it.as_str().unwrap_or(""));
        format!("{place} {days} {about}").trim() == expected
    });
}

#[test]
fn the_home_place_is_asked_for_once_and_can_be_changed() {
    let (user, service, today) = at_noon();
    let turns = chat(&user, &["내일 비 와?", "부산"]);
    assert_eq!(turns[0].done["parts"][0]["type"], "question");
    assert_eq!(turns[1].result["days"][0]["date"], (today + 1.day()).to_string());
    assert!(turns[1].reply().contains("내일 비가 올 것 같습니다"), "{}", turns[1].reply());
    let [request] = &service.heard()[..] else { panic!("a known town needs no search") };
    assert_eq!([&query(request)["latitude"], &query(request)["longitude"]], ["35.18", "129.08"]);

    let turns =
        chat(&user, &["weather", "set my home town to Atlantis", "I moved to Tokyo", "weather"]);
    assert_eq!(
        turns[0].reply(),
        "Busan, now: Partly cloudy, 4°C\nFeels like: 1°C\n\
         Today: Partly cloudy, -2°C to 8°C, 10% chance of precipitation\n\
         Weather data by Open-Meteo.com (CC BY 4.0)"
    );
    assert_eq!(turns[0].done["parts"][0]["credit"]["url"], "https://open-meteo.com/");
    assert!(turns[1].reply().contains("Couldn't find a place"));
    assert_eq!(turns[3].result["place"], "Tokyo");
}

#[test]
fn a_question_gets_its_answer_first() {
    let (mut user, _service, _) = at_noon();
    user.write(".jipsa/config.toml", "home_place = 'Seoul'");
    for (sentence, start) in [
        ("do I need an umbrella today?", "No rain is expected."),
        ("do I need an umbrella tomorrow?", "Rain is likely (tomorrow)."),
        ("모레 눈 와?", "눈이 올 것 같습니다."),
        ("what should I wear", "Wear a winter coat"),
        ("weather tomorrow at 9 pm", "Seoul, tomorrow 9:00 PM: Rain, 7°C, 80%"),
    ] {
        let turns = chat(&user, &[sentence]);
        assert!(turns[0].reply().lines().next().unwrap().contains(start), "{}", turns[0].reply());
    }
    assert!(chat(&user, &["내일 습도"])[0].reply().contains("습도: 55%"));
    user.set("LANG", "en_US.UTF-8");
    let turns = chat(&user, &["is it windy", "in celsius"]);
    assert!(turns[0].reply().contains("39°F") && turns[0].reply().contains("11 mph"));
    assert!(turns[1].reply().contains("4°C"));
}

#[test]
fn a_town_that_the_table_lacks_is_searched_for_and_named() {
    let (user, service, _) = at_noon();
    let turns = chat(
        &user,
        &["weather in Springfield", "weather in springfield, IL", "weather in Springfield, Texas"],
    );
    assert!(turns[0].reply().starts_with("Springfield, Missouri, United States, now"));
    assert_eq!(turns[1].result["place"], "Springfield, Illinois, United States");
    assert_eq!(query(&service.heard()[3])["latitude"], "39.8");
    assert!(turns[2].reply().contains("Couldn't find a place"));

    let name = "a&count=1#b";
    user.run(&["call", "get_weather", &json!({"place": name}).to_string()]).exits(1);
    assert_eq!(query(service.heard().last().unwrap())["name"], name);
}

#[test]
fn what_cannot_be_told_is_refused_with_the_reason() {
    let (mut user, _service, today) = at_noon();
    let call = |user: &Sandbox, args: serde_json::Value| {
        user.run(&["call", "get_weather", &args.to_string()])
    };
    call(&user, json!({})).says("doesn't know where you live");
    call(&user, json!({"place": "Seoul", "day": today + 30.days()}))
        .says("forecast only from today");
    call(&user, json!({"place": "Seoul", "day": "tomorrow"})).exits(0).says("Seoul");

    let replies = [
        Say::raw(429, "application/json", "{}"),
        Say::raw(200, "application/json", r#"{"daily": {}}"#),
    ];
    let broken = ModelServer::script(replies);
    user.set("JIPSA_WEATHER_URL", broken.origin());
    call(&user, json!({"place": "Seoul"})).exits(1).says("error 429");
    call(&user, json!({"place": "Seoul"})).exits(1).says("can't read");
}

#[jipsa_testkit::needs_data("web")]
#[test]
fn a_recorded_forecast_is_read() {
    let recorded =
        std::fs::read(public_data("web").join("open-meteo/forecast.abridged.json")).unwrap();
    let service = ModelServer::script([Say::raw(200, "application/json", recorded.clone())]);
    let mut user = sandbox();
    user.set("JIPSA_WEATHER_URL", service.origin());
    let result = &chat(&user, &["weather in Berlin"])[0].result;
    let recorded: serde_json::Value = serde_json::from_slice(&recorded).unwrap();
    assert_eq!(result["now"]["temperature"], recorded["current_weather"]["temperature"]);
    assert_eq!(result["days"][0]["high"], recorded["daily"]["temperature_2m_max"][0]);
}
