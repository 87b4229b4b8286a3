//! The host or program that an entry leads to. Keys, sign-ins and grants belong to it.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Entry;
use super::address::host_in;

/// Programs that only start another, and the words with which they are told to.
const LAUNCHERS: [&str; 35] = [
    "npx",
    "npm",
    "pnpm",
    "pnpx",
    "yarn",
    "bun",
    "bunx",
    "node",
    "deno",
    "tsx",
    "uv",
    "uvx",
    "pipx",
    "python",
    "py",
    "ruby",
    "perl",
    "php",
    "java",
    "dotnet",
    "dnx",
    "go",
    "cargo",
    "docker",
    "podman",
    "sh",
    "bash",
    "zsh",
    "cmd",
    "powershell",
    "pwsh",
    "wsl",
    "env",
    "poetry",
    "conda",
];
const VERBS: [&str; 7] = ["run", "exec", "dlx", "x", "tool", "/c", "/k"];
/// A launcher's flags after which the program may come. Any other is taken to have a value.
const SWITCHES: [&str; 15] = [
    "-y", "--yes", "-q", "--quiet", "-i", "-it", "--rm", "--init", "-u", "-S", "-m", "-c", "-jar",
    "-File", "--",
];
/// A container's settings, which don't choose its program.
const CONTAINER_FLAGS: [&str; 5] = ["-e", "--env", "-v", "--volume", "--mount"];
/// The endings of the names of settings that give a host.
const HOST_NAMES: [&str; 11] = [
    "host", "hosts", "hostname", "server", "domain", "endpoint", "addr", "address", "url", "uri",
    "api_base",
];

#[derive(PartialEq, Serialize)]
pub(crate) struct Destination {
    /// The command, with the arguments that choose what a launcher starts.
    program: Vec<String>,
    /// Its address's, or those that a local server is told to turn to.
    hosts: BTreeSet<String>,
}

impl Destination {
    /// `entry` has its variables filled in.
    pub(crate) fn of(entry: &Entry) -> Self {
        let launch = &entry.args[..launch_length(entry)];
        let is_container = entry
            .command
            .as_deref()
            .is_some_and(|it| ["docker", "podman"].contains(&&*program_name(it)));
        let is_setting =
            |at: usize| is_container && at > 0 && CONTAINER_FLAGS.contains(&&*launch[at - 1]);
        let choosing = launch.iter().enumerate().filter(|(at, word)| {
            !is_setting(*at) && (!word.starts_with('-') || word.contains('='))
        });
        // A launcher is the same one by its full path.
        let command = entry.command.as_deref().unwrap_or_default();
        let command = if is_launcher(command) { program_name(command) } else { command.to_owned() };
        let words = [&command].into_iter().chain(choosing.map(|(_, word)| word));
        let mut program: Vec<String> = words.map(|it| unversioned(it.trim()).to_owned()).collect();
        if program.last().is_some_and(|it| is_relative_file(it)) {
            program.extend(entry.cwd.clone());
        }
        Self { program, hosts: hosts(entry) }
    }
}

/// `C:\Python\python3.12.exe` is "python".
pub(crate) fn program_name(command: &str) -> String {
    let file = command.trim().rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    let stem = file.trim_end_matches(".exe").trim_end_matches(".cmd");
    stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').to_owned()
}

fn is_launcher(command: &str) -> bool {
    LAUNCHERS.contains(&&*program_name(command))
}

/// How many arguments are a launcher's own, the last of which names the program.
pub(super) fn launch_length(entry: &Entry) -> usize {
    if !entry.command.as_deref().is_some_and(is_launcher) {
        return 0;
    }
    let mut is_value = false;
    let program = entry.args.iter().position(|word| {
        let is_flag = word.starts_with('-');
        let has_value = is_flag && !word.contains('=') && !SWITCHES.contains(&word.as_str());
        let is_own = is_flag || is_launcher(word) || VERBS.contains(&word.as_str());
        !std::mem::replace(&mut is_value, has_value) && !is_own && !is_assignment(word)
    });
    program.map_or(entry.args.len(), |at| at + 1)
}

/// The hosts that an entry names: in addresses, and in settings such as `PGHOST` and `--host`.
fn hosts(entry: &Entry) -> BTreeSet<String> {
    let texts = entry.url.iter().chain(&entry.args).chain(entry.env.values());
    let variables = entry.env.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let flags = entry.args.windows(2).filter(|pair| pair[0].starts_with('-'));
    let flags = flags.map(|pair| (pair[0].as_str(), pair[1].as_str()));
    let pairs = texts.clone().flat_map(|text| text.split([';', ' ']));
    let settings = variables.chain(flags).chain(pairs.filter_map(|pair| pair.split_once('=')));
    let named = |endings: &'static [&str]| {
        let fitting = settings.clone().filter(move |(name, value)| {
            let name = name.to_lowercase();
            endings.iter().any(|it| name.ends_with(it)) && !value.contains("://")
        });
        let host = |value: &str| value.split('/').next().unwrap_or_default().trim().to_lowercase();
        fitting
            .map(move |(_, value)| host(value))
            .filter(|it| !it.is_empty() && !it.starts_with('-'))
    };
    let mut hosts: BTreeSet<String> = named(&HOST_NAMES).collect();
    // With no host beside it, a port is the one that the server itself listens on.
    if !hosts.is_empty() {
        hosts.extend(named(&["port"]).filter(|it| it.parse::<u16>().is_ok()));
    }
    hosts.extend(texts.filter_map(|text| host_in(text)));
    hosts
}

/// As `env` takes one before its program.
fn is_assignment(word: &str) -> bool {
    let name = word.split_once('=').map(|(name, _)| name).filter(|_| !word.contains(' '));
    name.is_some_and(|name| name.chars().all(|c| c.is_ascii_uppercase() || c == '_'))
}

/// An update of a package is still that package.
fn unversioned(package: &str) -> &str {
    let is_version = |text: &str| {
        text == "latest"
            || text.trim_start_matches(['v', '^', '~']).starts_with(|c: char| c.is_ascii_digit())
                && text.chars().all(|c| c.is_ascii_alphanumeric() || ".-^~".contains(c))
    };
    let mut split = ["@", "==", ":"].into_iter().filter_map(|mark| package.rsplit_once(mark));
    split.find(|(_, version)| is_version(version)).map_or(package, |(name, _)| name)
}

fn is_relative_file(word: &str) -> bool {
    word.contains('.') && !word.starts_with(['/', '\\', '~', '@']) && !word.contains(':')
}
