use clap::Args;
use jipsa_app::App;
use jipsa_hub::exchange::Client;
use jipsa_messages::{Problem, message};
use serde_json::json;

use super::servers::client;
use crate::output::{Exit, Output, note};

#[derive(Args)]
#[command(arg_required_else_help = true)]
pub(crate) struct Connect {
    #[arg(value_parser = client())]
    client: Client,
    #[arg(long)]
    write: bool,
    #[arg(long)]
    http: bool,
}

impl Connect {
    pub(crate) fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let connection = app.connection(self.client, self.http)?;
        let path = connection.file.display().to_string();
        if !self.write {
            note(&message!("connect_paste", path = path).render(output.lang));
            return Ok(output.report(&connection.document(), [connection.block()?.trim_end()]));
        }
        let backup = connection.write()?.map(|backup| backup.display().to_string());
        let kept = backup.iter().map(|backup| message!("connect_backup", path = backup));
        let lines = [message!("connect_written", path = path)].into_iter().chain(kept);
        let data = json!({"path": path, "backup": backup});
        Ok(output.report(&data, lines.map(|line| line.render(output.lang))))
    }
}
