use std::path::Path;

use clap::Args;
use jipsa_app::{App, Environment};
use jipsa_messages::{Problem, message, problem};
use serde_json::{Map, Value, json};

use super::details::Details;
use super::{changed, list};
use crate::output::{Exit, Output, note};
use crate::terminal::is_attended;

#[derive(Args)]
pub(super) struct Edit {
    name: Option<String>,
    #[command(flatten)]
    details: Details,
    #[arg(long, value_name = "KEY")]
    unset: Vec<String>,
}

impl Edit {
    /// The editor opens before the home does, since it is the way to mend a broken file.
    pub(super) async fn prepare(&self, environment: &Environment) -> Result<(), Problem> {
        match self.details.keys()?.is_empty() && self.unset.is_empty() && is_attended() {
            true => open_editor(&environment.home()?.servers_file()).await,
            false => Ok(()),
        }
    }

    pub(super) fn run(self, app: &App, output: Output) -> Result<Exit, Problem> {
        let mut patch = self.details.keys()?;
        self.unset.iter().for_each(|key| unset(&mut patch, key));
        match (self.name, patch.is_empty()) {
            (Some(name), false) => {
                let keys = app.edit_server(&name, &patch.into())?.join(", ");
                if !keys.is_empty() {
                    note(&message!("server_left_behind", keys = keys).render(output.lang));
                }
                app.server(&name)?.warnings.iter().for_each(|warning| note(warning));
                changed(app, output, &name, message!("server_changed", server = name))
            }
            (_, true) if is_attended() => list::run(app, output),
            _ => Err(
                problem!(Usage: "edit_needs_change", path = app.home().servers_file().display()),
            ),
        }
    }
}

fn unset(patch: &mut Map<String, Value>, key: &str) {
    let (fields, key) = match key.split_once('.') {
        Some((outer, inner)) => (patch.entry(outer).or_insert(json!({})).as_object_mut(), inner),
        None => (Some(patch), key),
    };
    if let Some(fields) = fields {
        fields.insert(key.to_owned(), Value::Null);
    }
}

async fn open_editor(file: &Path) -> Result<(), Problem> {
    let chosen = ["VISUAL", "EDITOR"].iter().find_map(|name| std::env::var(name).ok());
    let usual = if cfg!(windows) { "notepad" } else { "vi" };
    let mut words = chosen.iter().flat_map(|editor| editor.split_whitespace());
    let program = words.next().unwrap_or(usual);
    let mut editor = tokio::process::Command::from(jipsa_platform::process::command(program));
    let status = editor.args(words).arg(file).status().await;
    status.map(drop).map_err(|cause| problem!("editor_failed", editor = program, cause = cause))
}
