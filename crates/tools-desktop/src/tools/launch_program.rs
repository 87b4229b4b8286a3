use jipsa_language::Slots;
use jipsa_messages::{Problem, message, problem};
use jipsa_toolbox::{
    Call, Calls, Context, Done, Effect, Intent, Miss, Planned, Thing, Tool, handle,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{open_folder, open_url};
use crate::Host;
use crate::catalog::{Lookup, name_in};

/// Starts an installed program by its Korean or English name.
///
/// The name is never run as a command. If no program has it, the error lists near names.
#[derive(Deserialize, Serialize, JsonSchema)]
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
    const EFFECTS: &[Effect] = &[Effect::Action];
    const INTENTS: &[Intent<Host>] =
        &[("open", open), ("start", start), ("bare_name", bare_name), ("reopen", reopen)];
    type Host = Host;
    type Output = Launched;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Launched>, Problem> {
        let catalog = host.catalog();
        let program = catalog.likeliest(&self.program_name)?;
        let name = name_in(call.lang, program);
        host.launch(program, name)?;
        let text = message!("opened", name = name);
        let launched = Launched { program: program.name.clone() };
        Ok(call.done(launched, &text).about(window(&program.name)))
    }
}

fn open(slots: &Slots<'_>, host: &Host, context: &Context<'_>) -> Calls {
    let open = |name| {
        program_or_site(name, host, context)
            .or_else(|miss| open_folder::beyond_doubt(name, host).ok_or(miss))
    };
    slots.all("thing").map(open).collect()
}

fn start(slots: &Slots<'_>, host: &Host, context: &Context<'_>) -> Calls {
    slots.all("thing").map(|name| program_or_site(name, host, context)).collect()
}

/// A program's or a folder's name by itself, unless it may go on from the turn before: as the
/// answer to "which one?", or as "and Slack" after "close Chrome".
fn bare_name(slots: &Slots<'_>, host: &Host, context: &Context<'_>) -> Calls {
    let name = context.topic(slots, "thing")?;
    let goes_on = context.seen.last().is_some_and(|turn| {
        turn.reply.iter().any(|part| part.text.ends_with('?'))
            || context.sentence.starts_with("going-on")
    });
    if goes_on || context.question.is_some() {
        return Err(Miss::Unsure);
    }
    let call = match context.memo.get_or_make(|| host.catalog()).lookup(name) {
        Lookup::One(program) => Some(launch(&program.name)),
        Lookup::Several(programs) => Some(launch(&programs[0].name)),
        Lookup::Unknown => open_folder::beyond_doubt(name, host),
    };
    Ok(vec![call.ok_or(Miss::Unsure)?])
}

fn reopen(_: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    match context.it() {
        Some(Thing::Program { name, is_open: false, .. }) => Ok(vec![launch(name)]),
        _ => Err(Miss::Unclear(problem!("it_unclear"))),
    }
}

/// An installed program wins over the site of the same name.
fn program_or_site(name: &str, host: &Host, context: &Context<'_>) -> Result<Planned, Miss> {
    match host.programs_called(name, context) {
        Ok(programs) => Ok(launch(&programs[0])),
        Err(miss) => open_url::site_called(name).ok_or(miss),
    }
}

pub(super) fn launch(name: &str) -> Planned {
    Planned { about: Some(window(name)), ..Launch { program_name: name.to_owned() }.into() }
}

fn window(program: &str) -> Thing {
    Thing::Program { name: program.to_owned(), is_open: true, is_own_window: true }
}
