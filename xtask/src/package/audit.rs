//! Refuses a package that holds a key, a `.env` or a path of this machine.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};
use regex::bytes::Regex;

use super::Places;
use crate::shell::workspace;

/// The keys of the providers and code hosts, and a private key with its body.
const KEYS: &str = r"(?x-u) AIza[\w-]{35} | sk-(?:ant|proj)-[\w-]{40} | (?:gsk|gh[pousr])_[[:alnum:]]{36}
    | PRIVATE\ KEY-----\s+[[:alnum:]+/]{40}";
/// A shorter value is a setting, or could be in a program by chance.
const SHORTEST_SECRET: usize = 16;

/// Each thing that may not be in a file, under a name that is safe to print.
pub(super) struct Audit(Vec<(String, Regex)>);

impl Audit {
    pub(super) fn of_this_machine(places: &Places) -> Result<Self> {
        // The checkout's own path may be as common as `/src`.
        let sources = ["apps", "crates", "ui"].map(|folder| workspace().join(folder));
        let tools = [places.cargo.join("registry"), places.rust.join("lib"), places.target.clone()];
        let dotenv = fs::read_to_string(workspace().join(".env")).unwrap_or_default();
        let dotenv = dotenv.lines().filter_map(|line| line.split_once('='));
        let dotenv = dotenv.map(|(name, value)| (name.into(), value.into()));
        let own = env::vars_os()
            .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        Self::new(&[sources, tools].concat(), own.chain(dotenv))
    }

    fn new(paths: &[PathBuf], variables: impl Iterator<Item = (String, String)>) -> Result<Self> {
        let literal = |text: &str| Regex::new(&regex::escape(text));
        let mut banned = vec![("a key".to_owned(), Regex::new(KEYS)?)];
        for path in paths.iter().map(|path| path.display().to_string()) {
            banned.push((format!("the path {path}"), literal(&path)?));
        }
        for (name, value) in variables {
            let value = value.trim_matches([' ', '"', '\'']);
            let is_secret =
                ["KEY", "TOKEN", "SECRET", "PASSWORD"].iter().any(|it| name.contains(it));
            if is_secret && value.len() >= SHORTEST_SECRET {
                banned.push((format!("the value of {name}"), literal(value)?));
            }
        }
        Ok(Self(banned))
    }

    /// Checks a file, or all that is in a folder.
    pub(super) fn check(&self, path: &Path) -> Result<()> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        ensure!(!name.starts_with(".env"), "{} must not be packaged", path.display());
        if path.is_dir() {
            return path.read_dir()?.try_for_each(|entry| self.check(&entry?.path()));
        }
        let bytes = fs::read(path)?;
        for (what, pattern) in &self.0 {
            ensure!(!pattern.is_match(&bytes), "{} holds {what}", path.display());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use jipsa_testkit::Sandbox;

    use super::*;

    #[test]
    fn each_kind_of_leak_is_refused_and_not_repeated() {
        let variables = [("MY_TOKEN", "'0123456789abcdef'"), ("PATH", "/usr/local/bin:/usr/bin")];
        let variables = variables.into_iter().map(|(name, value)| (name.into(), value.into()));
        let audit = Audit::new(&["/home/me/.cargo".into()], variables).unwrap();
        let verdict = |name: &str, text: &str| {
            let package = Sandbox::new("jipsa");
            package.write(format!("usr/bin/{name}"), [b"\xff\0", text.as_bytes()].concat());
            let verdict = audit.check(&package.path("usr")).err().map(|it| it.to_string());
            Some(verdict?.rsplit_once(name)?.1.trim().to_owned())
        };
        assert_eq!(verdict("app", "/cargo/registry /usr/local/bin:/usr/bin AIza|sk-"), None);
        for (name, text, expected) in [
            (".env.local", "", "must not be packaged"),
            ("app", "at/home/me/.cargo/a.rs", "holds the path /home/me/.cargo"),
            ("app", "x0123456789abcdefx", "holds the value of MY_TOKEN"),
            ("app", &format!("AIza{}", "a".repeat(35)), "holds a key"),
            ("app", &format!("PRIVATE KEY-----\n{}", "a".repeat(64)), "holds a key"),
        ] {
            assert_eq!(verdict(name, text).as_deref(), Some(expected));
        }
    }
}
