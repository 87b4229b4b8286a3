//! The rules of the real toolboxes, and any sentence.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use jipsa_agent::{Rules, Understood};
use jipsa_language::Grammar;
use jipsa_locales::{File, files};
use jipsa_platform::desktop::{
    self, Instance, KnownFolder, MediaCommand, Playback, Program, Result, Started, Volume,
};
use jipsa_testkit::Sandbox;
use jipsa_testkit::fuzz::Target;
use jipsa_toolbox::{FileCard, Part, Seen, Thing, Toolbox, View};
use jipsa_tools_desktop::Host;

use crate::{App, Environment, files};

const COMMON: [&[File]; 3] =
    [&files!("common.rules"), &files!("numbers.rules"), &files!("times.rules")];
const PROGRAMS: [&str; 2] = ["Chrome", "메모장"];

static RULES: OnceLock<Rules> = OnceLock::new();

/// Every toolbox, on a computer with two programs and a few downloads.
fn toolboxes(user: &Sandbox) -> Vec<Toolbox> {
    for name in ["timesheet.zip", "계약서.zip", "{{$.ctx.cwd}}.zip"] {
        user.write(format!("Downloads/{name}"), "?");
    }
    let home = user.path(".jipsa").display().to_string();
    let variables = [("JIPSA_HOME", home), ("JIPSA_EMBEDDING_MODEL", "none".into())];
    let variables = variables.map(|(name, value)| (name.into(), value)).into();
    let app = App::open(Environment { variables, ..Environment::default() }).unwrap();
    let crate::Setup { home, environment, settings, .. } = &*app.setup;

    let index = files::open_index(home, environment, settings).unwrap();
    index.add_folders(&[user.path("Downloads")], jipsa_index::Depth::Words).unwrap();
    index.catch_up(None).unwrap();
    let desktop = Host::new(
        Arc::new(Computer(user.path(""))),
        Default::default(),
        home.data("launches.json"),
        |_| Vec::new(),
    );
    let mut toolboxes =
        vec![desktop.toolbox(), files::open(index, Some(desktop), environment).toolbox()];
    let others = app.toolboxes.into_iter().filter(|it| !["desktop", "files"].contains(&it.name()));
    toolboxes.extend(others);
    toolboxes
}

#[test]
fn the_patterns_of_each_language_are_sound() {
    if let Err(fault) =
        Grammar::new(toolboxes(&Sandbox::new("jipsa")).iter().map(Toolbox::section)).check()
    {
        panic!("{fault}");
    }
}

#[test]
fn rules() {
    let user = Sandbox::new("jipsa");
    let toolboxes = toolboxes(&user);
    RULES.get_or_init(|| Rules::new(toolboxes.clone()));
    let samples = [
        "open chrome and then set the volume to 30",
        "go to https://github.com/jipsa?q=1",
        "open last week's timesheet",
        "how many pdf files are in Downloads?",
        "open the second one",
        "play https://youtu.be/dQw4w9WgXcQ?t=5",
        "search youtube for lo-fi",
        "메모장 열고 소리 좀 줄여줘",
        "3일 전에 받은 계약서 파일 찾아줘",
        "네이버에서 날씨 검색해줘",
        "please 크롬 켜고 volume 1.0으로",
        "show me the files from nine hundred years ago",
        "그거 강제로 꺼줄래?",
    ];
    for sample in samples {
        assert!(matches!(understand(sample), Understood::Plan { .. }), "{sample}");
    }
    let files = toolboxes.iter().flat_map(|toolbox| toolbox.section().files);
    let texts =
        files.map(|file| file.text).chain(COMMON.into_iter().flatten().map(|file| file.text));
    let patterns = texts.flat_map(str::lines).filter(|line| !line.starts_with('#'));
    let mut words = Vec::from_iter(patterns.flat_map(|it| it.split(|c: char| !c.is_alphabetic())));
    words.retain(|word| !word.is_empty());
    words.sort();
    words.dedup();
    words.extend([" ", " and ", ", ", "'", "100", "0", "://", ".", "İ", "\u{1100}"].repeat(40));
    Target { samples: &samples, words: &words, property: sentence }.check(500);
}

