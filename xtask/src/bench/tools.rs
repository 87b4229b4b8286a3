use std::path::Path;

use anyhow::Result;
use clap::Args;
use jipsa_testkit::{Sandbox, crowd};

#[derive(Args)]
pub(super) struct Tools {
    /// Use the requests that are meant for tuning, and list the misses.
    #[arg(long)]
    tuning: bool,
}

impl Tools {
    pub(super) fn run(self, jipsa: &Path) -> Result<()> {
        let mut user = Sandbox::new(jipsa);
        crowd::serve(&user);
        self.measure("By words", &mut user);
        crowd::add_meaning(&mut user);
        self.measure("By words and meaning", &mut user);
        Ok(())
    }

    fn measure(&self, label: &str, user: &mut Sandbox) {
        let offered =
            crowd::offered(user, if self.tuning { crowd::TUNING } else { crowd::HELD_OUT });
        println!("{label}: {offered}");
        let misses = offered.rows.iter().filter(|(_, shown)| self.tuning && !shown);
        misses.for_each(|(line, _)| println!("  {line}"));
    }
}
