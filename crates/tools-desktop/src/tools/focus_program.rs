use jipsa_language::Slots;
use jipsa_messages::{Problem, message, problem};
use jipsa_toolbox::{
    Call, Calls, Context, Done, Effect, Intent, Miss, Planned, Thing, Tool, handle,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalog::name_in;
use crate::{Host, desktop_problem};

/// Switches to a program: brings its window to the front, or starts it if it has none.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Focus {
    #[schemars(length(min = 1, max = 200))]
    program_name: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Focused {
    /// The installed name of the program.
    #[schemars(transform = handle)]
    program: String,
    /// It had no window to raise, and so was opened.
    started: bool,
}

impl Tool for Focus {
    const NAME: &'static str = "focus_program";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const INTENTS: &[Intent<Host>] = &[("focus", focus), ("focus_it", focus_it)];
    type Host = Host;
    type Output = Focused;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Focused>, Problem> {
        let catalog = host.catalog();
        let candidates = catalog.candidates(&self.program_name)?;
        candidates.iter().try_for_each(|program| call.wait(host.starts.over(&program.name)))?;
        let running = host.running(&candidates)?;
        // Of several browsers, the one that is on the screen is meant.
        let likeliest = running.into_iter().min_by_key(|(_, instance)| instance.windows.is_empty());
        let (program, instance) = likeliest.unwrap_or_else(|| (candidates[0], Default::default()));
        let (name, started) = (name_in(call.lang, program), instance.windows.is_empty());

        let text = if started {
            // A program in the tray shows its window when it is started again.
            host.launch(program, name)?;
            match instance.is_empty() || host.desktop.lists_windows() {
                true => message!("opened", name = name),
                false => message!("focus_opened_again", name = name),
            }
        } else if host.desktop.raise(program, &instance).map_err(desktop_problem)? {
            message!("focused", name = name)
        } else {
            return Err(problem!(Rejected: "focus_refused", name = name));
        };
        let about = window(&program.name, started);
        Ok(call.done(Focused { program: program.name.clone(), started }, &text).about(about))
    }
}

/// "Switch to" takes much besides programs, so only a near name is worth a mention.
fn focus(slots: &Slots<'_>, host: &Host, context: &Context<'_>) -> Calls {
    let name = slots.get("program").ok_or(Miss::Unsure)?;
    // "Go to Music" is the folder, also where a program has that name.
    if slots.has("vaguely") && Host::is_known_folder(name) {
        return Err(Miss::Unsure);
    }
    match host.programs_called(name, context).as_deref() {
        Ok([only]) => Ok(vec![focusing(only)]),
        // Only the call can see which of them runs.
        Ok(_) => Ok(vec![focusing(name)]),
        Err(Miss::Absent(_)) => Err(Miss::Unsure),
        Err(_) if slots.has("vaguely") => Err(Miss::Unsure),
        Err(miss) => Err(miss.clone()),
    }
}

fn focus_it(_: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    match context.it() {
        Some(Thing::Program { name, .. }) => Ok(vec![focusing(name)]),
        _ => Err(Miss::Unclear(problem!("it_unclear"))),
    }
}

fn focusing(name: &str) -> Planned {
    Planned { about: Some(window(name, false)), ..Focus { program_name: name.to_owned() }.into() }
}

fn window(program: &str, is_own_window: bool) -> Thing {
    Thing::Program { name: program.to_owned(), is_open: true, is_own_window }
}
