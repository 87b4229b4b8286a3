use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::Cli;
use crate::output::{Exit, print};

/// Print a shell's completion script.
#[derive(Args)]
pub(crate) struct Completions {
    /// The shell to complete in.
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Exit {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "jipsa", &mut script);
        print(&String::from_utf8_lossy(&script));
        Exit::Done
    }
}
