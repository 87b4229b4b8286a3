//! What the service does for the page. The page itself is tested in a browser, from `ui/`.

use std::fs::File;
use std::time::{Duration, SystemTime};

use jipsa_testkit::{Sandbox, Served, peers, studio};
use serde_json::{Value, json};

use super::{api, command, events, get, http, names, request, send, with_documents};
use crate::sandbox;

/// Runs `jipsa` beside a service, and returns the code of the link that it opened.
fn code(user: &Sandbox) -> String {
    let link = user.run(&["--json"]).exits(0).json()["link"].as_str().unwrap().to_owned();
    assert_eq!(user.opened().last(), Some(&link));
    link.split_once("/#code=").unwrap().1.to_owned()
}

fn redeem(served: &Served, body: Value) -> Option<String> {
    let response = http().post(format!("{}/api/session", served.url)).json(&body).send().unwrap();
    response.json::<Value>().unwrap()["token"].as_str().map(String::from)
}

fn status(url: &str, token: &str) -> u16 {
    http().get(url).bearer_auth(token).send().unwrap().status().as_u16()
}

#[test]
fn a_link_signs_the_page_in_once_and_for_the_api_alone() {
    let user = sandbox();
    let served = Served::start(&user);
    let (tools, first) = (format!("{}/api/tools", served.url), code(&user));
    assert_eq!(status(&tools, &first), 401);
    let token = redeem(&served, json!({"code": first})).unwrap();
    assert_eq!(redeem(&served, json!({"code": first})), None);
    assert_eq!(redeem(&served, json!({"code": token})), None);
    assert_eq!([status(&tools, &token), status(&served.mcp_url, &token)], [200, 401]);

    let again = redeem(&served, json!({"code": code(&user), "token": token}));
    assert_eq!(again.as_ref(), Some(&token));
    user.run(&["token", "--api", "--rotate"]).exits(0);
    assert_eq!(status(&tools, &token), 401);
}

#[test]
fn an_old_link_is_refused() {
    let user = sandbox();
    let served = Served::start(&user);
    let code = code(&user);
    for link in user.path(".jipsa/page-links").read_dir().unwrap() {
        let link = File::options().write(true).open(link.unwrap().path()).unwrap();
        link.set_modified(SystemTime::now() - Duration::from_secs(121)).unwrap();
    }
    assert_eq!(redeem(&served, json!({"code": code})), None);
}

#[test]
fn the_page_and_the_player_need_no_token_and_allow_nothing_foreign() {
    let user = sandbox();
    let served = Served::start(&user);
    let fetch = |path: &str| http().get(format!("{}{path}", served.url)).send().unwrap();
    for path in ["/", "/widget", "/player?v=vidNewest01&t=95"] {
        let page = fetch(path);
        let policy = page.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{path}");
    }
    let player = fetch("/player?v=vidNewest01&t=95").text().unwrap();
    assert!(
        player.contains("http://127.0.0.1:0/embed/vidNewest01?autoplay=1&amp;rel=0&amp;start=95")
    );
    assert_eq!(fetch("/player?v=%22%3E%3Cscript%3E").status(), 400);
    assert_eq!(fetch("/assets/").status(), 401);
    let rebound = http().get(&served.url).header("host", "evil.example").send().unwrap();
    assert_eq!(rebound.status(), 403);
}

#[test]
fn a_conversation_is_searched_read_in_parts_and_saved_by_turn() {
    let user = with_documents();
    let served = Served::start(&user);
    for (number, text) in (1..).zip(["find files about zebra", "open Documents", "Élan 100%"]) {
        let done = events(command(&served, json!({"text": text, "conversation": "a/b"}))).last();
        assert_eq!(done.unwrap()["turn"], number);
    }
    let found =
        |text| names(&get(&served, &format!("/conversations?text={text}"))["conversations"]).len();
    assert_eq!(
        ["ZEBRA", "old.txt", "100%25", "A/B", "z_bra", "sentence"].map(found),
        [1, 1, 1, 1, 0, 0]
    );

    let turns = &get(&served, "/conversations/a%2Fb?last=1&limit=5")["turns"];
    assert_eq!((&turns[0]["model_calls"], &turns[1]), (&json!(0), &Value::Null));
    assert_eq!(turns[0]["steps"][0]["said"], turns[0]["reply"]);
    let routine = api(&served, "PUT /routines/z", json!({"conversation": "a/b", "turn": 1}));
    assert_eq!(routine["sentence"], "find files about zebra");
}

#[test]
fn a_file_that_could_run_is_opened_only_once_agreed_to() {
    let user = sandbox();
    let script = user.write("report.pdf.sh", "echo");
    let served = Served::start(&user);
    assert!(api(&served, "POST /open", json!({"path": script}))["question"].is_string());
    assert_eq!(user.opened(), [""; 0]);
    assert!(
        api(&served, "POST /open", json!({"path": script, "agreed": true}))["question"].is_null()
    );
    assert_eq!(user.opened(), [script.display().to_string()]);
}

#[test]
fn an_upload_gives_its_text_and_only_a_picture_is_kept() {
    let user = sandbox();
    let served = Served::start(&user);
    let upload = |name: &str, bytes: &'static [u8]| -> Value {
        request(&served, &format!("POST /upload?name={name}"))
            .body(bytes)
            .send()
            .unwrap()
            .json()
            .unwrap()
    };
    assert_eq!(upload("../../a.html", b"<p>Hello</p>")["text"].as_str().unwrap().trim(), "Hello");
    assert!(
        upload("cut.docx", b"PK\x03\x04")["error"]["message"]
            .as_str()
            .unwrap()
            .contains("cut.docx")
    );
    let picture = upload("photo.png", studio::PNG)["path"].as_str().unwrap().to_owned();
    assert_eq!(user.path(".jipsa/received").read_dir().unwrap().count(), 1);

    let shown = request(&served, &format!("GET /picture?path={picture}")).send().unwrap();
    assert_eq!(shown.bytes().unwrap(), studio::PNG);
    let secrets = format!("GET /picture?path={}", user.path(".jipsa/secrets.json").display());
    assert_eq!(send(&served, &secrets, Value::Null).0, 400);
}

#[test]
fn a_server_is_tried_without_being_added() {
    let user = sandbox();
    let served = Served::start(&user);
    let text =
        json!({"mcpServers": {"time": peers::time(), "other": {"command": "nope"}}}).to_string();
    let examination = api(&served, "POST /import/test", json!({"text": text, "only": ["time"]}));
    assert!(names(&examination["tools"]).contains(&"get_current_time"));
    assert_eq!(get(&served, "/servers")["servers"], json!([]));

    api(&served, "POST /import", json!({"text": text, "only": ["time"]}));
    assert_eq!(names(&get(&served, "/servers")["servers"]), ["time"]);
}
