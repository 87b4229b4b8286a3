use jipsa_testkit::Served;
use serde_json::{Value, json};

use crate::sandbox;

const FILES: [(&str, &str); 9] = [
    ("claude-desktop", ".config/Claude/claude_desktop_config.json"),
    ("claude-code", ".claude.json"),
    ("cursor", ".cursor/mcp.json"),
    ("vscode", ".config/Code/User/mcp.json"),
    ("codex", ".codex/config.toml"),
    ("gemini", ".gemini/settings.json"),
    ("kiro", ".kiro/settings/mcp.json"),
    ("windsurf", ".codeium/windsurf/mcp_config.json"),
    ("zed", ".config/zed/settings.json"),
];

#[test]
fn what_is_written_for_each_client_is_what_is_printed_and_reaches_the_tools() {
    let user = sandbox();
    let served = Served::start(&user);
    for (client, file) in FILES {
        let printed = user.run(&["connect", client]).exits(0).says(file).stdout;
        assert!(!user.path(file).exists());
        user.run(&["connect", client, "--write"]).exits(0);
        assert_eq!(user.read(file).trim(), printed.trim());

        // Another Jipsa reads each client's format, and so can stand in for it.
        let reaches_the_tools = || {
            let (other, file) = (sandbox(), user.path(file).display().to_string());
            other.run(&["servers", "import", &file, "--yes", "--allow-private"]).exits(0);
            other.run(&["servers", "test", "jipsa"]).exits(0).says("search_files");
        };
        reaches_the_tools();
        if client == "claude-desktop" {
            user.run(&["connect", client, "--http"]).exits(1).says("only local servers");
        } else {
            user.run(&["connect", client, "--http", "--write"]).exits(0);
            assert!(
                user.read(file).contains(&served.mcp_url) && !user.read(file).contains("command")
            );
            reaches_the_tools();
        }
    }
}

#[test]
fn every_other_key_and_comment_is_kept_with_a_backup() {
    let user = sandbox();
    let own = r#""jipsa": {"command": "old", "timeout": 9, "env": {"JIPSA_LANG": "ko"}}"#;
    let before = format!(
        "{{\n  // 내 설정\n  \"theme\": \"dark\",\n  \"mcpServers\": {{\"x\": {{}}, {own}}},\n}}\n"
    );
    user.write(".gemini/settings.json", &before);
    let write = |client| user.run(&["connect", client, "--write", "--json"]).exits(0).json();
    assert_eq!(user.read(write("gemini")["backup"].as_str().unwrap()), before);
    let after = user.read(".gemini/settings.json");
    for kept in ["// 내 설정", r#""theme": "dark""#, r#""x": {}"#, r#""timeout": 9"#, "JIPSA_LANG"]
    {
        assert!(after.contains(kept), "{kept} in {after}");
    }
    assert!(!after.contains("\"old\"") && write("gemini")["backup"] == Value::Null);

    let before = "# mine\nmodel = 'm'\n\n[mcp_servers.x]\ncommand = 'x' # why\n";
    user.write(".codex/config.toml", before);
    write("codex");
    assert!(user.read(".codex/config.toml").starts_with(&format!("{before}\n[mcp_servers.jipsa]")));
    assert_eq!(write("codex")["backup"], json!(null));
}

#[test]
fn a_file_that_makes_no_sense_is_left_alone() {
    let user = sandbox();
    for (text, cause) in
        [("{\"a\": [", "line 1"), ("{\"mcpServers\": []}", "not a table"), ("[1]", "not a table")]
    {
        user.write(".cursor/mcp.json", text);
        user.run(&["connect", "cursor", "--write"]).exits(1).says(cause);
        assert_eq!(user.read(".cursor/mcp.json"), text);
    }
}

#[test]
fn an_earlier_entry_keeps_what_the_user_added_and_loses_the_other_transports_keys() {
    let user = sandbox();
    let write = |flags: &[&str]| user.run(&[&["connect", "codex", "--write"], flags].concat());
    let own = "# why\ncommand = 'old' # here\nargs = ['mcp', '--toolbox', 'files']\n";
    let more = "cwd = '/'\nenv_vars = ['MINE']\nbearer_token_env_var = 'T'\ntool_timeout_sec = 9\n";
    user.write(".codex/config.toml", format!("[mcp_servers.jipsa]\n{own}{more}"));
    write(&[]).exits(0);
    let has = |text: &str| user.read(".codex/config.toml").contains(text);
    assert_eq!(["# why", "# here", "--toolbox", "MINE", "DISPLAY", "cwd"].map(has), [true; 6]);
    assert_eq!(["'old'", "bearer_token"].map(has), [false; 2]);
    write(&["--http"]).exits(0);
    assert_eq!(["tool_timeout_sec", "Bearer", "cwd", "env"].map(has), [true, true, false, false]);
}
