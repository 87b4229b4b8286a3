use jipsa_testkit::Served;
use serde_json::json;

use crate::{JIPSA, sandbox};

#[test]
fn npx_is_a_script_that_gets_its_arguments_whole() {
    let user = sandbox();
    let check = r#"if "%~1"=="a & b" if "%~2"=="c;d=(e)""#;
    user.write(r".bin\npx.cmd", format!("@{check} \"{JIPSA}\" mcp --toolbox files\r\n"));
    user.write(r".bin\npx", "#!/bin/sh\n");
    let (args, env) = (["a & b", "c;d=(e)"], json!({"JIPSA_HOME": user.path("other")}));
    user.use_servers(json!({"lent": {"command": "npx", "args": args, "env": env}}));
    user.run(&["servers", "test", "lent"]).exits(0).says("search_files");
}

#[test]
fn a_hook_may_be_a_script() {
    let user = sandbox();
    user.write(r".bin\guard.cmd", "@echo not today\r\n@exit /b 1\r\n");
    let hook = "[[hooks]]\nwhen = 'before'\ntool = '*'\ncommand = ['guard']";
    user.write(r".jipsa\config.toml", hook);
    user.run(&["call", "list_folders"]).exits(1).says("not today");
}

#[test]
fn one_service_runs_on_a_home() {
    let user = sandbox();
    let _service = Served::start(&user);
    user.run(&["serve", "--port", "0"]).exits(1).says("already");
}
