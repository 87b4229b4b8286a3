use jipsa_testkit::{ModelServer, Run, Sandbox, Say};
use serde_json::{Value, json};

use super::services::{RATES_DATE, frankfurter};
use super::{chat, check_list};
use crate::sandbox;

fn calculate(user: &Sandbox, expression: &str) -> Run {
    user.run(&["call", "calculate", &json!({"expression": expression}).to_string(), "--json"])
}

/// `expected` is a number to as many decimals as matter, and its unit.
fn is(result: &Value, expected: &str) -> bool {
    let (number, unit) = expected.split_once(' ').unwrap_or((expected, ""));
    let decimals = number.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let value = result["value"].as_f64().map(|value| format!("{value:.decimals$}"));
    value.as_deref() == Some(number) && result["unit"].as_str().unwrap_or("") == unit
}

#[test]
fn sums_are_read_as_people_say_them() {
    let mut user = sandbox();
    let _rates = frankfurter(&mut user);
    check_list(&user, include_str!("../../data/sums.txt"), |turn, expected| match expected {
        "" => turn.tool != "calculate",
        expected => is(&turn.result, expected),
    });
}

#[test]
fn an_answer_shows_what_was_understood() {
    let turns =
        chat(&sandbox(), &["15% tip on 84", "3만원 3명이 나누면", "180 cm in feet", "2^70", "1/7"]);
    assert_eq!(turns[0].reply(), "84 × 15% = 12.6\nTotal: 96.6");
    let card = &turns[0].done["parts"][0];
    assert_eq!([&card["type"], &card["value"], &card["caption"]], ["answer", "12.6", "84 × 15%"]);
    assert_eq!(turns[1].reply(), "30,000원 ÷ 3 = 10,000원");
    assert_eq!(turns[2].reply(), "180 cm ≈ 5.9055 ft\nThat is: 5 ft 10.9 inches");
    assert_eq!(turns[3].reply(), "2^70 = 1,180,591,620,717,411,303,424");
    assert_eq!(turns[4].reply(), "1 ÷ 7 ≈ 0.1428571");
}

#[test]
fn the_tool_takes_what_models_write() {
    let mut user = sandbox();
    let _rates = frankfurter(&mut user);
    for (expression, expected) in [
        ("(1,200 + 300) * 2 ** 3", "12000"),
        ("15% of 84", "12.6"),
        ("200 + 10%", "220"),
        ("17 % 5", "2"),
        ("1.5e3 / .5", "3000"),
        ("5! - 20", "100"),
        ("1/2 cup to ml", "118.3 ml"),
        ("10 km / 2 hour to mph", "3.107 mph"),
        ("5 ft 11 in to cm", "180.34 cm"),
        ("2 furlongs to m", "402.336 m"),
        ("100 F to C", "37.78 celsius"),
        ("30평 to m2", "99.17 m2"),
        ("3만 + 5천", "35000"),
        ("$100 in krw", "135000 KRW"),
        ("10 EUR + 5 USD to JPY", "2625 JPY"),
    ] {
        let result = calculate(&user, expression).exits(0).json();
        assert!(is(&result["structuredContent"], expected), "{expression}: {result}");
    }
}

#[test]
fn what_has_no_result_is_refused_with_the_reason() {
    let user = sandbox();
    let (deep, long) = (format!("{}1{}", "(".repeat(99), ")".repeat(99)), "1+".repeat(9999) + "1");
    for (expression, reason) in [
        ("", "isn't a sum"),
        ("1 / 0", "divided by zero"),
        ("5 kg to km", "different things"),
        ("sqrt(-4)", "no ordinary number"),
        ("10 to binary", "no ordinary number"),
        ("9^9^9", "too large"),
        ("10^400", "too large"),
        ("(x: x x) (x: x x)", "isn't a sum"),
        ("999d999", "isn't a sum"),
        (&deep, "too long"),
        (&long, "too long"),
    ] {
        let run = calculate(&user, expression).says(reason);
        assert_ne!(run.status, 0, "{expression}");
    }
    // The longest and deepest that is allowed must fit on the stack.
    let deepest = format!("{}{}1{}", "(".repeat(12), "1^".repeat(87), ")".repeat(12));
    for most in [deepest, "-".repeat(198) + "1", "1".to_owned() + &"+0%".repeat(66)] {
        assert!(is(&calculate(&user, &most).exits(0).json()["structuredContent"], "1"));
    }
}

#[test]
fn rates_are_fetched_once_and_kept_for_use_offline() {
    let mut user = sandbox();
    user.ask("100 dollars in won", &[]).exits(1).says("Couldn't reach Frankfurter");

    let rates = frankfurter(&mut user);
    let turns = chat(&user, &["100달러 얼마야", "20 pounds in euros", "5 dollars in baht"]);
    assert_eq!(turns[0].result, json!({"value": 135_000.0, "unit": "KRW", "date": RATES_DATE}));
    assert_eq!(turns[1].reply(), "20 GBP ≈ 21.33 EUR\nRate of 2026-03-25, from Frankfurter");
    assert!(turns[2].reply().contains("no exchange rate for THB"));
    assert_eq!(rates.heard().len(), 1);

    let mut saved: Value = serde_json::from_str(&user.read(".jipsa/rates.json")).unwrap();
    saved["fetched"] = json!("2026-03-25T16:00:00Z");
    user.write(".jipsa/rates.json", saved.to_string());
    let broken =
        ModelServer::script([Say::raw(503, "text/plain", ""), Say::raw(200, "text/html", "<p>")]);
    user.set("JIPSA_RATES_URL", broken.origin());
    for turn in chat(&user, &["1 euro in yen"; 2]) {
        assert!(is(&turn.result, "187.5 JPY"));
        assert!(
            turn.reply().contains(RATES_DATE) && turn.reply().contains("last that Jipsa saved")
        );
    }
    assert_eq!(broken.heard().len(), 2);
}

#[test]
fn foreign_money_becomes_that_of_the_users_country() {
    let mut user = sandbox();
    let _rates = frankfurter(&mut user);
    user.set("LANG", "en_GB.UTF-8");
    assert!(is(&chat(&user, &["how much is 100 dollars"])[0].result, "75 GBP"));
}

#[test]
fn lengths_of_time_and_ages_are_told_as_people_say_them() {
    let sentences = [
        "1시간 30분 더하기 45분",
        "100분은 몇 시간",
        "1990년 1월 1일생 몇 살이야",
        "1990년생 몇 살",
    ];
    let turns = chat(&sandbox(), &sentences);
    assert!(turns[0].reply().ends_with("= 2시간 15분"), "{}", turns[0].reply());
    assert!(turns[1].reply().ends_with("1시간 40분"), "{}", turns[1].reply());
    let years = turns[2].args["to"].as_str().unwrap()[..4].parse::<i32>().unwrap() - 1990;
    assert_eq!(turns[2].reply(), format!("1990년 1월 1일 월요일 출생: 만 {years}세"));
    assert!(turns[3].reply().ends_with(&format!("만 {}세, 지났으면 만 {years}세", years - 1)));
}
