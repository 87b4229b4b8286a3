//! What the file intents of the grammar mean.

mod dates;
mod description;
mod earlier;
mod wording;

use jipsa_messages::{Cure, is_particle_after, problem, without_object_particle};
use serde::Deserialize;
use serde_json::{Value, json};

use self::description::Description;
pub(super) use self::earlier::is_choice;
use self::wording::Words;
use super::matcher::{Command, Matcher};
use super::{Call, Context, GRAMMAR, Miss, free_text};
use crate::plan::Plan;

const FIND: &str = "find_files";
const SEARCH: &str = "search_files";
const OPEN: &str = "open_path";

/// As much of a hit of either search as the rules look at.
#[derive(Deserialize)]
struct Hit {
    path: String,
    name: String,
    #[serde(rename = "match")]
    quality: Option<Quality>,
    named_as: Option<String>,
    #[serde(default)]
    away: bool,
}

impl Hit {
    /// The words that its name must have, to be what was asked for as `name`.
    fn wanted(&self, name: &str) -> Words {
        Words::of(self.named_as.as_deref().unwrap_or(name))
    }

    fn stem(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |(stem, _)| stem)
    }
}

#[derive(Deserialize, PartialEq, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum Quality {
    Exact,
    Contains,
    Equivalent,
    Fuzzy,
}

pub(super) fn is_question(intent: &str) -> bool {
    matches!(intent, FIND | SEARCH | "list_files" | "count_files" | "list_folders")
}

