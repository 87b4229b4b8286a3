use std::thread::sleep;
use std::time::{Duration, Instant};

use jipsa_messages::{Lang, Message, Problem, message, problem};
use jipsa_platform::desktop::{Error, Presence, Program};
use jipsa_toolbox::{Call, Done, Effect, Tool, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalog::{Lookup, listing};
use crate::{Host, desktop_problem};

/// How long a program gets to close before it is reported as still there.
const CLOSE_PATIENCE: Duration = Duration::from_secs(3);
const CLOSE_POLL: Duration = Duration::from_millis(40);

/// Starts an installed program by its Korean or English name.
///
/// The name is never run as a command. If no program has it, the error lists near names.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Launch {
    /// Such as "Notepad", "메모장" or "카톡".
    #[schemars(length(min = 1, max = 200))]
    program_name: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Launched {
    /// The installed name of the program.
    #[schemars(transform = handle)]
    program: String,
}

impl Tool for Launch {
    const NAME: &'static str = "launch_program";
    const EFFECT: Effect = Effect::Action;
    type Host = Host;
    type Output = Launched;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Launched>, Problem> {
        let catalog = host.catalog();
        let program = catalog.likeliest(&self.program_name)?;
        let launch = || host.desktop.launch(program, None).map_err(desktop_problem);
        host.bursts.admit(&program.name, launch)?;
        let text = message!("opened", name = name_in(call.lang, program));
        call.done(Launched { program: program.name.clone() }, &text)
    }
}

/// Closes a running program, which may ask to save first. `force` kills it: only when told to.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Close {
    #[schemars(length(min = 1, max = 200))]
    program_name: String,
    /// End it at once, losing unsaved work.
    force: Option<bool>,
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

#[derive(Clone, Copy, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum State {
    Closed,
    Tray,
    Waiting,
}

impl Tool for Close {
    const NAME: &'static str = "close_program";
    const EFFECT: Effect = Effect::Action;
    const DESTRUCTIVE: bool = true;
    type Host = Host;
    type Output = Closed;

    fn caution(&self, _: &Host) -> Option<Message> {
        (self.force == Some(true)).then(|| message!("why_force_close"))
    }

    fn run(self, host: &Host, call: &Call) -> Result<Done<Closed>, Problem> {
        let catalog = host.catalog();
        let candidates = match catalog.lookup(&self.program_name) {
            Lookup::One(program) => vec![program],
            Lookup::Several(programs) => programs,
            Lookup::Unknown => return Err(catalog.not_found(&self.program_name)),
        };
        let (program, before) = match running(host, &candidates)?.as_slice() {
            [] => return Err(problem!("not_running", name = name_in(call.lang, candidates[0]))),
            [only] => *only,
            several => {
                let several: Vec<_> = several.iter().map(|(program, _)| *program).collect();
                return Err(problem!("several_running", programs = listing(&several)));
            }
        };
        let asked = match self.force {
            Some(true) => host.desktop.kill(program),
            _ => host.desktop.ask_to_close(program),
        };
        if let Err(Error::NoWindow) = asked {
            let left = Closed { program: program.name.clone(), state: State::Tray };
            return call.done(left, &message!("no_window"));
        }
        asked.map_err(desktop_problem)?;

        let name = name_in(call.lang, program);
        let (state, text) = match (before, await_exit(host, program, call)?) {
            (_, Presence::Absent) => (State::Closed, message!("closed", name = name)),
            (Presence::Windowed, Presence::Background) => {
                (State::Tray, message!("closed_to_tray", name = name))
            }
            _ => (State::Waiting, message!("close_waiting", name = name)),
        };
        host.bursts.forget(&program.name)?;
        call.done(Closed { program: program.name.clone(), state }, &text)
    }
}

fn await_exit(host: &Host, program: &Program, call: &Call) -> Result<Presence, Problem> {
    let deadline = Instant::now() + CLOSE_PATIENCE;
    loop {
        sleep(CLOSE_POLL);
        match running(host, &[program])?.first() {
            None => return Ok(Presence::Absent),
            Some(&(_, presence)) if Instant::now() > deadline || call.cancel.is_cancelled() => {
                return Ok(presence);
            }
            Some(_) => {}
        }
    }
}

/// Lists installed programs: those like `query`, or those `running` now.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct List {
    /// A name, a part of one, or a kind such as "browser".
    #[schemars(length(max = 200))]
    query: Option<String>,
    /// Only those that are running, or only those that are not.
    running: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Listed {
    programs: Vec<Installed>,
}

#[derive(Serialize, JsonSchema)]
struct Installed {
    #[schemars(transform = handle)]
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    korean_name: Option<String>,
    running: bool,
}

impl Tool for List {
    const NAME: &'static str = "list_programs";
    const EFFECT: Effect = Effect::Read;
    type Host = Host;
    type Output = Listed;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Listed>, Problem> {
        let catalog = host.catalog();
        let mut programs = match self.query.as_deref().filter(|query| !query.trim().is_empty()) {
            None => catalog.programs().iter().collect(),
            Some(query) => match catalog.lookup(query) {
                Lookup::One(program) => vec![program],
                Lookup::Several(programs) => programs,
                Lookup::Unknown => catalog.near(query),
            },
        };
        let running = running(host, &programs)?;
        let is_running =
            |program: &Program| running.iter().any(|(other, _)| other.id == program.id);
        programs.retain(|program| self.running.is_none_or(|wanted| wanted == is_running(program)));

        let names: Vec<_> = programs.iter().map(|program| name_in(call.lang, program)).collect();
        let text = message!("programs_listed", count = names.len(), names = names.join(", "));
        let describe = |program: &Program| Installed {
            name: program.name.clone(),
            korean_name: program.korean_name.clone(),
            running: is_running(program),
        };
        call.done(Listed { programs: programs.into_iter().map(describe).collect() }, &text)
    }
}

/// Those of `programs` that run, and how.
fn running<'a>(
    host: &Host,
    programs: &[&'a Program],
) -> Result<Vec<(&'a Program, Presence)>, Problem> {
    let presences = host.desktop.presence(programs).map_err(desktop_problem)?;
    let pairs = programs.iter().copied().zip(presences);
    Ok(pairs.filter(|(_, presence)| *presence != Presence::Absent).collect())
}

fn name_in(lang: Lang, program: &Program) -> &str {
    program.korean_name.as_deref().filter(|_| lang == Lang::Ko).unwrap_or(&program.name)
}
