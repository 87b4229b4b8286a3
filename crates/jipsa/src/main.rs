//! The `jipsa` command.

mod attendant;
mod cli;
mod commands;
mod output;
mod signals;
mod terminal;

use std::env;
use std::process::ExitCode;

use jipsa_app::{Environment, Worker};
use jipsa_messages::problem;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::output::Output;

fn main() -> ExitCode {
    if let Some(worker) = env::args_os().nth(1).and_then(|first| Worker::called(&first)) {
        return worker.serve();
    }
    let environment = environment();
    let lang = environment.lang(None, None);
    let cli = cli::parse(lang);
    start_logging(environment.get("JIPSA_LOG"));

    let output = Output { json: cli.json, lang };
    let exit =
        match tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build() {
            Ok(runtime) => {
                let exit =
                    runtime.block_on(cli.command.unwrap_or_default().run(environment, output));
                // A blocked tool or prompt that was cancelled must not hold up the exit.
                runtime.shutdown_background();
                exit
            }
            Err(cause) => output.fail(&problem!("cannot_start", cause = cause)),
        };
    ExitCode::from(exit as u8)
}

fn environment() -> Environment {
    let text = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
        name.into_string().ok().zip(value.into_string().ok())
    };
    Environment {
        variables: env::vars_os().filter_map(text).collect(),
        cwd: env::current_dir().unwrap_or_default(),
        executable: env::current_exe().unwrap_or_else(|_| "jipsa".into()),
        locale: sys_locale::get_locale(),
    }
}

/// Only Jipsa's own logs: a library's may quote a key or a server's output.
fn start_logging(level: Option<&str>) {
    let level = level.and_then(|level| level.parse().ok()).unwrap_or(LevelFilter::WARN);
    let format = tracing_subscriber::fmt::layer().without_time().with_target(false);
    let filter = Targets::new().with_target("jipsa", level);
    tracing_subscriber::registry().with(format.with_writer(std::io::stderr)).with(filter).init();
}
