use jipsa_messages::{Lang, Problem, message};
use jipsa_platform::desktop::{Instance, Program};
use jipsa_toolbox::{Call, Done, Effect, Tool, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::catalog::Lookup;
use crate::{Host, desktop_problem};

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
        let name = name_in(call.lang, program);
        host.launch(program, name)?;
        let text = message!("opened", name = name);
        call.done(Launched { program: program.name.clone() }, &text)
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

/// Those of `programs` that run, and what runs of each.
pub(crate) fn running<'a>(
    host: &Host,
    programs: &[&'a Program],
) -> Result<Vec<(&'a Program, Instance)>, Problem> {
    let instances = host.desktop.instances(programs).map_err(desktop_problem)?;
    let pairs = programs.iter().copied().zip(instances);
    Ok(pairs.filter(|(_, instance)| !instance.is_empty()).collect())
}

pub(crate) fn name_in(lang: Lang, program: &Program) -> &str {
    program.korean_name.as_deref().filter(|_| lang == Lang::Ko).unwrap_or(&program.name)
}
