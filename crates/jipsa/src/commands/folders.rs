use std::path::PathBuf;

use clap::{Args, Subcommand};
use jipsa_app::App;
use jipsa_messages::{Problem, message};
use serde_json::json;

use crate::output::{Exit, Output};

#[derive(Args)]
pub(crate) struct Folders {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    List,
    Remove { folder: PathBuf },
}

impl Folders {
    pub(crate) fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let files = app.files();
        if let Some(Action::Remove { folder }) = self.action {
            let path = files.remove_folder(&files.typed_folder(&folder)?)?;
            let removed = message!("folder_removed", path = path);
            return Ok(output.say(&json!({"removed": path}), &removed));
        }
        let listing = files.folders(output.lang)?;
        Ok(output.report(&listing, listing.parts(output.lang).into_iter().map(|it| it.text)))
    }
}
