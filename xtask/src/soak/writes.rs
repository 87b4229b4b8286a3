//! Every kind of write.

use std::fs::{self, File};
use std::process::{Command, ExitStatus};

use anyhow::Result;
use serde_json::{Value, json};

use super::home::{DATABASE, Home};
use super::service::Service;
use super::words;
use crate::shell::workspace;

const RELEASED: &str = "crates/jipsa/tests/fixtures/home-0.1.0/jipsa.db";
/// Its reply is the same on a full disk, which a count of files would mention.
const TURN: Deed = Deed::Command("ask --servers images -c diary see to get_image_help");

pub(super) const WRITES: &[Write] = &[
    Write { name: "A turn", start: Start::LivedIn, deed: TURN },
    Write { name: "The first turn", start: Start::NoDatabase, deed: TURN },
    Write { name: "A turn in the first release's home", start: Start::Released, deed: TURN },
    Write { name: "A grant", start: Start::LivedIn, deed: Deed::Grant },
    command("Revoking one", "grants revoke s"),
    command("Erasing a conversation", "conversations remove diary"),
    command("Erasing the log", "log --clear"),
    command("Saving a routine", "routines save evening -c plans"),
    command("Removing one", "routines remove morning"),
    command("A model and its key", "setup --provider compatible --model other --key-stdin"),
    command("Adding a server", "servers add new --yes -- true"),
    command("Disabling one", "servers disable s"),
    command("Removing one", "servers remove s"),
    command("A sign-in", "servers login protected"),
    command("Rotating a token", "token --rotate"),
    command("Another client's settings", "connect cursor --write"),
    command("Indexing a folder", "index New --words-only"),
    command("Removing one", "folders remove Old"),
    command("An image", r#"call generate_image {"prompt":"cat"}"#),
];

pub(super) struct Write {
    pub(super) name: &'static str,
    start: Start,
    deed: Deed,
}

enum Start {
    LivedIn,
    NoDatabase,
    /// With the first release's database.
    Released,
}

enum Deed {
    Command(&'static str),
    /// Answering "always", through the service.
    Grant,
}

pub(super) struct Outcome {
    /// Whether Jipsa said that it was done, with no warning.
    pub(super) is_confirmed: bool,
    pub(super) status: ExitStatus,
    pub(super) said: String,
}

const fn command(name: &'static str, line: &'static str) -> Write {
    Write { name, start: Start::LivedIn, deed: Deed::Command(line) }
}

impl Write {
    pub(super) fn prepare(&self, home: &Home) -> Result<()> {
        home.restore()?;
        let database = home.disk.join(DATABASE);
        match self.start {
            Start::LivedIn => {}
            Start::NoDatabase => fs::remove_file(database)?,
            Start::Released => drop(fs::copy(workspace().join(RELEASED), database)?),
        }
        Ok(())
    }

    /// `jipsa` is a command that lacks only Jipsa's own arguments.
    pub(super) fn make(&self, home: &Home, mut jipsa: Command) -> Result<Outcome> {
        jipsa.stdin(File::open(home.user.write(".key", "the-key\n"))?);
        jipsa.stderr(File::create(home.user.path(".said"))?);
        let is_whole = |last: &Value| last.is_object() && last["notices"].is_null();
        let (is_done, status, printed) = match self.deed {
            Deed::Command(line) => {
                let output = jipsa.arg("--json").args(words(line)).output()?;
                let printed = String::from_utf8(output.stdout)?;
                let last =
                    serde_json::Deserializer::from_str(&printed).into_iter().flatten().last();
                let is_done = last.is_some_and(|last: Value| {
                    is_whole(&last) && (last["status"] == "ok" || output.status.success())
                });
                (is_done, output.status, printed)
            }
            Deed::Grant => {
                let service = Service::start(jipsa, &home.api_token)?;
                let order = json!({"text": "see to s/second", "servers": ["s"]});
                let done = service.turn(&order, |_, event| service.answer(event, "always"));
                let is_done = done.is_ok_and(|done| is_whole(&done) && done["status"] == "ok");
                (is_done, service.stop()?, String::new())
            }
        };
        let noted = home.user.read(".said");
        Ok(Outcome {
            is_confirmed: is_done && !noted.contains("WARN"),
            status,
            said: printed + &noted,
        })
    }
}