/// Whether a sentence that ends by opening a file got a list instead.
pub(super) fn is_doubtful(reading: &[Command<'_>], plan: &Plan) -> bool {
    reading.last().is_some_and(|command| command.rule.intent[0] == "open_file")
        && plan.steps.last().is_some_and(|step| step.tool != OPEN)
}

/// The file that a command asks for by name.
pub(crate) struct Sought {
    /// As the sentence has it.
    pub(crate) name: String,
    /// The same without its slips, if it seems to have mistyped a real file's name.
    pub(crate) meant: Option<String>,
}

pub(super) fn sought(command: &Command<'_>, context: &Context<'_>) -> Option<Sought> {
    let name = Description::of(command, context).ok()?.name()?;
    // Beside a query, a name only says where to look.
    command.slot("query").is_none().then(|| {
        let hits = look_up(&json!({"name": name}), context);
        let near = hits.first().filter(|best| best.quality == Some(Quality::Fuzzy));
        let meant = near.and_then(|hit| Words::of(hit.stem()).mend(&Words::of(name)));
        Sought { name: name.to_owned(), meant }
    })
}

/// `None` if the command is not about files.
pub(super) fn call(command: &Command<'_>, context: &Context<'_>) -> Option<Result<Call, Miss>> {
    let described = || Description::of(command, context);
    let opening = |path: &str| open(path, command, context);
    Some(match command.rule.intent[0] {
        "open_hit" => earlier::path(command, context).and_then(|path| opening(&path)),
        "open_file" => match command.slot("file") {
            Some(path) if context.world.is_file(path) => opening(path),
            _ => described().and_then(|file| match choose(&file, context)? {
                Choice::One(path) => opening(&path),
                Choice::Candidates(call) => Ok(call),
            }),
        },
        FIND => described().and_then(|file| find(&file, context)),
        "list_files" => described().and_then(|file| list(file, command, context)),
        "count_files" => described().and_then(count),
        SEARCH => search(command, context),
        "index_files" => index(command, context),
        "list_folders" => Ok(("list_folders", json!({}))),
        _ => return None,
    })
}

enum Choice {
    One(String),
    /// A call that lists what might have been meant.
    Candidates(Call),
}

/// The one file that a description leaves no doubt about.
fn choose(file: &Description<'_>, context: &Context<'_>) -> Result<Choice, Miss> {
    for args in file.lookups() {
        let mut hits = look_up(&args, context);
        let name = args["name"].as_str().unwrap_or_default();
        hits.retain(|hit| hit.quality != Some(Quality::Fuzzy));
        if hits.iter().any(|hit| !hit.away) {
            hits.retain(|hit| !hit.away);
        }
        let (hits, others): (Vec<_>, Vec<_>) =
            hits.into_iter().partition(|hit| file.could_be(hit, name));
        // 계획서_최종 may have a successor in 계획서_최종_진짜.
        let has_variant = |own: &Hit| others.iter().any(|other| other.name.starts_with(own.stem()));
        let has_words = |hit: &&Hit| Words::of(&hit.name).cover(&hit.wanted(name));
        let exact: Vec<_> = hits.iter().filter(|hit| hit.quality == Some(Quality::Exact)).collect();
        return Ok(match (hits.as_slice(), exact.as_slice()) {
            // One 견적서_한빛 may be about something else, but several are a kind of file.
            ([], _) if others.iter().filter(has_words).count() > 1 => {
                Choice::Candidates((FIND, args))
            }
            ([], _) => continue,
            ([first, ..], _) if args.get("sort").is_some() => Choice::One(first.path.clone()),
            (_, [only]) => Choice::One(only.path.clone()),
            ([only], _) if file.is_specific() && !has_variant(only) => {
                Choice::One(only.path.clone())
            }
            _ => Choice::Candidates((FIND, args)),
        });
    }
    if file.is_bare() && !file.is_owned() {
        return Err(Miss::Unsure);
    }
    find(file, context).map(Choice::Candidates)
}

/// By name; failing that, by name at any date; failing that, by what the files say.
fn find(file: &Description<'_>, context: &Context<'_>) -> Result<Call, Miss> {
    let is_found = |args: &Value| {
        let is_telling = |hit: &Hit| file.is_sure() || hit.quality != Some(Quality::Fuzzy);
        look_up(args, context).iter().any(is_telling)
    };
    if let Some(args) = file.lookups().chain(file.undated()).find(is_found) {
        return Ok((FIND, args));
    }
    match file.name() {
        _ if !file.is_sure() => Err(doubt(file, context)),
        Some(name) if Matcher::new(&GRAMMAR, name).contains("calendar") => Err(Miss::Unsure),
        Some(name) if !file.has_extension() => Ok((SEARCH, file.with("query", name))),
        _ => Ok((FIND, file.find_args())),
    }
}

/// Why no file was found for words that may not mean one. A note says what the index lacks.
fn doubt(file: &Description<'_>, context: &Context<'_>) -> Miss {
    match context.world.find_files(&file.find_args()) {
        Ok(found) if found["incomplete"] == true => {
            Miss::Telling(problem!("index_incomplete").with_cure(Cure::Index))
        }
        Ok(found) if found["note"].is_string() => {
            Miss::Telling(problem!("nothing_indexed").with_cure(Cure::AddFolder { path: None }))
        }
        _ => Miss::Unsure,
    }
}

/// "What is the biggest file?" asks for a list, but "what is a PDF?" does not.
fn list(file: Description<'_>, command: &Command<'_>, context: &Context<'_>) -> Result<Call, Miss> {
    let is_sorted = file.name().is_none() && file.find_args().get("sort").is_some();
    if command.rule.intent.contains(&"sorted") && !is_sorted {
        return Err(Miss::Unsure);
    }
    find(&file.sure()?, context)
}

fn count(file: Description<'_>) -> Result<Call, Miss> {
    let args = file.sure()?.find_args();
    let is_filter = args.get("name").or(args.get("sort")).is_none();
    is_filter.then_some(("count_files", args)).ok_or(Miss::Unsure)
}

fn search(command: &Command<'_>, context: &Context<'_>) -> Result<Call, Miss> {
    let query = free_text(command, "query")?;
    if command.slot("particle").is_some_and(|particle| !is_particle_after(query, particle)) {
        return Err(Miss::Unsure);
    }
    let query = without_object_particle(query);
    let files = Description::of(command, context)?.sure()?;
    let args = files.with("query", query);
    let is_by_name = command.rule.intent.contains(&"anywhere")
        && (args.get("folder").is_some() || Matcher::new(&GRAMMAR, query).contains("when"));
    let is_topic = !is_by_name && !Matcher::new(&GRAMMAR, query).is("when");
    (files.name().is_none() && is_topic).then_some((SEARCH, args)).ok_or(Miss::Unsure)
}

fn index(command: &Command<'_>, context: &Context<'_>) -> Result<Call, Miss> {
    let Some(folder) = command.slot("folder") else { return Ok(("index_files", json!({}))) };
    context.world.folder(folder).map_err(Miss::Absent)?;
    Ok(("index_files", json!({"folder": folder})))
}

fn open(path: &str, command: &Command<'_>, context: &Context<'_>) -> Result<Call, Miss> {
    let mut args = json!({"path": path});
    if command.rule.intent.contains(&"reveal") {
        args["reveal"] = true.into();
    }
    if let Some(name) = command.slot("program") {
        let programs = context.world.programs(name).map_err(Miss::Absent)?;
        args["with"] = programs.into_iter().next().ok_or(Miss::Unsure)?.into();
    }
    Ok((OPEN, args))
}

/// What goes wrong here is for the tool to say, if it comes to a call.
fn look_up(args: &Value, context: &Context<'_>) -> Vec<Hit> {
    context.world.find_files(args).ok().and_then(|found| hits(&found)).unwrap_or_default()
}

fn hits(result: &Value) -> Option<Vec<Hit>> {
    Vec::deserialize(&result["hits"]).ok()
}
