use clap::Args;
use clap_complete::Shell;
use jipsa_messages::Lang;

use crate::cli::described;
use crate::output::{Exit, print};

#[derive(Args)]
pub(crate) struct Completions {
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Exit {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut described(Lang::En), "jipsa", &mut script);
        print(&String::from_utf8_lossy(&script));
        Exit::Done
    }
}
