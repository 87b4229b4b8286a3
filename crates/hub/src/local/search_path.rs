//! Where servers' commands are looked for.

use std::env::{join_paths, split_paths};

use jipsa_platform::shell::login_path;
use tokio::sync::OnceCell;

use crate::Variables;

pub(crate) struct SearchPath {
    variables: Variables,
    /// Asked for once at most, since a login shell can take seconds.
    extended: OnceCell<Option<String>>,
}

impl SearchPath {
    pub(crate) fn new(variables: Variables) -> Self {
        Self { variables, extended: OnceCell::new() }
    }

    /// Jipsa's own `PATH` if that came from a terminal and `suffices`, or else the login shell's.
    pub(crate) async fn get(&self, suffices: impl Fn(&str) -> bool) -> &str {
        let own = self.variables.iter().find(|(name, _)| super::is_path(name));
        let own = own.map_or("", |(_, path)| path);
        if self.variables.get("TERM").is_some_and(|term| term != "dumb") && suffices(own) {
            return own;
        }
        let extend = || async {
            let login: Vec<_> = split_paths(&login_path(&self.variables).await?).collect();
            // Folders that only Jipsa was given were put there on purpose, so they come first.
            let given = split_paths(own).filter(|f| f.is_absolute() && !login.contains(f));
            join_paths(given.chain(login.clone())).ok()?.into_string().ok()
        };
        self.extended.get_or_init(extend).await.as_deref().unwrap_or(own)
    }
}
