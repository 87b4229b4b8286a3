use std::io::{IsTerminal, Read, stdin};

use clap::Args;
use jipsa_app::App;
use jipsa_app::servers::{Imports, Proposal, Source};
use jipsa_hub::exchange::Client;
use jipsa_messages::{Problem, message};
use jipsa_store::file;
use serde_json::json;

use super::{Consent, client};
use crate::output::{Exit, Output, note};

/// Take over the servers of other MCP clients.
#[derive(Args)]
pub(super) struct Import {
    /// A file, pasted JSON, or `-` for standard input. By default, each client's usual places.
    #[arg(value_name = "FILE|JSON")]
    source: Option<String>,
    /// Look only in this client's usual places.
    #[arg(long, value_name = "CLIENT", conflicts_with = "source", value_parser = client())]
    from: Vec<Client>,
    /// What to call the server, if there is only one.
    #[arg(long)]
    name: Option<String>,
    /// Permit plain HTTP, and loopback or private addresses, where a server needs them.
    #[arg(long)]
    allow_private: bool,
    /// Enable them without asking.
    #[arg(long, short)]
    yes: bool,
}

impl Import {
    pub(super) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let source = match self.source {
            None if self.from.is_empty() => Source::Clients(Client::ALL.into()),
            None => Source::Clients(self.from),
            Some(dash) if dash == "-" => Source::Pasted(standard_input(output)?),
            Some(text) if is_pasted(&text) => Source::Pasted(text),
            Some(path) => Source::File(path.into()),
        };
        let imports = app.find_servers(&source, self.name.as_deref())?;
        add_all(app, imports, Consent { output, yes: self.yes }, self.allow_private).await
    }
}

pub(super) fn is_pasted(text: &str) -> bool {
    text.contains('\n') || text.trim_start().starts_with(['{', '"'])
}

pub(super) async fn add_all(
    app: &App,
    imports: Imports,
    consent: Consent,
    allow_private: bool,
) -> Result<Exit, Problem> {
    let Imports { mut proposals, present, skipped } = imports;
    for proposal in &mut proposals {
        if allow_private {
            proposal.entry.allow_private = std::mem::take(&mut proposal.needs_allow_private);
        }
        consent.add(app, proposal).await?;
    }
    skipped.iter().for_each(|reason| note(reason));

    let describe = |proposal: &Proposal| {
        let mut added = json!(proposal);
        added["enabled"] = json!(!proposal.entry.disabled);
        added
    };
    let added: Vec<_> = proposals.iter().map(describe).collect();
    let lines = proposals.iter().map(|Proposal { name, entry, .. }| match entry.disabled {
        true => message!("server_added_disabled", server = name),
        false => message!("server_added", server = name),
    });
    let lines = lines.chain(present.iter().map(|name| message!("import_present", server = name)));
    let output = consent.output;
    let data = json!({"added": added, "present": present, "skipped": skipped});
    output.report(&data, lines.map(|line| line.render(output.lang)));
    Ok(if added.is_empty() && present.is_empty() { Exit::Failed } else { Exit::Done })
}

fn standard_input(output: Output) -> Result<String, Problem> {
    if stdin().is_terminal() {
        note(&message!("import_paste_now").render(output.lang));
    }
    let (mut bytes, name) = (Vec::new(), "stdin".as_ref());
    stdin().read_to_end(&mut bytes).map_err(|cause| file::unreadable(name, cause))?;
    file::decode(name, &bytes)
}
