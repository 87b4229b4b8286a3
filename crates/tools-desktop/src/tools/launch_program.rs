use jipsa_messages::{Problem, message};
use jipsa_toolbox::{Call, Done, Effect, Thing, Tool, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Host;
use crate::catalog::name_in;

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
    const EFFECTS: &[Effect] = &[Effect::Action];
    type Host = Host;
    type Output = Launched;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Launched>, Problem> {
        let catalog = host.catalog();
        let program = catalog.likeliest(&self.program_name)?;
        let name = name_in(call.lang, program);
        host.launch(program, name)?;
        let text = message!("opened", name = name);
        let name = program.name.clone();
        let window = Thing::Program { name: name.clone(), is_open: true, is_own_window: true };
        Ok(call.done(Launched { program: name }, &text).about(window))
    }
}
