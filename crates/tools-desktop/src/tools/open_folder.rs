use jipsa_messages::{Problem, message};
use jipsa_platform::files::is_package;
use jipsa_toolbox::{Call, Done, Effect, Thing, Tool, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Host;

/// Opens a folder in the file manager: Downloads, Desktop and the like, another by name, or a path.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OpenFolder {
    /// In Korean or English, such as "다운로드", "Taxes 2026" or "~/work/reports".
    #[schemars(length(min = 1, max = 4096))]
    folder_name: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Opened {
    #[schemars(transform = handle)]
    path: String,
}

impl Tool for OpenFolder {
    const NAME: &'static str = "open_folder";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const OPEN_WORLD: bool = false;
    type Host = Host;
    type Output = Opened;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Opened>, Problem> {
        let folder = host.folder(&self.folder_name)?;
        let path = folder.display().to_string();
        match is_package(&folder) {
            true => host.reveal_file(&folder),
            false => host.open_file(&folder, None),
        }?;
        let text = message!("opened", name = path);
        Ok(call.done(Opened { path: path.clone() }, &text).about(Thing::Folder { path }))
    }
}
