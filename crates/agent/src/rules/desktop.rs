//! What the desktop intents of the grammar mean.

use jipsa_messages::{problem, without_object_particle};
use jipsa_toolbox::Thing;
use serde_json::{Value, json};

use super::matcher::{Command, Matcher};
use super::{Call, Context, GRAMMAR, Miss, free_text, numbers, sites};

const LAUNCH: &str = "launch_program";
const CLOSE: &str = "close_program";
const ONLY_OPENED: &str = "only_opened";

pub(super) fn calls(command: &Command<'_>, context: &Context<'_>) -> Result<Vec<Call>, Miss> {
    let slot = |name| command.slot(name).ok_or(Miss::Unsure);
    let call = match command.rule.intent.as_slice() {
        ["open"] => {
            let open = |name| {
                start(name, context).or_else(|miss| known_folder(name, context).or(Err(miss)))
            };
            return command.slots("thing").map(open).collect();
        }
        ["start"] => return command.slots("thing").map(|name| start(name, context)).collect(),
        ["close", how @ ..] => {
            let close = |name| Ok(close(&running_name(name, context)?, how));
            return command.slots("program").map(close).collect();
        }
        ["close_it", how @ ..] => {
            let (program, is_opened) = it(context, &[LAUNCH, CLOSE])?;
            let (tool, mut args) = close(&program, how);
            if is_opened {
                args[ONLY_OPENED] = true.into();
            }
            (tool, args)
        }
        ["reopen"] => launch(&it(context, &[CLOSE])?.0),
        ["site"] => open_url(sites::address(slot("site")?))?,
        ["search_site"] => {
            let query = without_object_particle(free_text(command, "query")?);
            open_url(sites::search(slot("site")?, query))?
        }
        ["known_folder"] => known_folder(slot("folder")?, context)?,
        ["folder"] => {
            let name = free_text(command, "folder")?;
            context.world.folder(name).map_err(Miss::Absent)?;
            open_folder(name)
        }
        ["list_programs"] => ("list_programs", json!({})),
        ["list_programs", "running"] => ("list_programs", json!({"running": true})),
        ["media", action, level @ ..] => {
            match level.first().copied().or(command.slot("level")).and_then(numbers::level) {
                Some(level) => ("control_media", json!({"action": action, "level": level})),
                None => ("control_media", json!({"action": action})),
            }
        }
        _ => return Err(Miss::Unsure),
    };
    Ok(vec![call])
}

/// An installed program wins over the site of the same name.
fn start(name: &str, context: &Context<'_>) -> Result<Call, Miss> {
    match installed(name, context) {
        Ok(programs) => programs.first().map(|program| launch(program)).ok_or(Miss::Unsure),
        Err(miss) => open_url(sites::address(name)).or(Err(miss)),
    }
}

/// Where a name fits several programs, the tool can see which of them runs.
fn running_name(name: &str, context: &Context<'_>) -> Result<String, Miss> {
    match installed(name, context)?.as_slice() {
        [only] => Ok(only.clone()),
        _ => Ok(name.to_owned()),
    }
}

/// The program that "it" means: the one thing that was last acted on, if one of `tools` did that.
/// It comes with whether "it" is just the window that Jipsa opened.
fn it(context: &Context<'_>, tools: &[&str]) -> Result<(String, bool), Miss> {
    let unclear = || Miss::Absent(problem!("it_unclear"));
    let program = |tool: &str, name: &Value, only_opened: Option<&Value>| {
        let name = name.as_str().filter(|_| tools.contains(&tool)).ok_or_else(unclear)?;
        Ok((name.to_owned(), tool == LAUNCH || only_opened.is_some_and(|only| only == true)))
    };
    let said = context.calls.iter().filter(|(_, args)| is_about_a_thing(args.get("action")));
    let said: Vec<_> = said.collect();
    match said.as_slice() {
        [(tool, args)] => return program(tool, &args["program_name"], args.get(ONLY_OPENED)),
        [] => {}
        _ => return Err(unclear()),
    }
    for turn in context.turns.iter().rev() {
        let things: Vec<_> = turn.things.iter().filter(|it| **it != Some(&Thing::Sound)).collect();
        match things.as_slice() {
            [] if !turn.things.is_empty() => {}
            [Some(Thing::Program { name, is_open, is_own_window })]
                if !is_open || tools.contains(&LAUNCH) =>
            {
                return Ok((name.clone(), *is_own_window));
            }
            _ => break,
        }
    }
    Err(unclear())
}

/// Changing the volume doesn't change what "it" is. After skipping a song, "it" may be the music.
fn is_about_a_thing(action: Option<&Value>) -> bool {
    let action = action.and_then(Value::as_str).unwrap_or_default();
    !action.contains("volume") && !action.contains("mute")
}

/// "It" is no program's name, so its absence is not worth a mention.
fn installed(name: &str, context: &Context<'_>) -> Result<Vec<String>, Miss> {
    if Matcher::new(&GRAMMAR, name).is("pronoun") {
        return Err(Miss::Unsure);
    }
    context.world.programs(name).map_err(Miss::Absent)
}

fn launch(program: &str) -> Call {
    (LAUNCH, json!({"program_name": program}))
}

fn close(program: &str, how: &[&str]) -> Call {
    match how {
        ["force"] => (CLOSE, json!({"program_name": program, "force": true})),
        _ => (CLOSE, json!({"program_name": program})),
    }
}

fn open_url(address: Option<String>) -> Result<Call, Miss> {
    address.map(|url| ("open_url", json!({"url": url}))).ok_or(Miss::Unsure)
}

/// Without the word "folder", only the system's own folders and paths are beyond doubt.
fn known_folder(name: &str, context: &Context<'_>) -> Result<Call, Miss> {
    let is_anchored = name.starts_with('~') || std::path::Path::new(name).is_absolute();
    let is_path = is_anchored && context.world.folder(name).is_ok();
    (is_path || context.world.is_known_folder(name)).then(|| open_folder(name)).ok_or(Miss::Unsure)
}

fn open_folder(name: &str) -> Call {
    ("open_folder", json!({"folder_name": name}))
}
