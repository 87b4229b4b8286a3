use std::path::{Path, PathBuf};

use jipsa_index::{Error, NameHit, Quality};
use jipsa_language::Slots;
use jipsa_messages::{Message, Problem, message};
use jipsa_platform::files::is_package;
use jipsa_platform::paths::canonical;
use jipsa_toolbox::{
    Call, Calls, Context, Done, Effect, Intent, Miss, Planned, Thing, Tool, given, handle,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::paths::spell;
use crate::sentences::{Description, Words, earlier_file, stem};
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
#[derive(Deserialize, Serialize, JsonSchema)]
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
    const INTENTS: &[Intent<Files>] = &[("open_hit", open_hit), ("open_file", open_file)];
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

fn open_hit(slots: &Slots<'_>, files: &Files, context: &Context<'_>) -> Calls {
    opening(earlier_file(slots, context)?, slots, files)
}

/// Opens the one file that a description leaves no doubt about, or else lists what it might mean.
fn open_file(slots: &Slots<'_>, files: &Files, context: &Context<'_>) -> Calls {
    if let Some(path) = slots.get("file").filter(|path| files.is_file(path)) {
        return opening(path.to_owned(), slots, files);
    }
    let wanted = Description::of(slots, files, context)?;
    let asking_which = |list: Planned| Ok(vec![Planned { asks_which: true, ..list }]);
    for lookup in wanted.lookups() {
        let name = lookup.name.as_deref().unwrap_or_default();
        if wanted.is_program_kind(name) {
            continue;
        }
        let mut hits = files.hits(&lookup);
        hits.retain(|hit| hit.quality != Some(Quality::Fuzzy));
        if hits.iter().any(|hit| !hit.is_away) {
            hits.retain(|hit| !hit.is_away);
        }
        let (hits, others): (Vec<_>, Vec<_>) =
            hits.into_iter().partition(|hit| wanted.could_be(hit, name));
        // 계획서_최종 may have a successor in 계획서_최종_진짜.
        let has_variant =
            |own: &NameHit| others.iter().any(|other| other.name.starts_with(stem(own)));
        let has_words = |hit: &&NameHit| Words::of(&hit.name).cover(&Words::wanted(hit, name));
        let exact: Vec<_> = hits.iter().filter(|hit| hit.quality == Some(Quality::Exact)).collect();
        let file = match (hits.as_slice(), exact.as_slice()) {
            // One 견적서_한빛 may be about something else, but several are a kind of file.
            ([], _) if others.iter().filter(has_words).count() <= 1 => continue,
            ([first, ..], _) if lookup.sort.is_some() => first,
            (_, [only]) => only,
            ([only], _) if wanted.is_specific() && !has_variant(only) => only,
            _ => return asking_which(lookup.into()),
        };
        return opening(spell(&file.path), slots, files);
    }
    if wanted.is_bare() && !wanted.is_owned() {
        return Err(Miss::Unsure);
    }
    asking_which(wanted.list()?)
}

fn opening(path: String, slots: &Slots<'_>, files: &Files) -> Calls {
    let with = slots.get("program").map(|name| files.desk.program(name)).transpose();
    let reveal = slots.has("reveal").then_some(true);
    Ok(vec![OpenPath { path, reveal, with: with.map_err(Miss::Absent)? }.into()])
}

fn is_harmless(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let is_listed = HARMLESS.split(' ').any(|own| extension.eq_ignore_ascii_case(own));
    if path.is_dir() { !is_package(path) } else { path.is_file() && is_listed }
}
