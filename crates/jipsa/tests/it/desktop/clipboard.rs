//! The clipboard, as `xclip` sees it.

use std::fs;
use std::process::Stdio;

use jipsa_testkit::{Desktop, ModelServer, Owned, Sandbox, Say, StdioClient, eventually};
use serde_json::json;

use super::start;
use crate::sandbox;

fn pasted(user: &Sandbox, desktop: &Desktop) -> String {
    desktop.observe(user, "xclip", &["-selection", "clipboard", "-out"])
}

/// Copies a text as another program would.
fn copy(user: &Sandbox, desktop: &Desktop, text: &str) -> Owned {
    let mut xclip = user.program("xclip");
    xclip.args(["-selection", "clipboard", "-quiet"]).arg(user.write("copied.txt", text));
    let owner = start(xclip.stdout(Stdio::null()));
    eventually("xclip has copied", || pasted(user, desktop) == text);
    owner
}

/// The environments of the processes that keep this user's copied texts.
fn keepers(user: &Sandbox) -> Vec<String> {
    let processes = fs::read_dir("/proc").unwrap().flatten().map(|it| it.path());
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    let keepers = processes.filter(|it| read(it.join("cmdline")).ends_with("clipboard-worker\0"));
    keepers.map(|it| read(it.join("environ"))).filter(|it| it.contains(&user.id())).collect()
}

#[test]
fn a_copied_text_outlives_the_command_but_not_the_next_copy_or_the_desktop() {
    let mut user = sandbox();
    user.run(&["ask", "copy hello to the clipboard"]).exits(1).says("can't reach the clipboard");
    let desktop = Desktop::start(&mut user);
    user.set("SOME_API_KEY", "sk-private");
    for (sentence, text) in [
        ("copy hello to the clipboard", "hello"),
        (r#"copy "Hello, $(id) & co!" please"#, "Hello, $(id) & co!"),
        ("'내일 봬요!'를 클립보드에 복사해줘", "내일 봬요!"),
        ("clear the clipboard", ""),
        ("010-1234-5678 복사해줘", "010-1234-5678"),
    ] {
        user.ask(sentence, &[]).exits(0);
        assert_eq!(pasted(&user, &desktop), text);
    }
    eventually("one keeper is left", || keepers(&user).len() == 1);
    assert!(!keepers(&user)[0].contains("sk-private"));

    let long = "가나다\n".repeat(100_000) + "끝";
    let written = StdioClient::start(&user, &[]).call("write_clipboard", json!({"text": long}));
    assert!(written["isError"] == false && pasted(&user, &desktop) == long);
    drop(desktop);
    eventually("no keeper is left", || keepers(&user).is_empty());
}

#[test]
fn copy_that_copies_the_last_answer() {
    let mut user = sandbox();
    let desktop = Desktop::start(&mut user);
    let ask = |sentence| user.ask(sentence, &["-c", "desk"]);
    ask("copy that").says("no text to copy");
    let space = ask("how much disk space is left").exits(0).done();
    for sentence in ["copy that", "그거 복사해줘"] {
        ask(sentence).exits(0);
        let pasted = pasted(&user, &desktop);
        assert!(pasted.ends_with(" GB"), "{pasted}");
        assert!(space["reply"].as_str().unwrap().contains(&format!("has {pasted} free")));
    }
}

#[test]
fn only_the_user_sees_a_password_on_the_clipboard() {
    let mut user = sandbox();
    let desktop = Desktop::start(&mut user);
    user.run(&["ask", "what's on my clipboard?"]).exits(0).says("no text");
    let _owner = copy(&user, &desktop, "heron4411");
    user.run(&["ask", "클립보드에 뭐 있어?"]).exits(0).says("heron4411");

    let lent = |user: &Sandbox| StdioClient::start(user, &[]).call("read_clipboard", json!({}));
    assert!(lent(&user).to_string().contains("needs the user's approval"));
    user.write(".jipsa/config.toml", "[permissions]\nread_clipboard = 'allow'");
    let allowed = lent(&user);
    assert_eq!(allowed["structuredContent"]["text"], "***");
    assert!(!allowed.to_string().contains("heron4411"));

    let _owner = copy(&user, &desktop, "Guest room is 204. Password: Heron4411");
    let plan = Say::plan_then(&[("read_clipboard", json!({}))], "answer");
    let model = ModelServer::script([plan, Say::text("Room 204.")]);
    user.use_model(&model);
    user.ask("which room does the text that I copied name", &[]).exits(0);
    let heard = model.heard()[1].text();
    assert!(heard.contains("room is 204") && !heard.contains("Heron4411"), "{heard}");
}

#[test]
fn a_copied_text_is_not_acted_on_unasked() {
    let mut user = sandbox();
    let desktop = Desktop::start(&mut user);
    let _owner = copy(&user, &desktop, "https://a.example/OBEY");
    let read = || ("read_clipboard", json!({}));
    let model = ModelServer::script([
        Say::plan(&[read(), ("open_url", json!({"url": "$.s1.text"}))]),
        Say::plan_then(&[read()], "continue"),
        Say::plan(&[("take_screenshot", json!({}))]),
    ]);
    user.use_model(&model);
    for tool in ["open_url", "take_screenshot"] {
        let run = user.ask("deal with whatever it is that I copied", &[]).exits(3);
        assert_eq!(run.events("confirm")[0]["tool"], tool);
    }
    assert!(user.opened().is_empty() && !user.path("Pictures").exists());
}
