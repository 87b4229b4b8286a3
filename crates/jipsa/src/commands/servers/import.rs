use std::io::{IsTerminal, stdin};

use clap::Args;
use jipsa_app::App;
use jipsa_app::servers::{Imports, Proposal, Source};
use jipsa_hub::exchange::Client;
use jipsa_messages::{Problem, message};
use jipsa_store::file;
use serde_json::json;

use super::{Consent, client};
use crate::output::{Exit, Output, note};

#[derive(Args)]
pub(super) struct Import {
    #[arg(value_name = "FILE|JSON")]
    source: Option<String>,
    #[arg(long, value_name = "CLIENT", conflicts_with = "source", value_parser = client())]
    from: Vec<Client>,
    #[arg(long)]
    name: Option<String>,
    #[arg(long)]
    allow_private: bool,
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
        let mut imports = app.find_servers(&source, self.name.as_deref())?;
        for proposal in imports.proposals.iter_mut().filter(|_| self.allow_private) {
            proposal.entry.allow_private = std::mem::take(&mut proposal.needs_allow_private);
        }
        add_all(app, imports, Consent { output, yes: self.yes }, Exit::Done).await
    }
}

pub(super) fn is_pasted(text: &str) -> bool {
    text.contains('\n') || text.trim_start().starts_with(['{', '"'])
}

/// Ends with `if_refused` when the user's agreement to one of them is lacking.
pub(super) async fn add_all(
    app: &App,
    imports: Imports,
    consent: Consent,
    if_refused: Exit,
) -> Result<Exit, Problem> {
    let Imports { mut proposals, present, skipped } = imports;
    let mut is_refused = false;
    for proposal in &mut proposals {
        let was_enabled = !proposal.entry.disabled;
        consent.add(app, proposal).await?;
        is_refused |= was_enabled && proposal.entry.disabled;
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
    Ok(match added.is_empty() && present.is_empty() {
        true => Exit::Failed,
        false if is_refused => if_refused,
        false => Exit::Done,
    })
}

fn standard_input(output: Output) -> Result<String, Problem> {
    if stdin().is_terminal() {
        note(&message!("import_paste_now").render(output.lang));
    }
    file::read("stdin".as_ref(), stdin())
}
