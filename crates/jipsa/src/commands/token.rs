use clap::Args;
use jipsa_app::App;
use jipsa_app::service::{Audience, Tokens};
use jipsa_messages::Problem;
use serde_json::json;

use crate::output::{Exit, Output};

/// Print the service's token for /mcp.
#[derive(Args)]
pub(crate) struct Token {
    /// The token for /api instead. Whoever has it can run programs.
    #[arg(long)]
    api: bool,
    /// Replace it. The old one stops working at once.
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
