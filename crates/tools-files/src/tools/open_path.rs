use std::path::{Path, PathBuf};

use jipsa_index::Error;
use jipsa_messages::{Message, Problem, message};
use jipsa_platform::files::is_package;
use jipsa_platform::paths::canonical;
use jipsa_toolbox::{Call, Done, Effect, Thing, Tool, given, handle};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::paths::spell;
use crate::{Files, problem};

/// Documents, images and media, whose programs show them and run nothing. Left out on purpose are
/// the types that exist to carry macros or scripts, such as `docm`, `html` and `svg`.
const HARMLESS: &str = "\
    cell csv doc docx eml epub hwp hwpx key log markdown md numbers odp ods odt pages pdf pps ppsx \
    ppt pptx rtf show tsv txt xls xlsx \
    avif bmp gif heic heif jpeg jpg png tif tiff webp \
    aac aiff flac m4a mp3 ogg opus wav wma \
    avi m4v mkv mov mp4 mpeg mpg webm wmv";

/// Opens a file in its default program, or `with` another. `reveal` shows it in its folder.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct OpenPath {
    /// A file or folder.
    #[schemars(length(min = 1, max = 4096))]
    path: String,
    /// Show it in the file manager instead of opening it.
    reveal: Option<bool>,
    /// The name of an installed program.
    #[schemars(length(max = 200))]
    with: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Opened {
    #[schemars(transform = handle)]
    path: String,
}

impl Tool for OpenPath {
    const NAME: &'static str = "open_path";
    const EFFECTS: &[Effect] = &[Effect::Action];
    type Host = Files;
    type Output = Opened;

    fn caution(&self, files: &Files) -> Option<Message> {
        let target = self.target(files).ok()?;
        let could_run = self.reveal != Some(true) && !is_harmless(&target);
        could_run.then(|| message!("why_could_run", path = spell(target)))
    }

    fn run(self, files: &Files, call: &Call) -> Result<Done<Opened>, Problem> {
        let target = self.target(files)?;
        let name = spell(target.file_name().unwrap_or(target.as_ref()));
        let text = if self.reveal == Some(true) {
            files.desk.reveal(&target)?;
            message!("revealed", name = name)
        } else {
            files.desk.open(&target, given(&self.with))?;
            message!("opened", name = name)
        };
        let path = spell(target);
        Ok(call.done(Opened { path: path.clone() }, &text).about(Thing::File { path }))
    }
}

impl OpenPath {
    /// With links resolved, since `report.pdf` may be a link to a program.
    fn target(&self, files: &Files) -> Result<PathBuf, Problem> {
        let path = files.locate(&self.path)?;
        canonical(&path).map_err(|cause| problem(Error::Io { path, cause }))
    }
}

fn is_harmless(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_listed = HARMLESS.split(' ').any(|own| extension.eq_ignore_ascii_case(own));
    if path.is_dir() { !is_package(path) } else { path.is_file() && is_listed }
}
