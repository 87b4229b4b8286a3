//! Drives the file commands as a script would.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};
use jipsa_testkit::{Owned, Run, Sandbox};
use serde_json::Value;

/// Someone with the default embedding model.
pub(super) struct User {
    pub(super) sandbox: Sandbox,
    pub(super) home: PathBuf,
}

/// A running `jipsa search -`, which stays warm between queries.
pub(super) struct Searcher {
    pub(super) process: Owned,
    queries: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl User {
    pub(super) fn new(jipsa: &Path) -> Self {
        let mut sandbox = Sandbox::new(jipsa);
        sandbox.use_embedding_model();
        Self { home: sandbox.path(".jipsa"), sandbox }
    }

    /// One whose index outlasts the run, so that it is paid for once.
    pub(super) fn lasting(jipsa: &Path, home: PathBuf) -> Self {
        let mut user = Self { home, ..Self::new(jipsa) };
        user.sandbox.set("JIPSA_HOME", &user.home);
        user
    }

    /// Has the model downloaded and converted, so that no figure includes that.
    pub(super) fn fetch_model(&self) -> Result<()> {
        self.index(&self.write("first", ["One short text"])?, &[]).map(drop)
    }

    /// Takes every folder out of the index, which keeps only their vectors.
    pub(super) fn remove_folders(&self) {
        let listing = self.sandbox.run(&["folders", "list", "--json"]).exits(0).json();
        for folder in listing["folders"].as_array().into_iter().flatten() {
            let path = folder["path"].as_str().unwrap_or_default();
            self.sandbox.run(&["folders", "remove", path]).exits(0);
        }
    }

    /// Writes each text to a file. Returns the folder.
    pub(super) fn write(
        &self,
        folder: &str,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<PathBuf> {
        let folder = self.sandbox.path(folder);
        fs::create_dir_all(&folder)?;
        for (number, text) in texts.into_iter().enumerate() {
            fs::write(folder.join(file_name(number)), text.as_ref())?;
        }
        Ok(folder.canonicalize()?)
    }

    pub(super) fn index_command(&self, folder: &Path, flags: &[&str]) -> Command {
        let mut command = self.sandbox.command(&["index", "--json"]);
        command.args(flags).arg(folder);
        command
    }

    /// Indexes a folder, and fails if anything is left undone.
    pub(super) fn index(&self, folder: &Path, flags: &[&str]) -> Result<Value> {
        let run = Run::from(self.index_command(folder, flags).output()?);
        ensure!(run.status == 0 && run.json()["note"].is_null(), "{run:?}");
        Ok(run.json())
    }

    pub(super) fn searcher(&self, flags: &[&str]) -> Result<Searcher> {
        let mut command = self.sandbox.command(&["search", "--json", "-"]);
        command.args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = Owned::spawn(&mut command);
        let (queries, answers) =
            process.stdin.take().zip(process.stdout.take()).context("no pipe")?;
        Ok(Searcher { process, queries, answers: BufReader::new(answers) })
    }
}

impl Searcher {
    pub(super) fn ask(&mut self, query: &str) -> Result<Value> {
        self.queries.write_all(format!("{}\n", query.replace('\n', " ")).as_bytes())?;
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        let answer: Value = serde_json::from_str(&line)?;
        ensure!(answer["hits"].is_array(), "{answer}");
        Ok(answer)
    }

    pub(super) fn hits(&mut self, query: &str) -> Result<Vec<Value>> {
        complete_hits(self.ask(query)?)
    }
}

/// The hits of a search that had to do without nothing.
pub(super) fn complete_hits(mut answer: Value) -> Result<Vec<Value>> {
    ensure!(answer["note"].is_null(), "{}", answer["note"]);
    Ok(serde_json::from_value(answer["hits"].take())?)
}

/// A name that gives no word away.
pub(super) fn file_name(number: usize) -> String {
    format!("{number:07}.txt")
}
