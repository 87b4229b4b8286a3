use jipsa_language::Slots;
use jipsa_messages::{Problem, message};
use jipsa_platform::files::is_package;
use jipsa_toolbox::{
    Call, Calls, Context, Done, Effect, Intent, Miss, Planned, Thing, Tool, handle,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Host;

/// Opens a folder in the file manager: Downloads, Desktop and the like, another by name, or a path.
#[derive(Deserialize, Serialize, JsonSchema)]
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
    const INTENTS: &[Intent<Host>] = &[("known_folder", known_folder), ("folder", folder)];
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

fn known_folder(slots: &Slots<'_>, host: &Host, _: &Context<'_>) -> Calls {
    Ok(vec![slots.get("folder").and_then(|name| beyond_doubt(name, host)).ok_or(Miss::Unsure)?])
}

fn folder(slots: &Slots<'_>, host: &Host, context: &Context<'_>) -> Calls {
    let name = context.topic(slots, "folder")?;
    host.folder(name).map_err(Miss::Absent)?;
    Ok(vec![OpenFolder { folder_name: name.to_owned() }.into()])
}

/// Without the word "folder", only the system's own folders and paths are beyond doubt.
pub(super) fn beyond_doubt(name: &str, host: &Host) -> Option<Planned> {
    let is_anchored = name.starts_with('~') || std::path::Path::new(name).is_absolute();
    let is_folder = is_anchored && host.folder(name).is_ok() || Host::is_known_folder(name);
    is_folder.then(|| OpenFolder { folder_name: name.to_owned() }.into())
}
