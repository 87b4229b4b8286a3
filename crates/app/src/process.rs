//! What each executable does first.

use std::env;
use std::ffi::OsString;

use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::Environment;

impl Environment {
    /// What this process was started with.
    pub fn of_process() -> Self {
        let text = |(name, value): (OsString, OsString)| {
            name.into_string().ok().zip(value.into_string().ok())
        };
        Self {
            variables: env::vars_os().filter_map(text).collect(),
            cwd: env::current_dir().unwrap_or_default(),
            executable: env::current_exe().unwrap_or_else(|_| "jipsa".into()),
            locale: sys_locale::get_locale(),
        }
    }

    /// Only Jipsa's own logs: a library's may quote a key or a server's output.
    pub fn start_logging(&self) {
        let level = self.get("JIPSA_LOG").and_then(|level| level.parse().ok());
        let filter = Targets::new().with_target("jipsa", level.unwrap_or(LevelFilter::WARN));
        let format = tracing_subscriber::fmt::layer().without_time().with_target(false);
        tracing_subscriber::registry()
            .with(format.with_writer(std::io::stderr))
            .with(filter)
            .init();
    }
}
