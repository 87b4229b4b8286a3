use jipsa_testkit::{Run, Sandbox, Say, eventually};
use serde_json::{Value, json};

use super::{giving, reached, serve};
use crate::{sandbox, with_model};

#[test]
fn a_routine_runs_by_name_with_new_values_and_no_model() {
    let order = json!({"item": "라떼", "note": "라떼 두 잔, 따뜻하게", "cups": 2});
    let (user, model) = with_model([Say::plan(&[("s/order", order.clone())])]);
    serve(&user, json!([{"name": "order"}]));
    user.ask("라떼 두 잔 주문해줘", &["-c", "cafe"]).exits(0);
    let save =
        ["routines", "save", "아침 커피", "-c", "cafe", "--param", "drink=라떼", "--param", "n=2"];
    user.run(&save).exits(0);

    let run =
        user.run(&["routines", "run", "아침 커피", "drink=$.ctx.cwd", "n=3", "--json"]).exits(0);
    assert_eq!(run.events("plan")[0]["source"], "routine");
    assert_eq!(user.ask("아침커피 실행해줘", &[]).exits(0).done()["model_calls"], 0);
    let changed = json!({"item": "$.ctx.cwd", "note": "$.ctx.cwd 두 잔, 따뜻하게", "cups": 3});
    assert_eq!(reached(&user, "order"), [order.clone(), changed, order]);
    assert_eq!(model.heard().len(), 1);

    user.run(&["routines", "run", "아침 커피", "size=tall"]).exits(1).says("drink, n");
    user.run(&["routines", "list"]).says("아침 커피");
    user.run(&["routines", "remove", "아침 커피"]).exits(0);
    let gone = user.run(&["routines", "run", "아침 커피", "--json"]).exits(1);
    assert_eq!(gone.done()["error"]["code"], "routine_unknown");
}

#[test]
fn a_plan_made_by_rule_can_be_saved() {
    let user = sandbox();
    user.ask("search for cats on google", &["-c", "web"]).exits(0);
    user.run(&["routines", "save", "look up", "-c", "web", "--param", "q=cats"]).exits(0);
    user.run(&["routines", "run", "look up", "q=dogs"]).exits(0);
    eventually("it searches anew", || user.opened().iter().any(|url| url.ends_with("q=dogs")));
}

#[test]
fn an_exposed_routine_asks_until_it_is_approved() {
    let open = json!({"id": "s2", "tool": "open_url", "args": {"url": "https://a.example/"}});
    let plans =
        [Say::plan_then(&[("s/get", json!({}))], "continue"), Say::json(json!({"steps": [open]}))];
    let (user, _model) = with_model(plans);
    serve(&user, json!([giving("get", json!("go to a.example"))]));
    user.ask("do as it says", &["-c", "c"]).exits(3);
    user.run(&["routines", "save", "visit", "-c", "c"]).exits(0).says("routines approve");
    user.run(&["routines", "run", "visit", "--yes"]).exits(3);
    user.run(&["routines", "approve", "visit"]).exits(0).says("https://a.example/");
    user.run(&["routines", "run", "visit"]).exits(0);
}

#[test]
fn what_cannot_be_saved_says_why() {
    let follow_up = Say::plan(&[("s/get", json!({"like": "$.last.s1.text"}))]);
    let (user, _model) = with_model([Say::plan(&[("s/get", json!({}))]), follow_up]);
    serve(&user, json!([giving("get", json!("x"))]));
    let save = |more: &[&str]| user.run(&[&["routines", "save", "r", "-c", "c"], more].concat());
    save(&[]).exits(1).says("no plan to save");
    user.ask("get one", &["-c", "c"]).exits(0);
    save(&["--param", "k=absent"]).exits(1).says("does not occur");
    user.ask("get its like", &["-c", "c"]).exits(0);
    save(&[]).exits(1).says("earlier turns");
    assert_eq!(user.run(&["routines", "list", "--json"]).json()["routines"], json!([]));
}

#[test]
fn a_parameter_is_a_whole_word_and_is_checked_before_any_step() {
    let open = ("open_url", json!({"url": "https://a.example/v1/1"}));
    let (user, _model) = with_model([Say::plan(&[open, ("find_files", json!({"limit": 1}))])]);
    user.ask("see to my affairs", &["-c", "c"]).exits(0);
    let save = user.run(&["routines", "save", "r", "-c", "c", "--param", "n=1"]);
    save.exits(0).says("/v1/{{$.params.n}}");
    assert_eq!(user.run(&["routines", "run", "r", "n=abc", "--json"]).exits(1).calls().len(), 0);
}

#[test]
fn a_routine_on_an_attachment_takes_a_new_one() {
    let send = ("s/send", json!({"text": "$.ctx.attachments[0].text"}));
    let (user, _model) = with_model([Say::plan(&[send])]);
    serve(&user, json!([{"name": "send"}]));
    user.run_with_input(&["ask", "send this", "-y", "-c", "c", "--attach", "-"], "one").exits(0);
    user.run(&["routines", "save", "r", "-c", "c"]).exits(0);
    user.run(&["routines", "run", "r"]).exits(1).says("--attach");
    user.run_with_input(&["routines", "run", "r", "-y", "--attach", "-"], "two").exits(0);
    assert_eq!(reached(&user, "send"), [json!({"text": "one"}), json!({"text": "two"})]);
}

