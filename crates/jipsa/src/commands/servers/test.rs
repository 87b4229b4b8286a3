use clap::Args;
use futures::future::join_all;
use jipsa_app::App;
use jipsa_app::servers::ServerInfo;
use jipsa_hub::Examination;
use jipsa_messages::{Lang, Problem, message};
use serde_json::{Value, json};

use super::list::column;
use crate::commands::interruptible;
use crate::output::{Exit, Output, note};

#[derive(Args)]
pub(super) struct Test {
    name: Option<String>,
}

type Outcome = Result<Examination, Problem>;

impl Test {
    pub(super) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let servers = match &self.name {
            Some(name) => vec![app.server(name)?],
            None => app.servers()?.into_iter().filter(|server| server.enabled).collect(),
        };
        if servers.is_empty() {
            return Ok(output.say(&json!({"servers": []}), &message!("servers_none")));
        }
        let tests = join_all(servers.iter().map(|server| app.test_server(&server.name)));
        let outcomes = interruptible(tests).await?;
        // A listing may have brought a warning of its own.
        let servers =
            servers.iter().map(|it| app.server(&it.name)).collect::<Result<Vec<_>, _>>()?;
        let each = || servers.iter().zip(&outcomes);

        let mut data: Vec<_> = each().map(|(it, outcome)| data(it, outcome, output.lang)).collect();
        let data = data.pop_if(|_| self.name.is_some()).unwrap_or_else(|| json!({"servers": data}));
        let passed = each().filter_map(|(server, outcome)| Some((server, outcome.as_ref().ok()?)));
        output.report(&data, passed.flat_map(|(it, found)| lines(&it.name, found, output.lang)));
        for (server, outcome) in each() {
            server.warnings.iter().for_each(|warning| note(warning));
            outcome.as_ref().err().iter().for_each(|problem| note(&problem.report(output.lang)));
        }
        let failure = outcomes.iter().find_map(|outcome| outcome.as_ref().err());
        Ok(failure.map_or(Exit::Done, |problem| Exit::of(problem.kind())))
    }
}

fn data(server: &ServerInfo, outcome: &Outcome, lang: Lang) -> Value {
    let mut data = match outcome {
        Ok(found) => json!(found),
        Err(problem) => json!({"error": problem.report(lang)}),
    };
    data["name"] = json!(server.name);
    data["ok"] = json!(outcome.is_ok());
    data["warnings"] = json!(server.warnings);
    data
}

fn lines(server: &str, found: &Examination, lang: Lang) -> Vec<String> {
    let transport = json!(found.transport);
    let way = format!("{}, MCP {}", transport.as_str().unwrap_or_default(), found.protocol);
    let count = found.tools.len();
    let mut lines =
        vec![message!("test_passed", server = server, way = way, count = count).render(lang)];

    let names = column(found.tools.iter().map(|tool| tool.name.to_string()).collect());
    lines.extend(names.zip(&found.tools).map(|(name, tool)| {
        let summary = tool.description.as_deref().and_then(|text| text.trim().lines().next());
        let summary = console::truncate_str(summary.unwrap_or_default(), 80, "…");
        format!("  {name}  {summary}").trim_end().to_owned()
    }));
    let malformed = found.malformed.join(", ");
    let remarks = [
        (!malformed.is_empty(), message!("test_malformed", tools = malformed)),
        (found.has_resources, message!("test_resources", server = server)),
        (found.has_prompts, message!("test_prompts", server = server)),
    ];
    lines.extend(remarks.iter().filter(|(applies, _)| *applies).map(|(_, it)| it.render(lang)));
    lines
}
