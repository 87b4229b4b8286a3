use clap::Args;
use jipsa_app::App;
use jipsa_app::service::{Audience, Tokens};
use jipsa_messages::Problem;
use serde_json::json;

use crate::output::{Exit, Output};

#[derive(Args)]
pub(crate) struct Token {
    #[arg(long)]
    api: bool,
    #[arg(long)]
    rotate: bool,
}

impl Token {
    pub(crate) fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let (tokens, audience) =
            (Tokens::of(app.home()), if self.api { Audience::Api } else { Audience::Mcp });
        let token = if self.rotate { tokens.rotate(audience) } else { tokens.reveal(audience) }?;
        Ok(output.report(&json!({"token": token}), [&token]))
    }
}
