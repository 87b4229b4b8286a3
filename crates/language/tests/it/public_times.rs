//! Duckling's phrases and Home Assistant's timers. Only shares are told, so that the patterns are
//! not written to the rows.

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jipsa_language::{Duration, Grain, Grammar, Time, When};
use serde_json::Value;

const ANY: &str = "<any-time> = {time} | {hour}\n<any-length> = {duration}";

#[jipsa_testkit::needs_data("times")]
#[test]
fn nine_in_ten_phrases_of_each_language_are_the_right_time() {
    let (grammar, rows) = (crate::grammar([ANY; 2], &[]), rows("phrases.jsonl"));
    let shares = ["en", "ko"].map(|lang| {
        let own = rows.iter().filter(|row| row["lang"] == lang);
        share(lang, own.map(|row| time(&grammar, row).is_some_and(|when| is_right(&when, row))))
    });
    assert!(shares.iter().all(|share| *share >= 0.9), "{shares:?}");
}

#[jipsa_testkit::needs_data("times")]
#[test]
fn nineteen_in_twenty_timers_have_the_right_length() {
    let (grammar, rows) = (crate::grammar([ANY; 2], &[]), rows("durations.jsonl"));
    let are_right = rows.iter().map(|row| seconds(&grammar, row) == row["seconds"].as_i64());
    assert!(share("timers", are_right) >= 0.95);
}

fn rows(file: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(jipsa_testkit::public_data("times").join(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn share(name: &str, are_right: impl Iterator<Item = bool>) -> f64 {
    let (right, all) = are_right.fold((0, 0), |(right, all), it| (right + u32::from(it), all + 1));
    let share = f64::from(right) / f64::from(all);
    println!("{name}: {right} of {all}, {:.1}%", share * 100.0);
    share
}

fn time(grammar: &Grammar, row: &Value) -> Option<When> {
    let now = at(&row["now"])?.to_zoned_datetime(TimeZone::UTC).ok()?;
    let readings = grammar.read(row["text"].as_str()?).unwrap().parses("any-time");
    Time::of(readings.first()?)?.resolve(&now)
}

/// The one length of time in a phrase or a whole sentence.
fn seconds(grammar: &Grammar, row: &Value) -> Option<i64> {
    let mentions = grammar.read(row["text"].as_str()?).unwrap().mentions("any-length");
    let [ways] = &mentions[..] else { return None };
    Some(ways.first()?.span::<Duration>()?.exact()?.as_secs())
}

fn is_right(when: &When, row: &Value) -> bool {
    let grain = match row["grain"].as_str().unwrap() {
        "second" => Grain::Second,
        "minute" => Grain::Minute,
        "hour" => Grain::Hour,
        "day" => Grain::Day,
        "week" => Grain::Week,
        "month" => Grain::Month,
        "quarter" => Grain::Quarter,
        _ => Grain::Year,
    };
    let start = Some(grain.floor(when.start.datetime()));
    let Some(end) = at(&row["end"]) else { return start == at(&row["value"]) && !when.is_interval };
    // Duckling ends "9 to 11" at 12, and "9:30 to 11:00" at 11:01.
    let last_point = grain.floor(end - jiff::SignedDuration::from_secs(1));
    let own_end = when.end.datetime();
    start == at(&row["start"]) && (own_end == end || grain < Grain::Day && own_end == last_point)
}

fn at(text: &Value) -> Option<DateTime> {
    text.as_str().map(|text| text.parse().unwrap())
}
