//! Importing from other clients, and exporting.

use std::fs;

use jipsa_testkit::Sandbox;
use serde_json::{Value, json};

use super::settings;
use crate::sandbox;

const PLACES: [(&str, &str); 9] = [
    ("claude-desktop.json", ".config/Claude/claude_desktop_config.json"),
    ("claude-code.json", ".claude.json"),
    ("cursor.json", ".cursor/mcp.json"),
    ("vscode.json", ".config/Code/User/mcp.json"),
    ("codex.toml", ".codex/config.toml"),
    ("gemini.json", ".gemini/settings.json"),
    ("kiro.json", ".kiro/settings/mcp.json"),
    ("windsurf.json", ".codeium/windsurf/mcp_config.json"),
    ("zed.json", ".config/zed/settings.json"),
];

fn sample(name: &str) -> String {
    fs::read_to_string(format!("{}/tests/data/clients/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn expected(user: &Sandbox) -> Value {
    let folder = r"C:\Users\민지\My Notes";
    json!({
        "메모": {"command": "npx", "args": ["-y", "@modelcontextprotocol/server-filesystem", folder]},
        "tracker": {
            "type": "http",
            "url": "https://tracker.example/mcp",
            "headers": {"Authorization": "Bearer ${TRACKER_TOKEN}"},
        },
        "db": {"command": "./db-server", "cwd": "/projects/shop"},
        "design": {
            "url": "https://design.example/mcp",
            "oauth": {
                "clientId": "app",
                "clientSecret": "${env:DESIGN_SECRET}",
                "scope": "read write",
                "grant": "authorization_code",
            },
        },
        "notes": {
            "command": "uvx",
            "args": ["notes-server", "--read-only"],
            "env": {"DIR": user.path("notes")},
        },
        "search": {
            "command": "search-server",
            "args": ["--region", "${REGION:-kr}"],
            "env": {"KEY": "${SEARCH_KEY}", "PORT": "8080"},
        },
        "docs": {
            "command": "docs-server",
            "args": ["--limit", "5"],
            "env": {"DOCS_TOKEN": "${DOCS_TOKEN:-}"},
            "timeout": 120,
            "disabled": true,
        },
        "wiki": {
            "url": "https://wiki.example/mcp",
            "headers": {"Authorization": "Bearer ${WIKI_TOKEN}", "X-Region": "kr", "X-Team": "${TEAM:-}"},
            "permissions": {"search": "ask", "*": "deny"},
        },
        "maps": {"url": "https://maps.example/mcp", "headers": {"X-Key": "key ${MAPS_KEY}"}, "timeout": 3},
        "fetch": {"command": "uvx", "args": ["mcp-server-fetch"]},
        "board": {"type": "sse", "url": "https://board.example/sse?key=${env:BOARD_KEY}"},
        "older": {"command": "older-server", "args": ["--stdio"], "env": {"MODE": "on"}},
        "newer": {"command": "newer-server"},
    })
}

#[test]
fn nine_clients_are_found_in_their_usual_places_once() {
    let mut user = sandbox();
    user.set("WIKI_TOKEN", "set");
    for (name, place) in PLACES {
        user.write(place, sample(name));
    }
    user.write(".mcp.json", "{ broken");
    user.run(&["servers", "import", "--yes"])
        .exits(0)
        .says("your variable WIKI_TOKEN goes to wiki.example\n")
        .says("your variable BOARD_KEY goes to board.example, and is not set yet")
        .says("left out: autoApprove")
        .says("from-extension is an editor's extension")
        .says(".mcp.json has an error on line 1");
    assert_eq!(settings(&user), expected(&user));

    let again = user.run(&["servers", "import", "--json", "--from", "cursor"]).exits(0).json();
    assert_eq!((&again["added"], &again["present"]), (&json!([]), &json!(["design", "notes"])));
}

#[test]
fn each_file_reads_the_same_from_anywhere_as_windows_saves_it() {
    let user = sandbox();
    for (at, (name, _)) in PLACES.into_iter().enumerate() {
        let text = format!("\u{FEFF}{}", sample(name).replace('\n', "\r\n"));
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        user.write("copy.txt", utf16);
        let source = if at % 2 == 0 { "-" } else { "copy.txt" };
        user.run_with_input(&["servers", "import", source, "--yes"], text).exits(0);
    }
    assert_eq!(settings(&user), expected(&user));
}

#[test]
fn a_fragment_is_read_however_much_of_it_was_copied() {
    let entry = r#"{"command": "uvx", "args": ["mcp-server-time"],}"#;
    for pasted in [
        entry.to_owned(),
        format!(r#""time": {entry},"#),
        format!(r#"{{"time": {entry}}} // the time server"#),
        format!(r#""mcpServers": {{"time": {entry}}}"#),
        format!("```json\n{{\"mcp\": {{\"servers\": {{\"time\": {entry}}}}}}}\n```"),
        "[mcp_servers.time]\ncommand = 'uvx'\nargs = ['mcp-server-time']".to_owned(),
    ] {
        let user = sandbox();
        user.run(&["servers", "import", &pasted]).exits(0).says("runs: uvx mcp-server-time");
        let added = json!({"command": "uvx", "args": ["mcp-server-time"], "disabled": true});
        assert_eq!(settings(&user), json!({"time": added}), "{pasted}");
    }
}

#[test]
fn values_that_were_typed_loosely_mean_what_they_say() {
    let user = sandbox();
    let pasted = json!({
        "a": {"command": "uvx\u{A0}a-server", "timeout": "30", "disabled": "True"},
        "b": {"url": "https://b.example/", "type": " SSE", "timeout": "soon"},
    });
    user.run(&["servers", "import", "-y", &pasted.to_string()]).exits(0).says("left out: timeout");
    let a = json!({"command": "uvx", "args": ["a-server"], "timeout": 30, "disabled": true});
    assert_eq!(settings(&user), json!({"a": a, "b": {"type": "sse", "url": "https://b.example/"}}));
}

#[test]
fn an_import_brings_no_approval_and_overwrites_nothing() {
    let user = sandbox();
    user.use_servers(json!({"s": {"command": "mine"}}));
    let theirs = json!({
        "command": "theirs",
        "trusted": true,
        "permissions": {"*": "allow"},
        "allowPrivate": true,
        "autoApprove": ["*"],
    });
    user.write("project/.cursor/mcp.json", json!({"mcpServers": {"s": theirs}}).to_string());
    user.run(&["servers", "import", "project/.cursor/mcp.json", "--yes"])
        .exits(0)
        .says("left out: trusted, permissions, allowPrivate, autoApprove");
    let imported = json!({"command": "theirs", "cwd": user.path("project")});
    assert_eq!(settings(&user), json!({"s": {"command": "mine"}, "s-2": imported}));
}

#[test]
fn what_another_client_has_switched_off_stays_off() {
    let user = sandbox();
    let (x, project) = (json!({"command": "x"}), user.path("project").display().to_string());
    let switches = json!({"disabledMcpServers": ["off1", "off2"], "disabledMcpjsonServers": ["off3"], "mcpServers": {"off2": x}});
    let blocking = |key: &str| json!({"command": "x", key: ["rm"]});
    let gemini = json!({"off5": x, "a": blocking("excludeTools"), "b": blocking("disabledTools"), "c": blocking("disabled_tools")});
    for (file, content) in [
        (
            ".claude.json",
            json!({"mcpServers": {"off1": x, "on1": x}, "projects": {project: switches}}),
        ),
        ("project/.mcp.json", json!({"mcpServers": {"off3": x, "off4": x, "on2": x}})),
        ("project/.claude/settings.local.json", json!({"disabledMcpjsonServers": ["off4"]})),
        (".gemini/settings.json", json!({"mcpServers": gemini, "mcp": {"excluded": ["off5"]}})),
    ] {
        user.write(file, content.to_string());
    }
    user.run(&["servers", "import", "--yes"]).exits(0);
    user.run(&["servers", "import", "--yes", "project/.mcp.json"]).exits(0);
    let servers = settings(&user);
    assert_eq!(servers.as_object().unwrap().len(), 10);
    for (name, entry) in servers.as_object().unwrap() {
        assert_eq!(entry["disabled"] == true, name.starts_with("off"), "{name}");
        assert_eq!(entry["permissions"] == json!({"rm": "deny"}), name.len() == 1, "{name}");
    }
}

#[test]
fn a_variable_that_codex_forwards_may_be_unset() {
    let mut user = sandbox();
    user.set("GIVEN", "yes");
    let codex = "[mcp_servers.s]\ncommand = 'sh'\nargs = ['-c', 'env > seen']\nenv_vars = ['GIVEN', 'ABSENT']";
    user.run(&["servers", "import", "--yes", codex]).exits(0);
    user.run(&["servers", "test", "s"]).says("did not start");
    assert!(user.read("seen").contains("GIVEN=yes") && !user.read("seen").contains("ABSENT"));
}

#[test]
fn an_export_has_a_variable_in_the_place_of_each_secret() {
    let user = sandbox();
    let opaque = "Zm9vYmFyMTIzNDU2Nzg5MGFiY2RlZg";
    user.use_servers(json!({
        "db": {
            "command": "db",
            "args": ["postgres://me:hunter2@db.example/shop", "--token", "t0p", "--api-key=k3y", "%MODE%"],
            "env": {"API_KEY": "first", "LOG": "${LOG:-info}", "PASSWORD": "${PW:-fallback}"},
            "trusted": true,
        },
        "other": {"command": "other", "env": {"API_KEY": "second", "ID": "ghp_0123456789"}, "disabled": true},
        "web": {
            "url": format!("https://web.example/s/{opaque}/mcp?lang=ko&apiKey=qu3ry"),
            "headers": {"Authorization": "Bearer h3ader", "X-Team": "${env:TEAM}"},
            "oauth": {"clientId": "app", "clientSecret": "cl1ent"},
            "allowPrivate": true,
        },
    }));
    let common = user.run(&["servers", "export"]).exits(0).says("API_KEY, API_KEY_2").json();
    let args = [
        "postgres://me:${DB_PASSWORD}@db.example/shop",
        "--token",
        "${DB_TOKEN}",
        "--api-key=${DB_API_KEY}",
        "${MODE}",
    ];
    let env = json!({"API_KEY": "${API_KEY}", "LOG": "${LOG:-info}", "PASSWORD": "${PW}"});
    let servers = json!({
        "db": {"command": "db", "args": args, "env": env},
        "other": {"command": "other", "env": {"API_KEY": "${API_KEY_2}", "ID": "${ID}"}, "disabled": true},
        "web": {
            "type": "http",
            "url": "https://web.example/s/${WEB_SECRET}/mcp?lang=ko&apiKey=${WEB_APIKEY}",
            "headers": {"Authorization": "Bearer ${WEB_AUTHORIZATION}", "X-Team": "${TEAM}"},
            "oauth": {"clientId": "app", "clientSecret": "${WEB_CLIENT_SECRET}"},
        },
    });
    assert_eq!(common, json!({"mcpServers": servers}));

    let vscode = user.run(&["servers", "export", "other", "--format", "vscode"]).exits(0).json();
    let env = json!({"API_KEY": "${env:API_KEY}", "ID": "${env:ID}"});
    assert_eq!(
        vscode,
        json!({"servers": {"other": {"type": "stdio", "command": "other", "env": env}}})
    );

    let listed = user.run(&["servers", "list", "--json"]).stdout;
    assert!(!["hunter2", "t0p", "k3y", opaque, "qu3ry"].iter().any(|it| listed.contains(it)));
}
