//! An entry's `Exec` line: its words, its field codes, and the process that it becomes.

use std::ffi::OsString;
use std::path::Path;

/// Holds the file to open for a shell's script, in whose text a file's name could be a command.
pub(super) const FILE_VARIABLE: &str = "JIPSA_FILE";
/// Stands for the file, whose path may not be text. No argument can hold it.
const FILE: &str = "\0";
const SHELLS: &str = "ash bash dash fish ksh sh zsh";
/// These run whatever they are given, so their names say nothing of which program it is.
const INTERPRETERS: &str =
    "bwrap electron env flatpak gjs java lua mono node perl php python ruby snap tclsh wine wish";

/// Its words, with every field code filled in but the file's.
pub(super) struct CommandLine(Vec<String>);

/// A command line as it shows in the running process.
#[derive(Default)]
pub(super) struct Invocation {
    /// What a leading `env` sets.
    pub(super) variables: Vec<(String, String)>,
    pub(super) words: Vec<String>,
}

impl CommandLine {
    /// Splits it as a shell would, like GNOME and KDE, since entries use single quotes too.
    pub(super) fn parse(exec: &str, name: &str, icon: Option<&str>, entry: &Path) -> Option<Self> {
        let value = |code| match code {
            'f' | 'F' | 'u' | 'U' => FILE.to_owned(),
            'c' => name.to_owned(),
            'k' => entry.display().to_string(),
            '%' => "%".to_owned(),
            // Of these, all but the icon's are deprecated.
            'i' | 'd' | 'D' | 'n' | 'N' | 'v' | 'm' => String::new(),
            other => format!("%{other}"),
        };
        let mut words = Vec::new();
        for word in shlex::split(exec)? {
            match (fill(&word, value), icon) {
                (_, Some(icon)) if word == "%i" => words.extend(["--icon".into(), icon.into()]),
                (filled, _) if filled.is_empty() && !word.is_empty() => {}
                (filled, _) => words.push(filled),
            }
        }
        (!words.is_empty()).then_some(Self(words))
    }

    /// The program and its arguments. A line with no place for the file gets it last.
    pub(super) fn words(&self, file: Option<&Path>) -> Vec<OsString> {
        let Some(file) = file else { return self.without_file().map(Into::into).collect() };
        let word = |(at, word): (usize, &String)| -> OsString {
            if self.is_script(at) {
                let quoted = |word: String, quote| word.replace(&format!("{quote}\0{quote}"), FILE);
                let bare = ['"', '\''].into_iter().fold(word.clone(), quoted);
                bare.replace(FILE, &format!("\"${FILE_VARIABLE}\"")).into()
            } else if word.contains(' ') {
                // Such as the command that a terminal is to run, which it splits as a shell would.
                let path = file.to_string_lossy();
                word.replace(FILE, &shlex::try_quote(&path).unwrap_or_default()).into()
            } else {
                word.split(FILE).map(OsString::from).collect::<Vec<_>>().join(file.as_os_str())
            }
        };
        let has_place = self.0.iter().any(|word| word.contains(FILE));
        self.0.iter().enumerate().map(word).chain((!has_place).then(|| file.into())).collect()
    }

    /// Whether [`Self::words`] counts on [`FILE_VARIABLE`].
    pub(super) fn reads_file_variable(&self) -> bool {
        (0..self.0.len()).any(|at| self.is_script(at) && self.0[at].contains(FILE))
    }

    pub(super) fn invocation(&self) -> Invocation {
        let (mut variables, mut words) = (Vec::new(), self.without_file().peekable());
        if words.next_if(|word| base_name(word) == "env").is_some() {
            while let Some(word) = words.next_if(|it| it.starts_with('-') || it.contains('=')) {
                match word.split_once('=') {
                    Some((name, value)) => variables.push((name.to_owned(), value.to_owned())),
                    None if matches!(word.as_str(), "-u" | "--unset") => drop(words.next()),
                    None => {}
                }
            }
        }
        Invocation { variables, words: words.collect() }
    }

    fn without_file(&self) -> impl Iterator<Item = String> {
        self.0.iter().filter(|word| *word != FILE).map(|word| word.replace(FILE, ""))
    }

    /// Whether this word follows `sh -c`, or the like.
    fn is_script(&self, at: usize) -> bool {
        let Some((flag, before)) = self.0[..at].split_last() else { return false };
        flag.starts_with('-') && flag.ends_with('c') && before.iter().any(|word| is_shell(word))
    }
}

impl Invocation {
    /// With arguments, the command is someone else's: an interpreter, a browser, `flatpak`.
    pub(super) fn bare_command(&self) -> Option<&str> {
        match self.words.as_slice() {
            [command] => Some(command),
            _ => None,
        }
    }

    /// Whether its command's name alone leads to it, as that of one of many a `run.sh` doesn't.
    pub(super) fn is_known_by_name(&self) -> bool {
        let real = |command| which::which(command).ok()?.canonicalize().ok();
        let leads_to_it =
            |command| real(base_name(command)).is_some_and(|it| Some(it) == real(command));
        self.words.first().map(String::as_str).is_some_and(leads_to_it)
    }
}

fn fill(word: &str, value: impl Fn(char) -> String) -> String {
    let (mut filled, mut letters) = (String::new(), word.chars());
    while let Some(letter) = letters.next() {
        match (letter == '%').then(|| letters.next()).flatten() {
            Some(code) => filled += &value(code),
            None => filled.push(letter),
        }
    }
    filled
}

pub(super) fn base_name(command: &str) -> &str {
    command.rsplit('/').next().unwrap_or(command)
}

pub(super) fn is_shell(command: &str) -> bool {
    SHELLS.split(' ').any(|shell| shell == base_name(command))
}

pub(super) fn is_interpreter(command: &str) -> bool {
    let name = base_name(command).trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    is_shell(command) || INTERPRETERS.split(' ').any(|interpreter| interpreter == name)
}
