//! Desktop entries: what is installed.

use std::collections::HashSet;
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use freedesktop_desktop_entry::{DesktopEntry, Iter, default_paths};
use jipsa_locales::{Lang, Words};

use super::command_line::{CommandLine, Invocation, base_name};
use super::{Program, Result, failed};
use crate::desktop::SYSTEMS;

static LOCALES: Words = SYSTEMS.list("locales");
static LANGUAGES: LazyLock<[(Lang, Vec<&str>); Lang::ALL.len()]> =
    LazyLock::new(|| Lang::ALL.map(|lang| (lang, LOCALES.of(lang).collect())));
const UNTRANSLATED: &[&str] = &[];

/// The entries that this desktop's own menu shows.
pub(super) fn shown() -> Vec<Entry> {
    let desktops = env::var("XDG_CURRENT_DESKTOP").unwrap_or_default();
    let desktops: Vec<&str> = desktops.split(':').filter(|name| !name.is_empty()).collect();
    let mut seen = HashSet::new();
    Iter::new(default_paths())
        .filter_map(|path| Entry::read(&path).ok())
        // The first entry of an id wins, even a hidden one: that is how users remove a program.
        .filter(|entry| seen.insert(entry.id().to_owned()))
        .filter(|entry| entry.is_shown(&desktops))
        .collect()
}

pub(super) struct Entry {
    keys: DesktopEntry,
    pub(super) line: Option<CommandLine>,
    pub(super) invocation: Invocation,
}

impl Entry {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let text = with_known_escapes(&String::from_utf8_lossy(&fs::read(path).map_err(failed)?));
        let keys = DesktopEntry::from_str(path, &text, Some(&*LOCALES)).map_err(failed)?;
        let name = keys.name(UNTRANSLATED).unwrap_or_default();
        let line = keys.exec().and_then(|exec| CommandLine::parse(exec, &name, keys.icon(), path));
        let invocation = line.as_ref().map(CommandLine::invocation).unwrap_or_default();
        Ok(Self { keys, line, invocation })
    }

    pub(super) fn id(&self) -> &str {
        self.keys.id()
    }

    pub(super) fn path(&self) -> &Path {
        &self.keys.path
    }

    /// The folder that it wants to run in.
    pub(super) fn folder(&self) -> Option<&Path> {
        self.keys.path().map(Path::new).filter(|folder| folder.is_dir())
    }

    pub(super) fn needs_terminal(&self) -> bool {
        self.keys.terminal()
    }

    /// Its name on the session bus, if it would rather be started from there.
    pub(super) fn bus_name(&self) -> Option<&str> {
        self.keys.dbus_activatable().then(|| self.id())
    }

    /// The class that it says its windows have. A terminal's window has the terminal's.
    pub(super) fn declared_class(&self) -> Option<&str> {
        self.keys.startup_wm_class().filter(|_| !self.needs_terminal())
    }

    /// Whether a window's role, instance or class shows that it is this program's.
    pub(super) fn is_named(&self, name: &str) -> bool {
        let command = || self.invocation.bare_command().filter(|_| !self.needs_terminal());
        let is_command = |command: &str| {
            base_name(command).eq_ignore_ascii_case(name) && self.invocation.is_known_by_name()
        };
        !name.is_empty()
            && match self.declared_class() {
                Some(class) => class.eq_ignore_ascii_case(name),
                None => self.id().eq_ignore_ascii_case(name) || command().is_some_and(is_command),
            }
    }

    pub(super) fn program(&self) -> Option<Program> {
        let keys = &self.keys;
        let name = keys.name(UNTRANSLATED)?.trim().to_owned();
        let kinds = LANGUAGES.iter().filter_map(|(_, locales)| keys.generic_name(locales));
        let mut other_names: Vec<String> = kinds.map(String::from).collect();
        other_names.extend(self.invocation.bare_command().map(|it| base_name(it).to_owned()));
        let translated = |(lang, locales): &(Lang, Vec<&str>)| {
            Some((*lang, keys.name(locales)?.trim().to_owned())).filter(|it| it.1 != name)
        };
        Some(Program {
            id: self.id().to_owned(),
            translated_names: LANGUAGES.iter().filter_map(translated).collect(),
            name,
            other_names,
            categories: keys.categories().into_iter().flatten().map(String::from).collect(),
            path: keys.path.clone(),
        })
    }

    fn is_shown(&self, desktops: &[&str]) -> bool {
        let names_ours = |list: Vec<&str>| {
            list.iter().any(|name| desktops.iter().any(|ours| ours.eq_ignore_ascii_case(name)))
        };
        let keys = &self.keys;
        keys.type_() == Some("Application")
            && !keys.hidden()
            && !keys.no_display()
            && (keys.exec().is_some() || keys.dbus_activatable())
            && keys.only_show_in().is_none_or(names_ours)
            && !keys.not_show_in().is_some_and(names_ours)
            && keys.try_exec().is_none_or(|it| it.is_empty() || which::which(it).is_ok())
    }
}

/// The parser refuses a whole file for one escape that it doesn't know, such as the `\;` of a list
/// or a command's `\"`. Doubled, the backslash stays for whoever reads the value.
fn with_known_escapes(text: &str) -> String {
    let (mut known, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((before, after)) = rest.split_once('\\') {
        let length = usize::from(after.starts_with(['s', 'n', 't', 'r', '\\']));
        known.extend([before, if length == 1 { r"\" } else { r"\\" }, &after[..length]]);
        rest = &after[length..];
    }
    known + rest
}
