//! Running other programs from the workspace's root.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::Value;

pub(crate) fn workspace() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(workspace());
    command
}

/// Without what `cargo run` sets for xtask itself, which build scripts would take for a change.
pub(crate) fn cargo() -> Command {
    let mut cargo = command(env::var_os("CARGO").unwrap_or("cargo".into()));
    let is_own = |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_own)) {
        cargo.env_remove(name);
    }
    cargo
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    let line = line(command);
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("can't start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

pub(crate) fn output(command: &mut Command) -> Result<String> {
    let line = line(command);
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("can't start `{line}`"))?;
    ensure!(output.status.success(), "`{line}` failed ({})", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// What `rustc --print` says.
pub(crate) fn rustc(fact: &str) -> Result<String> {
    Ok(output(command("rustc").args(["--print", fact]))?.trim().to_owned())
}

pub(crate) fn target_folder() -> Result<PathBuf> {
    let metadata = output(cargo().args(["metadata", "--no-deps", "--format-version=1"]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().context("Cargo named no target folder")?.into())
}

// The `jipsa` that a task runs.
#[derive(Args, Default)]
pub(crate) struct Executable {
    /// Run this executable, in place of building one.
    #[arg(long, global = true, overrides_with = "jipsa", value_name = "PATH")]
    jipsa: Option<PathBuf>,
}

impl Executable {
    /// The one that was named, or else one built with this Cargo profile.
    pub(crate) fn or_build(&self, profile: &str) -> Result<PathBuf> {
        self.or_else(|| build(&["--bin", "jipsa", "--profile", profile]))
    }

    /// The one that was named, or else the tests' own. Built alone, it would have other features.
    pub(crate) fn or_tested(&self) -> Result<PathBuf> {
        let is_jipsa = |path: &PathBuf| path.file_stem().is_some_and(|name| name == "jipsa");
        let built = || executables(&["--locked", "--bins", "--tests"]);
        self.or_else(|| built()?.into_iter().find(is_jipsa).context("Cargo built no jipsa"))
    }

    fn or_else(&self, build: impl FnOnce() -> Result<PathBuf>) -> Result<PathBuf> {
        self.jipsa.as_ref().map_or_else(build, |path| Ok(std::path::absolute(path)?))
    }
}

/// Builds the one executable that these arguments of `cargo build` select, and returns its path.
pub(crate) fn build(selection: &[&str]) -> Result<PathBuf> {
    executables(selection)?.pop().context("Cargo built no executable")
}

fn executables(selection: &[&str]) -> Result<Vec<PathBuf>> {
    let format = "--message-format=json-render-diagnostics";
    let messages = output(cargo().args(["build", format]).args(selection))?;
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    Ok(messages.filter_map(|message| message["executable"].as_str().map(PathBuf::from)).collect())
}

fn line(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words = [program].into_iter().chain(command.get_args());
    words.map(OsStr::to_string_lossy).collect::<Vec<_>>().join(" ")
}