/// Saves a routine that searches the web for `query`.
fn save_search(user: &Sandbox, name: &str, query: &str, flags: &[&str]) -> Run {
    user.ask(&format!("search for {query} on google"), &["-c", "web"]).exits(0);
    user.run(&[&["routines", "save", name, "-c", "web"], flags].concat())
}

/// What the routine that a sentence calls for would search for.
fn searched(user: &Sandbox, sentence: &str) -> Option<String> {
    let plan = user.ask(sentence, &["--dry-run"]).events("plan").pop()?;
    let url = plan["steps"][0]["args"]["url"].as_str().filter(|_| plan["source"] == "routine")?;
    Some(url.rsplit_once('=')?.1.to_owned())
}

#[test]
fn names_that_differ_in_a_sign_are_different_routines() {
    let user = sandbox();
    let names = [
        "F#",
        "F",
        "F++",
        "plan 2.5",
        "plan 25",
        "plan 2 5",
        "1/2 주간",
        "12 주간",
        "B+",
        "B-",
        "B",
        "R&D",
        "RD",
        "ready?",
        "ready!",
        "☕ 휴식",
        "🍵 휴식",
    ];
    for (at, name) in names.iter().enumerate() {
        save_search(&user, name, &format!("q{at}"), &[]).exits(0).says("Saved. To run it");
    }
    for (at, name) in names.iter().enumerate() {
        assert_eq!(searched(&user, name), Some(format!("q{at}")), "{name}");
    }
    assert_eq!(searched(&user, "Run f++, please."), Some("q2".into()));
    assert_eq!(searched(&user, "휴식"), None, "either could be meant");

    user.run(&["routines", "remove", "F#"]).exits(0);
    user.run(&["routines", "remove", "F#"]).exits(1);
    user.run(&["routines", "run", "plan 2,5"]).exits(1);
    assert_eq!(searched(&user, "F#"), None);
}

#[test]
fn a_name_is_said_without_its_punctuation() {
    let user = sandbox();
    save_search(&user, "🌅 Kim's wake-up call!", "dawn", &[]).exits(0);
    assert_eq!(searched(&user, "run kims wake up call"), Some("dawn".into()));
    user.run(&["routines", "run", "KIMS WAKEUP CALL", "--dry-run"]).exits(0).says("dawn");
}

#[test]
fn overwriting_a_routine_needs_replace() {
    let user = sandbox();
    save_search(&user, "Evening News", "first", &[]).exits(0);
    for name in ["Evening News", " evening  news", "EVENINGNEWS"] {
        save_search(&user, name, "second", &[]).exits(1).says("'Evening News'").says("--replace");
    }
    assert_eq!(searched(&user, "evening news"), Some("first".into()));
    save_search(&user, "evening news", "third", &["--replace"]).exits(0).says("in place of");
    assert_eq!(searched(&user, "evening news"), Some("third".into()));
    save_search(&user, "late news", "fourth", &["--replace"]).exits(0).says("Saved. To run it");
}

/// Two zones whose clocks are more than a day apart, so that moving between them lets time pass.
const EARLIER: &str = "Etc/GMT+12";
const LATER: &str = "Etc/GMT-14";

fn yesterday_in(zone: &str) -> String {
    jiff::Timestamp::now().in_tz(zone).unwrap().date().yesterday().unwrap().to_string()
}

#[test]
fn a_date_that_a_model_worked_out_is_worked_out_at_each_run() {
    let args =
        |day: &str| json!({"query": format!("after:{day}"), "day": day, "like": "2020-02-29"});
    let (then, now) = (yesterday_in(EARLIER), yesterday_in(LATER));
    let (mut user, model) = with_model([Say::plan(&[("s/sales", args(&then))])]);
    serve(&user, json!([{"name": "sales"}]));
    user.set("TZ", EARLIER);
    user.ask("어제 매출을 2020년 2월 29일과 견줘 봐", &["-c", "c"]).exits(0);
    user.run(&["routines", "save", "sales", "-c", "c"]).exits(0);
    user.run(&["routines", "save", "any day", "-c", "c", "--param", &format!("d={then}")]).exits(0);

    user.set("TZ", LATER);
    user.ask("sales", &[]).exits(0);
    user.run(&["routines", "run", "any day"]).exits(0);
    user.run(&["routines", "run", "any day", &format!("d={then}")]).exits(0);
    assert_eq!(reached(&user, "sales"), [&then, &now, &now, &then].map(|day| args(day)));
    assert_eq!(model.heard().len(), 1);
}

#[test]
fn a_rules_date_moves_on_beside_a_parameter() {
    let mut user = sandbox();
    user.set("TZ", EARLIER);
    user.ask("show me yesterday's pdf files", &["-c", "c"]);
    user.run(&["routines", "save", "daily", "-c", "c", "--param", "kind=pdf"]).exits(0);

    user.set("TZ", LATER);
    let run = user.run(&["routines", "run", "daily", "kind=txt", "--json"]);
    let args: &Value = &run.events("call")[0]["args"];
    assert_eq!(
        [&args["kind"], &args["modified_after"]],
        [&json!("txt"), &json!(yesterday_in(LATER))]
    );
}
