//! What the API shares with the terminal.

use jipsa_testkit::{ModelServer, Say, Served, eventually, peers};
use serde_json::{Value, json};

use super::{api, command, events, get, names, request, send, with_documents};
use crate::sandbox;

#[test]
fn the_schema_describes_each_route_and_the_events() {
    let user = sandbox();
    let schema = get(&Served::start(&user), "/openapi.json");
    for (path, item) in schema["paths"].as_object().unwrap() {
        for operation in item.as_object().unwrap().values() {
            assert!(operation["summary"].is_string(), "{path}");
            assert!(
                ["200", "default"].iter().all(|it| operation["responses"][it].is_object()),
                "{path}"
            );
        }
    }
    let stream = &schema["paths"]["/api/command"]["post"]["responses"]["200"]["content"];
    assert_eq!(stream["text/event-stream"]["schema"]["$ref"], "#/components/schemas/Event");
    assert!(schema["components"]["schemas"]["Done"].to_string().contains("model_calls"));
}

#[test]
fn conversations_routines_and_the_log_are_the_terminals() {
    let user = sandbox();
    let served = Served::start(&user);
    user.ask("search for cats on google", &["-c", "웹/1"]).exits(0);
    api(&served, "PATCH /conversations/웹%2F1", json!({"name": "web"}));
    assert_eq!(names(&get(&served, "/conversations")["conversations"]), ["web"]);

    api(&served, "PUT /routines/look up", json!({"conversation": "web", "params": {"q": "cats"}}));
    user.run(&["routines"]).says("look up");
    let run =
        request(&served, "POST /routines/look up/run").json(&json!({"params": {"q": "dogs"}}));
    assert_eq!(events(run.send().unwrap()).last().unwrap()["status"], "ok");
    eventually("it searches anew", || user.opened().iter().any(|url| url.ends_with("q=dogs")));
    assert_eq!(get(&served, "/log"), user.run(&["log", "--json"]).json());

    for path in ["/routines/look up", "/conversations/web", "/log"] {
        api(&served, &format!("DELETE {path}"), Value::Null);
    }
    assert_eq!(send(&served, "GET /conversations/web", Value::Null).0, 404);
    assert_eq!(
        [&get(&served, "/routines")["routines"], &get(&served, "/log")["entries"]],
        [&json!([]); 2]
    );
}

#[test]
fn a_folder_is_added_followed_searched_and_removed() {
    let user = with_documents();
    let served = Served::start(&user);
    api(&served, "POST /folders", json!({"path": "~/New", "words_only": true}));
    eventually("both folders are read", || {
        let folders = get(&served, "/folders")["folders"].take();
        folders.as_array().unwrap().iter().filter(|it| it["with_text"] == 1).count() == 2
    });
    let search = || api(&served, "POST /search", json!({"query": "zebra"}))["hits"].take();
    assert_eq!(names(&search()).len(), 2);
    api(&served, "DELETE /folders?path=Documents", Value::Null);
    assert_eq!(names(&search()), ["new.txt"]);
    assert_eq!(api(&served, "POST /find", json!({"name": "new"}))["total"], 1);
}

#[test]
fn servers_tools_and_grants_are_managed_and_no_secret_comes_back() {
    let model = ModelServer::start(|_| Say::plan(&[("s/echo", json!({}))]));
    let user = sandbox();
    let served = Served::start(&user);
    let choice = json!({"model": "compatible:m", "url": model.url(), "key": "model-key-1234"});
    api(&served, "PUT /settings/model", choice);

    let mut entry = peers::scripted(&user, "s", json!({"tools": [{"name": "echo"}]}));
    entry["env"] = json!({"API_KEY": "server-key-5678", "K": "odd"});
    let paste = json!({"text": json!({"mcpServers": {"s": entry}}).to_string()});
    let preview = api(&served, "POST /import/preview", paste.clone());
    assert!(preview["servers"][0]["target"].as_str().unwrap().contains("python"));
    assert_eq!(get(&served, "/servers")["servers"], json!([]));
    api(&served, "POST /import", paste);
    assert_eq!(get(&served, "/servers/s")["enabled"], false);
    let mut form = get(&served, "/servers/s")["entry"].take();
    assert_eq!(form["env"], json!({"API_KEY": "***", "K": "***"}));
    form["disabled"] = false.into();
    api(&served, "PATCH /servers/s", form);
    assert!(user.read(".jipsa/mcp.json").contains("server-key-5678"));
    assert_eq!(names(&api(&served, "POST /servers/s/test", Value::Null)["tools"]), ["echo"]);
    assert_eq!(send(&served, "POST /servers", json!({"name": "s", "entry": entry})).0, 409);

    let mut turn = events(command(&served, json!({"text": "echo"})));
    let id = turn.find(|event| event["type"] == "confirm").unwrap()["id"].take();
    api(&served, &format!("POST /confirm/{}", id.as_str().unwrap()), json!({"answer": "always"}));
    assert_eq!(turn.last().unwrap()["status"], "ok");
    assert_eq!(model.heard()[1].headers["authorization"], "Bearer model-key-1234");
    assert_eq!(get(&served, "/grants")["grants"][0]["tool"], "echo");

    let paths = ["/settings", "/servers", "/servers/s", "/export", "/tools", "/log", "/doctor"];
    let said = paths.map(|path| get(&served, path).to_string()).concat() + &preview.to_string();
    assert!(!said.contains("key-1234") && !said.contains("key-5678"), "{said}");

    api(&served, "DELETE /grants/s%2Fecho", Value::Null);
    api(&served, "DELETE /servers/s", Value::Null);
    assert_eq!(api(&served, "POST /call", json!({"tool": "s/echo"}))["isError"], true);
}

#[test]
fn a_setting_counts_from_the_next_request_and_a_broken_file_stops_them() {
    let user = sandbox();
    user.write(".jipsa/config.toml", "# mine\n");
    let served = Served::start(&user);
    assert_eq!(send(&served, "PATCH /settings", json!({"lang": "fr"})).0, 400);
    api(&served, "PATCH /settings", json!({"lang": "ko"}));
    assert!(send(&served, "GET /nope", Value::Null).1.to_string().contains("경로"));
    assert!(user.read(".jipsa/config.toml").contains("# mine"));

    user.write(".jipsa/config.toml", "lang = ");
    assert_eq!(send(&served, "GET /tools", Value::Null).1["error"]["code"], "file_invalid");
    assert_eq!(get(&served, "/doctor")["checks"][0]["part"], "settings");
    user.write(".jipsa/config.toml", "");
    assert_eq!(get(&served, "/settings")["lang"], Value::Null);
}
