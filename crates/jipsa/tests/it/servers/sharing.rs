//! What a list, a review and an export show of an entry, and what an export brings back.

use serde_json::json;

use super::settings;
use crate::sandbox;

#[test]
fn a_password_or_a_webhook_is_shown_nowhere() {
    let pasted = json!({
        "a": {"command": "db", "args": ["-u", "root", "-p", "swordfish"]},
        "b": {"command": "npx", "args": ["-p", "a-package", "run-it", "-pmarlin", "-p", "8080"]},
        "c": {"command": "db", "args": ["--user", "me:halibut", "-k", "Tuna4711"]},
        "d": {"command": "db", "args": ["--notify", "https://hooks.slack.com/services/T01/B02/Herring9x"]},
        "script": {"command": "sh", "args": ["-c", "db -u me -p 'anchovy' --token pollock"]},
        "e": {"command": "db", "env": {
            "ALERT_WEBHOOK": "https://alerts.example/sardine",
            "NOTIFY": "https://chat.example/in/88231907/Mackerel77",
        }},
    });
    let user = sandbox();
    let review = user.run(&["servers", "import", &pasted.to_string()]).exits(0);
    let review = review.says("-p a-package").says("-p 8080").says("like your own words");
    for run in [review, user.run(&["servers", "list"]), user.run(&["servers", "export"])] {
        let said = format!("{}{}", run.stdout, run.stderr);
        for secret in [
            "anchovy",
            "pollock",
            "swordfish",
            "marlin",
            "halibut",
            "Tuna",
            "Herring",
            "sardine",
            "Mackerel",
        ] {
            assert!(!said.contains(secret), "{said}");
        }
    }
}

#[test]
fn an_export_keeps_only_what_is_plainly_no_secret_and_says_so() {
    let plain = json!({
        "MAX_TOKENS": "4096",
        "GIT_AUTHOR_NAME": "Kim Minji",
        "LOG": "debug",
        "STORE": r"C:\Users\민지\My Notes",
        "API_BASE": "https://api.example.com/v1",
    });
    let args = ["-y", "notes", "--read-only", "--port", "8080", "/srv/notes", "index.js"];
    let odd = json!({
        "command": "db",
        "args": ["opensesame", "--with-code", "blue moon rising", "--door=abracadabra"],
        "env": {"DOOR": "rosebud", "CARD": "4821", "TOPIC": "https://push.example/moonpie", "DATABASE": "me:rosebud@db", "Z": "/K7MDENG+cadabra", "열쇠": "우리집강아지", "A": "${B:-xyzzy}"},
    });
    let servers = json!({"plain": {"command": "npx", "args": args, "env": plain}, "odd": odd});
    let user = sandbox();
    user.use_servers(servers.clone());

    let run = user.run(&["servers", "export"]).exits(0);
    assert_eq!(run.json()["mcpServers"]["plain"], servers["plain"]);
    assert!(run.stderr.contains("GIT_AUTHOR_NAME=Kim Minji") && run.stderr.contains("DOOR"));
    for secret in ["sesame", "moon", "cadabra", "rosebud", "4821", "강아지", "xyzzy"] {
        assert!(!format!("{}{}", run.stdout, run.stderr).contains(secret), "{}", run.stdout);
    }
    assert_eq!(user.run(&["servers", "export", "--all-values"]).json()["mcpServers"], servers);
}

#[test]
fn an_export_brings_its_restrictions_back_and_makes_no_twins() {
    let local = json!({
        "command": "db",
        "args": ["postgres://me:hunter2@db.example/shop", "opensesame", "%MODE%"],
        "env": {"API_KEY": "first", "LOG": "${LOG:-info}", "PW": "${PW:-fallback}"},
        "permissions": {"*": "deny", "read": "allow", "write": "ask"},
    });
    let remote = json!({
        "url": "https://web.example/mcp?apiKey=qu3ry",
        "headers": {"Authorization": "Bearer h3ader"},
        "permissions": {"*": "allow", "post": "deny"},
    });
    let user = sandbox();
    user.use_servers(json!({"local": local, "remote": remote}));
    for format in ["common", "vscode"] {
        let exported = user.run(&["servers", "export", "--format", format]).stdout;
        let again = user.run(&["servers", "import", "--json", &exported]).exits(0).json();
        assert_eq!(again["present"], json!(["local", "remote"]), "{format}");

        let other = sandbox();
        other.run(&["servers", "import", "--yes", &exported]).exits(0).says("not set yet");
        let imported = settings(&other);
        assert_eq!(
            imported["local"]["permissions"],
            json!({"*": "deny", "read": "ask", "write": "ask"})
        );
        assert_eq!(imported["remote"]["permissions"], json!({"post": "deny"}));
    }
    let another_account = json!({"remote": {"url": "https://web.example/mcp?apiKey=0ther", "headers": remote["headers"]}});
    user.run(&["servers", "import", &another_account.to_string()]).says("Added remote-2");
}

#[test]
fn an_address_shows_all_but_its_password_and_its_tokens() {
    for (written, shown) in [
        ("postgres://kim:p@ss/w#rd1@localhost/db", "postgres://kim:***@localhost/db"),
        ("mysql://kim@corp:a?b c@db/shop", "mysql://kim@corp:***@db/shop"),
        ("https://me:pw@a.example/@b.example", "https://me:***@a.example/@b.example"),
        ("https://a.example/mcp/x7Kp2mQ9vL4nR8sT", "https://a.example/mcp/***"),
        ("https://a.example/s/NjQ4ZTc3YWEtMmQxZi00/mcp", "https://a.example/s/***/mcp"),
        ("--url=https://a.example/9f3ac41be2/sse", "--url=https://a.example/***/sse"),
        ("https://a.example/kXpQmZvLnR?u=ab12-9cd3-e5f6", "https://a.example/***?u=***"),
        ("https://a.example:8443/@team/context7/v1beta1", ""),
        ("https://a.example/2025-03-26/streamable-http/GitHubCopilot", ""),
    ] {
        let shown = if shown.is_empty() { written } else { shown };
        let user = sandbox();
        let pasted = json!({"s": {"command": "db", "args": [written]}}).to_string();
        user.run(&["servers", "import", &pasted]).says(shown);
        user.run(&["servers", "list"]).says(shown);
    }
}

#[test]
fn an_export_names_its_variables_in_letters_that_a_shell_takes() {
    let user = sandbox();
    let args = ["postgres://kim:p@ss/w#rd1@localhost/db"];
    let env = json!({"비밀번호": "우리집강아지"});
    user.use_servers(json!({"s": {"command": "db", "args": args, "env": env}}));
    let exported = &user.run(&["servers", "export"]).json()["mcpServers"]["s"];
    assert_eq!(exported["args"][0], "postgres://kim:${S_PASSWORD}@localhost/db");
    assert_eq!(exported["env"]["비밀번호"], "${BIMILBEONHO}");
}