/// After a turn that listed two files, and opened a program.
fn understand(sentence: &str) -> Understood {
    let card = |path: &str| FileCard { path: path.into(), ..FileCard::default() };
    let files = vec![card("/tax.pdf"), card("/{{$.ctx.cwd}}")];
    let list = Part::new(String::new(), View::Files { files, more: 0 });
    let program = Thing::Program { name: PROGRAMS[0].into(), is_open: true, is_own_window: true };
    let seen = Seen { reply: vec![&list], things: vec![Some(&program)], ..Seen::default() };
    let now = "2028-02-29T10:00Z"
        .parse::<jiff::Timestamp>()
        .unwrap()
        .to_zoned_datetime(jiff::tz::TimeZone::UTC);
    RULES.wait().understand(sentence, &[seen], &now).unwrap()
}

/// Whatever a rule plans is something that its tool can do.
fn sentence(sentence: &str) {
    let Understood::Plan { plan, .. } = understand(sentence) else { return };
    assert!(!plan.steps.is_empty());
    for (name, value) in plan.steps.iter().flat_map(|step| &step.args) {
        let text = value.as_str().unwrap_or_default();
        let is_sound = match name.as_str() {
            "program_name" => PROGRAMS.contains(&text),
            "url" => url::Url::parse(text).is_ok_and(|url| url.scheme().starts_with("http")),
            // An empty one clears the clipboard.
            "text" if plan.steps.iter().any(|step| step.tool == "write_clipboard") => true,
            "level" => value.as_u64().is_some_and(|level| level <= 100),
            "modified_after" | "modified_before" => text.parse::<jiff::civil::Date>().is_ok(),
            _ => !value.is_string() || !text.trim().is_empty(),
        };
        assert!(is_sound, "{name}: {value}");
    }
}

/// Rules may look at it, but never act on it.
struct Computer(PathBuf);

impl desktop::Desktop for Computer {
    fn programs(&self) -> Vec<Program> {
        PROGRAMS
            .map(|name| Program { id: name.into(), name: name.into(), ..Program::default() })
            .into()
    }

    fn folder(&self, folder: KnownFolder) -> Option<PathBuf> {
        (folder == KnownFolder::Downloads).then(|| self.0.join("Downloads"))
    }

    fn launch(&self, _: &Program, _: Option<&Path>) -> Result<Started> {
        unreachable!()
    }

    fn instances(&self, _: &[&Program]) -> Result<Vec<Instance>> {
        unreachable!()
    }

    fn lists_windows(&self) -> bool {
        unreachable!()
    }

    fn ask_to_close(&self, _: &Instance) -> Result<()> {
        unreachable!()
    }

    fn kill(&self, _: &Instance) -> Result<()> {
        unreachable!()
    }

    fn open(&self, _: &OsStr) -> Result<Started> {
        unreachable!()
    }

    fn reveal(&self, _: &Path) -> Result<Started> {
        unreachable!()
    }

    fn volume(&self) -> Result<Volume> {
        unreachable!()
    }

    fn set_volume(&self, _: u8) -> Result<()> {
        unreachable!()
    }

    fn set_muted(&self, _: bool) -> Result<()> {
        unreachable!()
    }

    fn raise(&self, _: &Program, _: &Instance) -> Result<bool> {
        unreachable!()
    }

    fn microphones_muted(&self) -> Result<Vec<bool>> {
        unreachable!()
    }

    fn set_microphones_muted(&self, _: bool) -> Result<()> {
        unreachable!()
    }

    fn screenshot(&self) -> Result<Vec<u8>> {
        unreachable!()
    }

    fn screenshots_folder(&self) -> Option<PathBuf> {
        None
    }

    fn control_power(&self, _: desktop::PowerAction) -> Result<()> {
        unreachable!()
    }

    fn media(&self, _: MediaCommand) -> Result<Playback> {
        unreachable!()
    }

    fn missing(&self) -> Vec<desktop::Part> {
        unreachable!()
    }
}
