use std::thread::sleep;
use std::time::{Duration, Instant};

use jipsa_language::Slots;
use jipsa_messages::{Lang, Message, Problem, message, problem};
use jipsa_platform::desktop::{Error, Instance, Program};
use jipsa_toolbox::{
    Call, Calls, Context, Done, Effect, Intent, Miss, Planned, Thing, Tool, handle,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::launch_program::launch;
use crate::catalog::{listing, name_in};
use crate::{Host, desktop_problem};

/// How long a program gets to close before it is reported as still there.
const PATIENCE: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(40);

/// Closes a running program, which may ask to save first. `only_opened`: just the window that
/// `launch_program` opened, for "close it". `force` kills it: only when told to.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Close {
    #[schemars(length(min = 1, max = 200))]
    program_name: String,
    /// End it at once, losing unsaved work.
    force: Option<bool>,
    /// Leave the program's other windows open.
    only_opened: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Closed {
    /// The installed name of the program.
    #[schemars(transform = handle)]
    program: String,
    /// `closed`: it is gone. `tray`: it runs on without a window. `waiting`: it is still there,
    /// perhaps asking about unsaved work.
    state: State,
}

#[derive(Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum State {
    Closed,
    Tray,
    Waiting,
}

impl Tool for Close {
    const NAME: &'static str = "close_program";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const DESTRUCTIVE: bool = true;
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Host>] =
        &[("close", close), ("close_it", close_it), ("restart_program", restart)];
    type Host = Host;
    type Output = Closed;

    fn caution(&self, host: &Host) -> Option<Message> {
        if self.force == Some(true) {
            return Some(message!("why_force_close"));
        } else if self.only_opened == Some(true) {
            return None;
        }
        // Whoever has just had one terminal opened may not think of the one that was there before.
        let catalog = host.catalog();
        let (program, now) =
            the_running(host, &catalog.candidates(&self.program_name).ok()?, Lang::En).ok()?;
        let count = host.openings.latest(program).older_windows(&now);
        (count > 0).then(|| message!("why_older_windows", name = program.name, count = count))
    }

    fn run(self, host: &Host, call: &Call) -> Result<Done<Closed>, Problem> {
        let catalog = host.catalog();
        let candidates = catalog.candidates(&self.program_name)?;
        candidates.iter().try_for_each(|program| call.wait(host.starts.over(&program.name)))?;
        let (program, whole) = the_running(host, &candidates, call.lang)?;
        let name = name_in(call.lang, program);
        let closed = |state, text| {
            let (name, is_own_window) = (program.name.clone(), self.only_opened == Some(true));
            let done = call.done(Closed { program: name.clone(), state }, &text);
            Ok(done.about(Thing::Program { name, is_open: false, is_own_window }))
        };

        let part = match self.only_opened {
            Some(true) => match host.openings.latest(program).part_of(&whole) {
                None => return Err(problem!(Refused: "opened_window_unclear", name = name)),
                Some(part) if part.is_empty() => {
                    return Err(problem!(Refused: "opened_window_gone", name = name));
                }
                Some(part) => part,
            },
            _ => whole.clone(),
        };
        let asked = match self.force {
            Some(true) if part.processes.is_empty() => {
                return Err(problem!(Refused: "window_shares_process", name = name));
            }
            Some(true) => host.desktop.kill(&part),
            _ => host.desktop.ask_to_close(&part),
        };
        if let Err(Error::NoWindow) = asked {
            return closed(State::Tray, message!("no_window"));
        }
        asked.map_err(desktop_problem)?;

        let state = await_end(host, program, &part, &whole.without(&part), call)?;
        host.bursts.forget(&program.name);
        match state {
            State::Closed => closed(state, message!("closed", name = name)),
            State::Tray => closed(state, message!("closed_to_tray", name = name)),
            State::Waiting => closed(state, message!("close_waiting", name = name)),
        }
    }
}

fn close(slots: &Slots<'_>, host: &Host, context: &Context<'_>) -> Calls {
    let close = |name| match host.programs_called(name, context)?.as_slice() {
        [only] => Ok(closing(only, false, slots)),
        // Only the call can see which of them runs.
        _ => Ok(closing(name, false, slots)),
    };
    slots.all("program").map(close).collect()
}

fn close_it(slots: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    let Some(Thing::Program { name, is_own_window, .. }) = context.it() else {
        return Err(Miss::Unclear(problem!("it_unclear")));
    };
    Ok(vec![closing(name, *is_own_window, slots)])
}

fn restart(slots: &Slots<'_>, host: &Host, context: &Context<'_>) -> Calls {
    // "Restart" takes much besides programs, so an unknown name is not worth a mention.
    match host.programs_called(slots.get("program").ok_or(Miss::Unsure)?, context).as_deref() {
        Ok([only]) => Ok(vec![closing(only, false, slots), launch(only)]),
        _ => Err(Miss::Unsure),
    }
}

fn closing(name: &str, is_own_window: bool, slots: &Slots<'_>) -> Planned {
    let [force, only_opened] = [slots.has("force"), is_own_window].map(|it| it.then_some(true));
    let about = Some(Thing::Program { name: name.to_owned(), is_open: false, is_own_window });
    Planned { about, ..Close { program_name: name.to_owned(), force, only_opened }.into() }
}

/// The one among `candidates` that runs.
fn the_running<'a>(
    host: &Host,
    candidates: &[&'a Program],
    lang: Lang,
) -> Result<(&'a Program, Instance), Problem> {
    match host.running(candidates)?.as_slice() {
        [] => Err(problem!("not_running", name = name_in(lang, candidates[0]))),
        [only] => Ok(only.clone()),
        several => {
            let several: Vec<_> = several.iter().map(|(program, _)| *program).collect();
            Err(problem!("several_running", programs = listing(&several)))
        }
    }
}

fn await_end(
    host: &Host,
    program: &Program,
    closing: &Instance,
    spared: &Instance,
    call: &Call,
) -> Result<State, Problem> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        sleep(POLL);
        let now = host.running(&[program])?.pop().map(|(_, now)| now).unwrap_or_default();
        let state = State::of(closing, &now.without(spared));
        if state == State::Closed || Instant::now() > deadline || call.cancel.is_cancelled() {
            return Ok(state);
        }
    }
}

impl State {
    fn of(closing: &Instance, left: &Instance) -> Self {
        // A helper that lingers, or a copy on another screen, is not what the user saw.
        let mut main = closing.processes.clone();
        if main.iter().any(|&pid| closing.has_window_of(pid)) {
            main.retain(|&pid| closing.has_window_of(pid));
        }
        // A question about unsaved work may be a new window.
        let is_shown = left.windows.iter().any(|window| closing.has_window_of(window.pid));
        match (is_shown, left.processes.iter().any(|pid| main.contains(pid))) {
            (false, false) => Self::Closed,
            (false, true) if !closing.windows.is_empty() => Self::Tray,
            _ => Self::Waiting,
        }
    }
}
