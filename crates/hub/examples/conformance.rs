//! The client that MCP's conformance suite drives: `cargo xtask conformance`.
//!
//! It does what a user would, whatever the scenario: it adds the server, signs in when told to,
//! and tries everything that the server offers. It also plays the browser.

use std::env;
use std::error::Error;

use futures::future::BoxFuture;
use jipsa_hub::{
    Arguments, Attendant, CallKey, Elicitation, Hub, Library, Progress, Reply, Server, Tool,
    Variables, Written,
};
use jipsa_messages::{Cure, Lang, Problem};
use jipsa_store::{Home, Permissions};
use jipsa_toolbox::Call;
use serde_json::{Value, json};

const MOST_SIGN_INS: usize = 3;
/// The client's id where an issuer takes an address for one. The suite fetches nothing from it.
const METADATA_URL: &str = "https://conformance-test.local/client-metadata.json";

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let url = env::args().next_back();
    let context = env::var("MCP_CONFORMANCE_CONTEXT").unwrap_or("{}".into());
    let context: Value = serde_json::from_str(&context)?;
    let is_machine = env::var("MCP_CONFORMANCE_SCENARIO")?.contains("client-credentials");
    let oauth = json!({
        "grant": if is_machine { "client_credentials" } else { "authorization_code" },
        "clientId": context["client_id"],
        "clientSecret": context["client_secret"],
        "clientMetadataUrl": METADATA_URL,
    });
    let entry = json!({"url": url, "allowPrivate": true, "timeout": 20, "oauth": oauth});

    let folder = tempfile::tempdir()?;
    let home = Home::at(folder.path())?;
    let (hub, key) = Hub::open(&home, Variables::new(), Vec::new(), &Permissions::default());
    hub.settings().add(Written { name: "suite".into(), json: entry })?;
    hub.reload()?;
    let server = hub.server("suite").ok_or("the server was not added")?;

    let mut outcome = try_everything(&server, &key, &context).await;
    for _ in 0..MOST_SIGN_INS {
        if outcome
            .as_ref()
            .is_err_and(|problem| matches!(problem.cure(), Some(Cure::SignIn { .. })))
        {
            server.sign_in(Lang::En, browse).await?;
            outcome = try_everything(&server, &key, &context).await;
        }
    }
    hub.shutdown().await;
    hub.forget("suite")?;
    Ok(outcome?)
}

async fn try_everything(server: &Server, key: &CallKey, context: &Value) -> Result<(), Problem> {
    let tools = server.live_tools().await?;
    let own = tools.iter().filter(|tool| !tool.is_of_library());
    let calls = match context["toolCalls"].as_array() {
        Some(calls) => calls.clone(),
        None => own.map(|it| json!({"name": it.own_name(), "arguments": sample(it)})).collect(),
    };
    let call = async |name: &str, arguments: &Value| {
        let Some(tool) = tools.iter().find(|tool| tool.own_name() == name) else { return Ok(None) };
        let arguments = arguments.as_object().cloned().unwrap_or_default();
        let result = server.call(key, tool, arguments, &Call::new(Lang::En), &Agreeable).await;
        result.problem().cloned().map_or_else(|| Ok(result.data()), Err)
    };
    for wanted in &calls {
        call(wanted["name"].as_str().unwrap_or_default(), &wanted["arguments"]).await?;
    }
    for (list, open, kind, key) in [
        (Library::ListResources, Library::ReadResource, "resources", "uri"),
        (Library::ListPrompts, Library::GetPrompt, "prompts", "name"),
    ] {
        let listed = call(list.name(), &Value::Null).await?.unwrap_or_default();
        if let Some(first) = listed[kind].get(0) {
            call(open.name(), &json!({key: first[key]})).await?;
        }
    }
    Ok(())
}

/// A value for each required argument.
fn sample(tool: &Tool) -> Value {
    let schema = json!(tool.spec.input_schema);
    let value = |name: &str| match schema["properties"][name]["type"].as_str() {
        Some("number" | "integer") => json!(2),
        Some("boolean") => json!(true),
        _ => json!("text"),
    };
    let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
    required.map(|name| (name, value(name))).collect()
}

/// The suite's issuers redirect straight back, with no page to click through.
fn browse(page: &str) {
    let page = page.to_owned();
    tokio::spawn(async { reqwest::Client::builder().no_proxy().build()?.get(page).send().await });
}

/// Says yes to every question, and leaves each field as it is offered.
struct Agreeable;

impl Attendant for Agreeable {
    fn progress(&self, _progress: Progress) {}

    fn reply<'a>(&'a self, _question: &'a Elicitation) -> BoxFuture<'a, Reply> {
        Box::pin(async { Reply::Accept(Arguments::new()) })
    }
}
