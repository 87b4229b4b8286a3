//! Where servers' commands are looked for.

use std::env::{join_paths, split_paths};

use jipsa_platform::shell::login_path;
use tokio::sync::Mutex;

use crate::Variables;

pub(crate) struct SearchPath {
    variables: Variables,
    /// A login shell can take seconds, so it is asked again only for a command that is missing:
    /// the user may have installed that since.
    extended: Mutex<Option<String>>,
}

impl SearchPath {
    pub(crate) fn new(variables: Variables) -> Self {
        Self { variables, extended: Mutex::default() }
    }

    /// Jipsa's own `PATH` if that came from a terminal and `suffices`, or else the login shell's.
    pub(crate) async fn get(&self, suffices: impl Fn(&str) -> bool) -> String {
        let own = self.variables.iter().find(|(name, _)| super::is_path(name));
        let own = own.map_or("", |(_, path)| path);
        if self.variables.get("TERM").is_some_and(|term| term != "dumb") && suffices(own) {
            return own.to_owned();
        }
        let extend = async {
            let login: Vec<_> = split_paths(&login_path(&self.variables).await?).collect();
            // Folders that only Jipsa was given were put there on purpose, so they come first.
            let given = split_paths(own).filter(|f| f.is_absolute() && !login.contains(f));
            join_paths(given.chain(login.clone())).ok()?.into_string().ok()
        };
        let mut extended = self.extended.lock().await;
        if !extended.as_deref().is_some_and(suffices) {
            *extended = extend.await;
        }
        extended.as_deref().unwrap_or(own).to_owned()
    }
}
