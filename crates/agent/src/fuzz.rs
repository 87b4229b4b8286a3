//! Any reply of a planner, and any sentence.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use jipsa_hub::Tool;
use jipsa_messages::{Lang, Problem, problem};
use jipsa_models::Model;
use jipsa_store::StoredTurn;
use jipsa_testkit::fuzz::Target;
use serde_json::{Value, from_value, json};

use crate::bulk::Allowance;
use crate::record::Record;
use crate::rules::{SOURCES, Understood, understand};
use crate::scope::Scope;
use crate::validate::Checked;
use crate::{Input, Order, Plan, World};

const CWD: &str = "/never/expanded";
const PROGRAMS: [&str; 2] = ["Chrome", "메모장"];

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

#[test]
fn rules() {
    let samples = [
        "open chrome and then set the volume to 30",
        "go to github.com/jipsa?q=1",
        "open last week's timesheet",
        "how many pdf files are in Downloads?",
        "open the second one",
        "play https://youtu.be/dQw4w9WgXcQ?t=5",
        "search youtube for lo-fi",
        "메모장 열고 소리 좀 줄여줘",
        "3일 전에 받은 계약서 파일 찾아줘",
        "네이버에서 날씨 검색해줘",
        "그거 강제로 꺼줄래?",
    ];
    let patterns = SOURCES.iter().flat_map(|rules| rules.lines()).filter(|it| !it.starts_with('#'));
    let mut words = Vec::from_iter(patterns.flat_map(|it| it.split(|c: char| !c.is_alphabetic())));
    words.retain(|word| !word.is_empty());
    words.sort();
    words.dedup();
    words.extend([" ", " and ", ", ", "'", "100", "0", "://", ".", "İ", "\u{1100}"].repeat(40));
    Target { samples: &samples, words: &words, property: sentence }.check(500);
}

/// Whatever a rule plans is something that its tool can do.
fn sentence(sentence: &str) {
    let today = jiff::civil::date(2028, 2, 29);
    let Understood::Plan { plan, .. } = understand(sentence, &Computer, &[SEARCH.seen()], today)
    else {
        return;
    };
    assert!(!plan.steps.is_empty());
    for (name, value) in plan.steps.iter().flat_map(|step| &step.args) {
        let text = value.as_str().unwrap_or_default();
        let is_sound = match name.as_str() {
            "program_name" => PROGRAMS.contains(&text),
            "url" => url::Url::parse(text).is_ok_and(|url| url.scheme().starts_with("http")),
            "level" => value.as_u64().is_some_and(|level| level <= 100),
            "modified_after" | "modified_before" => text.parse::<jiff::civil::Date>().is_ok(),
            _ => !value.is_string() || !text.trim().is_empty(),
        };
        assert!(is_sound, "{name}: {value}");
    }
}

struct Computer;

impl World for Computer {
    fn model(&self) -> Result<Option<Arc<dyn Model>>, Problem> {
        Ok(None)
    }

    fn closeness(&self, _: &str, _: &[String]) -> Option<Vec<f32>> {
        None
    }

    fn programs(&self, name: &str) -> Result<Vec<String>, Problem> {
        let program = PROGRAMS.into_iter().find(|it| it.eq_ignore_ascii_case(name));
        program.map(|it| vec![it.to_owned()]).ok_or(problem!("desktop_unsupported"))
    }

    fn is_known_folder(&self, name: &str) -> bool {
        name == "Downloads"
    }

    fn folder(&self, name: &str) -> Result<PathBuf, Problem> {
        self.is_known_folder(name).then(|| name.into()).ok_or(problem!("desktop_unsupported"))
    }

    fn is_file(&self, text: &str) -> bool {
        text.starts_with('/')
    }

    fn find_files(&self, _: &Value) -> Result<Value, Problem> {
        Ok(found())
    }
}
