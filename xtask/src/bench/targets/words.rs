//! From no index to every file searchable by word.

use std::path::Path;

use anyhow::{Result, ensure};

use super::corpus::Corpus;
use super::figure::{Amount, Figure, Target};
use crate::bench::usage::{Cost, measure};
use crate::bench::user::{User, file_name};
use crate::shell::output;

/// No spelling dictionary, no log, and the usual priority in place of its lowest.
const RECOLL: &str = "noaspell = 1\nloglevel = 0\nidxniceprio = 0\nmonioniceclass = 2\n";

pub(super) fn run(jipsa: &Path) -> Result<()> {
    for copies in [1, 10] {
        let (folder, user) = (Corpus::scifact(copies)?.files(), User::new(jipsa));
        // Both find the files in memory.
        output(user.sandbox.program("grep").args(["-r", "file0$"]).arg(&folder))?;

        let (report, ours) = measure(|| user.index(&folder, &["--words-only"]))?;
        let settings = format!("topdirs = {}\n{RECOLL}", folder.display());
        user.sandbox.write(".recoll/recoll.conf", settings);
        let mut recoll = user.sandbox.program("recollindex");
        let (_, theirs) = measure(|| output(recoll.env_remove("XDG_RUNTIME_DIR")))?;

        let count: usize = serde_json::from_value(report["indexed"].clone())?;
        let (word, name) = (format!("file{}", count - 1), file_name(count - 1));
        ensure!(user.searcher(&[])?.ask(&word)?["hits"][0]["name"] == name, "Jipsa lacks {name}");
        let found = output(user.sandbox.program("recollq").args(["-b", &word]))?;
        ensure!(found.contains(&name), "Recoll lacks {name}");

        let judge = |what: &str, of: fn(&Cost) -> f64| {
            Figure::new(
                format!("{count} files searchable by word: {what}"),
                Amount(of(&ours), " s"),
            )
            .beside("Recoll", Amount(of(&theirs), " s"))
            .judge(Target::AtMostTimesPeer(0.25));
        };
        judge("clock", |cost| cost.clock.as_secs_f64());
        judge("processor time", |cost| cost.cpu_seconds);
    }
    Ok(())
}
