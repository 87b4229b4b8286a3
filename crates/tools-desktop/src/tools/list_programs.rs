use jipsa_locales::Lang;
use jipsa_messages::{Problem, message};
use jipsa_platform::desktop::Program;
use jipsa_toolbox::{Call, Done, Effect, Intent, Item, Part, Tool, View, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Host;
use crate::catalog::{Lookup, name_in};

/// Lists installed programs: those like `query`, or those `running` now.
#[derive(Deserialize, Serialize, JsonSchema)]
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
    const EFFECTS: &[Effect] = &[Effect::Read];
    const INTENTS: &[Intent<Host>] = &[("list_programs", |slots, _, _| {
        Ok(vec![Self { query: None, running: slots.has("running").then_some(true) }.into()])
    })];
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
        let running = host.running(&programs)?;
        let is_running =
            |program: &Program| running.iter().any(|(other, _)| other.id == program.id);
        programs.retain(|program| self.running.is_none_or(|wanted| wanted == is_running(program)));

        let names: Vec<_> = programs.iter().map(|program| name_in(call.lang, program)).collect();
        let text = message!("programs_listed", count = names.len(), names = names.join(", "));
        let describe = |program: &Program| Installed {
            name: program.name.clone(),
            korean_name: program.translated_names.get(&Lang::Ko).cloned(),
            running: is_running(program),
        };
        let item = |name: &str| Item { title: name.to_owned(), ..Item::default() };
        let view = View::List { items: names.into_iter().map(item).collect() };
        let listed = Listed { programs: programs.into_iter().map(describe).collect() };
        Ok(Done::new(listed, [Part::new(text.render(call.lang), view)]))
    }
}
