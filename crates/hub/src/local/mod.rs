//! A server that runs as a child process.

mod child;
mod search_path;

use std::path::{PathBuf, is_separator};
use std::sync::Arc;

use jipsa_messages::problem;
use jipsa_platform::process::BASIC_VARIABLES;
use tokio::process::Command;

pub(crate) use self::child::{Child, Tail};
pub(crate) use self::search_path::SearchPath;
use crate::fault::Fault;
use crate::settings::program_name;
use crate::settings::variables::home;
use crate::wire::Wire;
use crate::{Entry, Variables};

/// How to start one.
pub(crate) struct Local {
    command: PathBuf,
    args: Vec<String>,
    /// Its whole environment, but for the `PATH` that `search_path` gives.
    env: Variables,
    cwd: PathBuf,
    /// `None` if its settings give a `PATH`.
    search_path: Option<Arc<SearchPath>>,
    /// Kept here, since it is wanted most when the child is gone.
    pub(crate) stderr: Tail,
}

impl Local {
    pub(crate) fn new(entry: Entry, variables: &Variables, search_path: &Arc<SearchPath>) -> Self {
        let path = |text: &str| with_home(text, variables);
        // Behind `ssh` or `wsl`, the home folder is another system's.
        let is_elsewhere =
            ["ssh", "wsl"].contains(&&*program_name(entry.command.as_deref().unwrap_or_default()));
        let argument = |text: &String| match text.split_once('=') {
            _ if is_elsewhere => text.clone(),
            Some((flag, value)) if flag.starts_with("--") => format!("{flag}={}", path(value)),
            _ => path(text),
        };
        let mut env = variables.clone();
        env.retain(|name, _| {
            !is_path(name) && BASIC_VARIABLES.iter().any(|basic| basic.eq_ignore_ascii_case(name))
        });
        env.extend(jipsa_fetch::proxy::variables());
        env.extend(entry.env.into_iter().map(|(name, value)| (name, path(&value))));
        Self {
            command: path(entry.command.as_deref().unwrap_or_default().trim()).into(),
            args: entry.args.iter().map(argument).collect(),
            cwd: path(entry.cwd.as_deref().filter(|cwd| !cwd.is_empty()).unwrap_or(".")).into(),
            search_path: (!env.keys().any(|name| is_path(name))).then(|| search_path.clone()),
            env,
            stderr: Tail::default(),
        }
    }

    pub(crate) async fn spawn(&self) -> Result<(Child, Wire), Fault> {
        let not_started = |cause: std::io::Error| Fault::NotStarted(cause.to_string());
        let cwd = std::path::absolute(&self.cwd).map_err(not_started)?;
        if !cwd.is_dir() {
            return Err(problem!(NotFound: "folder_not_found", name = cwd.display()).into());
        }
        let find = |path: &str| which::which_in(&self.command, Some(path), &cwd).ok();
        let path = match &self.search_path {
            Some(search_path) => &search_path.get(|path| find(path).is_some()).await,
            None => self.env.iter().find(|(name, _)| is_path(name)).map_or("", |(_, path)| path),
        };
        let missing = || Fault::CommandMissing(self.command.display().to_string());

        let mut command = Command::new(find(path).ok_or_else(missing)?);
        command.args(&self.args).env_clear().envs(&self.env).env("PATH", path).current_dir(&cwd);
        Child::spawn(command, &self.stderr).map_err(not_started)
    }

    /// Its working folder, and those that its arguments name.
    pub(crate) fn folders(&self) -> Vec<PathBuf> {
        let named = self.args.iter().map(|argument| self.cwd.join(argument));
        named.filter(|path| path.is_dir()).chain([self.cwd.clone()]).collect()
    }
}

/// A leading `~` stands for the home folder, as it would in a shell.
fn with_home(text: &str, variables: &Variables) -> String {
    let rest = text.strip_prefix('~').filter(|it| it.is_empty() || it.starts_with(is_separator));
    match rest.zip(home(variables)) {
        Some((rest, home)) => {
            format!("{}{rest}", home.to_string_lossy().trim_end_matches(is_separator))
        }
        None => text.to_owned(),
    }
}

/// Windows spells it `Path`.
fn is_path(variable: &str) -> bool {
    variable.eq_ignore_ascii_case("PATH")
}
