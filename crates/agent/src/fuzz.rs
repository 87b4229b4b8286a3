//! Any reply of a planner.

use std::sync::LazyLock;

use jipsa_hub::Tool;
use jipsa_messages::Lang;
use jipsa_store::StoredTurn;
use jipsa_testkit::fuzz::Target;
use serde_json::{Value, from_value, json};

use crate::bulk::Allowance;
use crate::record::Record;
use crate::scope::Scope;
use crate::validate::Checked;
use crate::{Input, Order, Plan};

const CWD: &str = "/never/expanded";

/// A turn that found two files, one of them named like a reference.
static SEARCH: LazyLock<Record> = LazyLock::new(|| {
    let origin = json!({"authors": [], "handles": [], "is_handle": false, "composed": false});
    let part = json!({"text": "a\nb", "type": "files", "files": found()["hits"], "more": 0});
    let output = json!({"data": found(), "parts": [part], "origin": origin});
    let step = json!({"id": "s0", "tool": "search_files", "args": {"query": "tax"}});
    let ran = json!([{"step": step, "exposed": false, "state": "ok", "gave": output}]);
    from_value(json!({"sentence": "find tax", "ran": ran, "pieces": [{"result": 0}]})).unwrap()
});

fn found() -> Value {
    let hit = |name| json!({"path": format!("/{name}"), "name": name, "size": 7, "tags": []});
    json!({"hits": [hit("tax.pdf"), hit("{{$.ctx.cwd}}")], "total": 2})
}

#[test]
fn plans() {
    let samples = [
        r#"{"steps":[{"id":"s1","tool":"act","args":{"on":"$.s0.hits[1].name"}}],"then":"answer"}"#,
        r#"{"steps":[{"tool":"act","args":"{\"on\":[\"a {{$.item.name}} {{ $.last.reply }}\"]}","each":"$.s0.hits[:5]"}]}"#,
        r#"{"steps":[{"tool":"s/act","args":{"on":{"a":"$.t1.s0.hits[?(@.size > $.s0.total && match(@.name, 't.*'))].path"}}}]}"#,
        "```json\n{\"steps\":[{\"tool\":\"act\",\"arguments\":{\"on\":\"$.s0..tags[0]\"}}],\"say\":\"네\"}\n```",
        r#"{"steps":[{"tool":"act","args":{"on":"{{$.ctx.today}} {{$.s0.lines[-1]}} {{$.s0['hits'][0,1]}}"}}]}"#,
    ];
    let words = r#"$. {{ }} [ ] ( ) ? @ .. * , : ' " { } s0 s1 t1. last. item params .text [?@ ! || length( count( null 1e999 한"#;
    Target { samples: &samples, words: &Vec::from_iter(words.split(' ')), property: plan }
        .check(5_000);
}

/// A valid plan can be stored and read again, and what it fills in is not filled in again.
fn plan(reply: &str) {
    let Ok(plan) = Plan::parse(reply) else { return };
    let input = Input {
        order: Order::Sentence(String::new()),
        conversation: None,
        follows: None,
        attachments: Vec::new(),
        servers: Default::default(),
        dry_run: false,
        lang: Lang::En,
        now: jiff::Timestamp::UNIX_EPOCH.to_zoned_datetime(jiff::tz::TimeZone::UTC),
        cwd: CWD.into(),
        home: None,
        cancel: Default::default(),
    };
    let earlier = [StoredTurn { number: 1, record: SEARCH.clone() }];
    let scope = Scope {
        input: &input,
        earlier: &earlier,
        current: &SEARCH,
        item: None,
        past: &Default::default(),
        recipient: None,
    };
    let spec = from_value(json!({"name": "act", "inputSchema": {"type": "object"}})).unwrap();
    let tool = Tool::of_server("s", spec);
    let Ok(checked) = Checked::new(plan, false.into(), &[&tool], scope) else { return };
    let plan = checked.plan();
    let stored = json!(Record { plan: plan.clone(), ..Record::default() }).to_string();
    assert_eq!(serde_json::from_str::<Record>(&stored).unwrap().plan.steps.len(), plan.steps.len());

    let allowance = Allowance::default();
    for step in &plan.steps {
        let items = step.each.iter().flat_map(|each| scope.elements(each, &allowance)).flatten();
        for item in items.take(3).map(Some).chain([None]) {
            let scope = Scope { item: item.as_ref(), ..scope };
            let Ok(resolved) = scope.arguments(step, &allowance) else { continue };
            let is_asked_for = step.mentions("ctx") || step.to_string().contains(CWD);
            assert!(is_asked_for || !json!(resolved.arguments).to_string().contains(CWD));
        }
    }
}
