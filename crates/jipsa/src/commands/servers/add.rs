use clap::Args;
use jipsa_app::App;
use jipsa_app::servers::Source;
use jipsa_messages::{Problem, message};

use super::details::Details;
use super::{Consent, changed, import};
use crate::output::{Exit, Output};

#[derive(Args)]
pub(super) struct Add {
    name: String,
    #[command(flatten)]
    details: Details,
    #[arg(long, short)]
    yes: bool,
}

impl Add {
    pub(super) async fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let Self { name, mut details, yes } = self;
        let pasted = match details.target.as_slice() {
            [] if import::is_pasted(&name) => Some((name.clone(), None)),
            [text] if import::is_pasted(text) => Some((text.clone(), Some(name.as_str()))),
            _ => None,
        };
        if let Some((text, name)) = pasted {
            details.target.clear();
            let source = Source::Pasted(text);
            let imports = app.find_servers_amended(&source, name, &details.keys()?.into())?;
            return import::add_all(app, imports, Consent { output, yes }, Exit::NotApproved).await;
        }

        let mut proposal = app.propose_server(&name, &details.keys()?.into())?;
        // An address that the user typed runs nothing on this computer.
        let consent = Consent { output, yes: yes || proposal.entry.url.is_some() };
        consent.add(app, &mut proposal).await?;
        if proposal.entry.disabled {
            changed(app, output, &name, message!("server_added_disabled", server = name))?;
            return Ok(Exit::NotApproved);
        }
        changed(app, output, &name, message!("server_added", server = name))
    }
}
