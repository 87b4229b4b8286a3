//! The `jipsa` command.

mod attendant;
mod cli;
mod commands;
mod output;
mod terminal;

use std::env;
use std::process::ExitCode;

use jipsa_app::{Environment, Worker, signals};
use jipsa_messages::problem;

use crate::output::Output;

fn main() -> ExitCode {
    if let Some(worker) = env::args_os().nth(1).and_then(|first| Worker::called(&first)) {
        return worker.serve();
    }
    let environment = Environment::of_process();
    let lang = environment.lang(None, None);
    let cli = cli::parse(lang);
    environment.start_logging();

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
