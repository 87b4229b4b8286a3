//! The `jipsa` command.

mod attendant;
mod cli;
mod commands;
mod output;
mod ringing;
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
    let cli = cli::parse(Environment::of_process().lang(None, None));
    let command = cli.command.unwrap_or_default();
    if command.runs_tools() {
        jipsa_platform::desktop::join_session();
    }
    let environment = Environment::of_process();
    environment.start_logging();

    let output = Output { json: cli.json, lang: environment.lang(None, None) };
    let exit =
        match tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build() {
            Ok(runtime) => {
                let exit = runtime.block_on(command.run(environment, output));
                // A blocked tool or prompt that was cancelled must not hold up the exit.
                runtime.shutdown_background();
                exit
            }
            Err(cause) => output.fail(&problem!("cannot_start", cause = cause)),
        };
    ExitCode::from(exit as u8)
}
