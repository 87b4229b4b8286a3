use std::path::PathBuf;

use jiff::tz::TimeZone;
use jipsa_messages::{Problem, message, problem};
use jipsa_platform::desktop::KnownFolder;
use jipsa_store::file;
use jipsa_toolbox::{Call, Done, Effect, Intent, Part, Picture, Thing, Tool, View, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Host, desktop_problem};

const STEM: &str = "screenshot-%Y%m%d-%H%M%S";

/// Saves a picture of the whole screen in the user's screenshots or pictures folder.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct TakeScreenshot {}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Screenshot {
    /// A new PNG file.
    #[schemars(transform = handle)]
    path: String,
}

impl Tool for TakeScreenshot {
    const NAME: &'static str = "take_screenshot";
    const EFFECTS: &[Effect] = &[Effect::PrivateRead, Effect::Action];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Host>] = &[("screenshot", |_, _, _| Ok(vec![Self {}.into()]))];
    type Host = Host;
    type Output = Screenshot;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Screenshot>, Problem> {
        let folder =
            host.screenshots_folder().ok_or(problem!(NotFound: "folder_not_found", name = "~"))?;
        let png = host.desktop.screenshot().map_err(desktop_problem)?;
        let stem = call.now.to_zoned_datetime(TimeZone::system()).strftime(STEM).to_string();
        let path = file::create_numbered(&folder, &stem, "png", &png)?.display().to_string();

        let pictures = vec![Picture { path: path.clone(), ..Picture::default() }];
        let text = message!("screenshot_saved", path = path).render(call.lang);
        let part = Part::new(text, View::Pictures { pictures });
        Ok(Done::new(Screenshot { path: path.clone() }, [part]).about(Thing::File { path }))
    }
}

impl Host {
    /// Where screenshots go. It may not have been made yet.
    pub(crate) fn screenshots_folder(&self) -> Option<PathBuf> {
        let pictures = || self.desktop.folder(KnownFolder::Pictures);
        let new = || Some(self.desktop.folder(KnownFolder::Home)?.join("Pictures"));
        self.desktop.screenshots_folder().or_else(pictures).or_else(new)
    }
}
