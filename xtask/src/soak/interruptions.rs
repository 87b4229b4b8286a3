//! Writes that are cut short. Afterwards each kind of data must be as it was before the write or
//! as it is after a whole one, and as after if Jipsa said that it was done.

use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::home::{Home, State};
use super::words;
use super::writes::{Outcome, WRITES, Write};
use crate::shell::{command, output, run};

/// The system calls that change files. Not every architecture has all of them.
const CALLS: &str = "write pwrite64 copy_file_range ftruncate fsync fdatasync mkdir mkdirat \
                     rename renameat renameat2 linkat unlink unlinkat";
const PAGE: u64 = 4096;
/// Set once this process has mounts of its own.
const IN_NAMESPACE: &str = "JIPSA_SOAK_NAMESPACE";

/// strace kills Jipsa as a thread of it is about to make its first such call, then its second...
pub(super) fn kills(jipsa: &Path) -> Result<()> {
    each_write(&Home::lived_in(jipsa)?, "Kills", |trial| {
        for call in words(CALLS) {
            for number in 1.. {
                trial.write.prepare(trial.home)?;
                let mut strace = trial.home.user.program("strace");
                strace.args(words("--daemonize --follow-forks --detach-on=execve -o /dev/null"));
                strace.arg(format!("--trace=?{call}"));
                strace.arg(format!("--inject=?{call}:signal=KILL:when={number}")).arg(jipsa);
                let outcome = trial.write.make(trial.home, strace)?;
                if outcome.status.code().is_some() {
                    ensure!(outcome.is_confirmed, "it fails under strace: {}", outcome.said);
                    break;
                }
                trial.judge(&outcome).with_context(|| format!("killed at {call} {number}"))?;
            }
        }
        Ok(())
    })
}

/// The disk is a small tmpfs with no page free, then with one...
pub(super) fn full_disk(jipsa: &Path) -> Result<()> {
    if env::var_os(IN_NAMESPACE).is_none() {
        let mut unshare = command("unshare");
        unshare.args(["--map-root-user", "--mount"]).arg(env::current_exe()?);
        return run(unshare
            .args(["soak", "full-disk", "--jipsa"])
            .arg(jipsa)
            .env(IN_NAMESPACE, "1"));
    }
    let home = Home::lived_in(jipsa)?;
    output(command("mount").args(words("-t tmpfs -o size=4m tmpfs")).arg(&home.disk))?;
    let verdict = each_write(&home, "Full disks", |trial| {
        for free in 0..200 {
            trial.write.prepare(&home)?;
            let ballast = home.disk.join("ballast");
            fill(&ballast, free)?;
            let outcome = trial.write.make(&home, home.user.command(&[]))?;
            fs::remove_file(ballast)?;
            ensure!(matches!(outcome.status.code(), Some(0 | 1)), "it crashed: {}", outcome.said);
            trial.judge(&outcome).with_context(|| format!("with {free} pages free"))?;
            if outcome.is_confirmed {
                return Ok(());
            }
        }
        anyhow::bail!("it never has room enough")
    });
    output(command("umount").arg("--lazy").arg(&home.disk)).and(verdict)
}

fn fill(ballast: &Path, pages_left: u64) -> Result<()> {
    let mut file = fs::File::create(ballast)?;
    let filled = io::copy(&mut io::repeat(0).take(8 << 20), &mut file);
    ensure!(filled.is_err_and(|it| it.kind() == ErrorKind::StorageFull), "the disk doesn't fill");
    Ok(file.set_len(file.metadata()?.len() - pages_left * PAGE)?)
}

struct Trial<'a> {
    home: &'a Home,
    write: &'a Write,
    before: State,
    after: State,
    judged: usize,
}

fn each_write(home: &Home, label: &str, cut: impl Fn(&mut Trial<'_>) -> Result<()>) -> Result<()> {
    println!("| Write | {label} | Verdict |\n|---|---|---|");
    let (mut total, mut failures) = (0, 0);
    for write in WRITES {
        let mut trial = Trial::of(home, write).context(write.name)?;
        let verdict = cut(&mut trial).map_err(|cause| format!("{cause:#}"));
        failures += usize::from(verdict.is_err() || trial.judged == 0);
        total += trial.judged;
        let verdict = verdict.err().unwrap_or("Nothing lost".into());
        println!("| {} | {} | {verdict} |", write.name, trial.judged);
    }
    println!("| All | {total} | |");
    ensure!(failures == 0, "{failures} kinds of write lose something");
    Ok(())
}

impl<'a> Trial<'a> {
    fn of(home: &'a Home, write: &'a Write) -> Result<Self> {
        write.prepare(home)?;
        let before = home.state()?;
        write.prepare(home)?;
        let mut trial = Self { home, write, after: State::new(), before, judged: 0 };
        trial.make_whole()?;
        trial.after = home.state()?;
        ensure!(trial.before != trial.after, "it changes nothing");
        Ok(trial)
    }

    fn make_whole(&self) -> Result<()> {
        let outcome = self.write.make(self.home, self.home.user.command(&[]))?;
        ensure!(outcome.is_confirmed, "it can't be done: {}", outcome.said);
        Ok(())
    }

    fn judge(&mut self, outcome: &Outcome) -> Result<()> {
        self.judged += 1;
        let state = self.home.state()?;
        for (kind, found) in &state {
            let is_undone = !outcome.is_confirmed && *found == self.before[kind];
            ensure!(is_undone || *found == self.after[kind], "{kind} became {found}");
        }
        // What was left behind must not stand in the way of a second try.
        if state == self.before { self.make_whole() } else { Ok(()) }
    }
}
