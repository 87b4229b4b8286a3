//! Opening things, and watching whether they stay open.
//!
//! A tool answers as soon as it has started something, since most starts go well. One that fails a
//! moment later is found by [`Host::confirm`], which whoever shows the answer then awaits.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use jipsa_messages::{Problem, problem};
use jipsa_platform::desktop::{Desktop, Error, Instance, Program, Stage, Started};
use jipsa_toolbox::Thing;
use parking_lot::Mutex;
use tokio::sync::SetOnce;

use crate::{Host, desktop_problem};

/// What has neither failed nor shown a window by then is taken to be running.
const PATIENCE: Duration = Duration::from_millis(2500);
/// After this long, a program that was running already has only raised its window, or added a tab.
const HANDOVER: Duration = Duration::from_millis(800);
const POLL: Duration = Duration::from_millis(80);

/// The starts that are in doubt or have failed, by the program, path or address that was opened.
#[derive(Clone, Default)]
pub(crate) struct Starts(Arc<Mutex<HashMap<String, Verdict>>>);

type Verdict = Arc<SetOnce<Result<(), Problem>>>;

impl Host {
    /// Whether what a tool has opened stays open, if that is still in doubt.
    pub fn confirm(
        &self,
        opened: &Thing,
    ) -> Option<impl Future<Output = Result<(), Problem>> + use<>> {
        let target = match opened {
            Thing::Program { name, is_open: true, .. } => name,
            Thing::File { path } | Thing::Folder { path } => path,
            Thing::Address { url } => url,
            _ => return None,
        };
        let verdict = self.starts.0.lock().remove(target)?;
        Some(async move { verdict.wait().await.clone() })
    }

    /// Opens a path or an address with `start`.
    pub(crate) fn open(
        &self,
        target: &str,
        start: impl FnOnce() -> Result<Started, Problem>,
    ) -> Result<(), Problem> {
        let started = self.bursts.admit(target, start)?;
        self.starts.watch(target, target, started, |stage, _| stage != Stage::Starting)
    }

    /// Starts a program, and notes which windows that adds. `name` is what the user calls it.
    pub(crate) fn launch(&self, program: &Program, name: &str) -> Result<(), Problem> {
        let (desktop, openings) = (self.desktop.clone(), self.openings.clone());
        let before = instance(&*desktop, program);
        let start = || desktop.launch(program, None).map_err(desktop_problem);
        let started = self.bursts.admit(&program.name, start)?;
        let (watched, began) = (program.clone(), Instant::now());
        self.starts.watch(&program.name, name, started, move |stage, is_last_look| {
            let now = instance(&*desktop, &watched);
            let is_over = match stage {
                _ if is_last_look || !now.without(&before).windows.is_empty() => true,
                Stage::Starting => false,
                Stage::Shown => true,
                // The process that took over may be about to show the window.
                Stage::HandedOver => {
                    now.is_empty()
                        || !desktop.lists_windows()
                        || !before.is_empty() && began.elapsed() > HANDOVER
                }
            };
            if is_over {
                openings.note(&watched, &before, &now);
            }
            is_over
        })
    }
}

impl Starts {
    /// Waits until the start of `target` is over, however it went.
    pub(crate) async fn over(&self, target: &str) {
        let verdict = self.0.lock().get(target).cloned();
        if let Some(verdict) = verdict {
            verdict.wait().await;
        }
    }

    /// Looks at a start until it fails, or until `is_over`, which is told of the last look.
    fn watch(
        &self,
        target: &str,
        name: &str,
        mut started: Started,
        is_over: impl Fn(Stage, bool) -> bool + Send + 'static,
    ) -> Result<(), Problem> {
        self.0.lock().remove(target);
        let stage = started.stage().map_err(desktop_problem)?;
        if stage != Stage::Starting && is_over(stage, false) {
            return Ok(());
        }
        let (verdict, name, deadline) =
            (Verdict::default(), name.to_owned(), Instant::now() + PATIENCE);
        let (starts, target) = (self.clone(), target.to_owned());
        self.0.lock().insert(target.clone(), verdict.clone());
        thread::spawn(move || {
            let outcome = loop {
                thread::sleep(POLL);
                let is_last_look = Instant::now() > deadline;
                match started.stage() {
                    Err(error) => break Err(correction(&name, error)),
                    Ok(stage) if is_over(stage, is_last_look) || is_last_look => break Ok(()),
                    Ok(_) => {}
                }
            };
            if outcome.is_ok() {
                starts.0.lock().retain(|key, it| *key != target || !Arc::ptr_eq(it, &verdict));
            }
            verdict.set(outcome).ok();
        });
        Ok(())
    }
}

fn correction(name: &str, error: Error) -> Problem {
    match error {
        Error::NoHandler => problem!("start_found_no_handler", name = name),
        error => problem!("start_failed", name = name, cause = error),
    }
}

/// A program starts even where its processes can't be listed.
fn instance(desktop: &dyn Desktop, program: &Program) -> Instance {
    desktop.instances(&[program]).ok().and_then(|mut all| all.pop()).unwrap_or_default()
}
