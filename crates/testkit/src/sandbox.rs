use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{ModelServer, Run};

const WINDOWS_VARIABLES: &str =
    "APPDATA COMSPEC LOCALAPPDATA PATHEXT PROGRAMDATA SYSTEMDRIVE SYSTEMROOT TEMP USERPROFILE";

/// A user of their own, who runs `jipsa` with nothing of the real user's: no key, no display, no
/// programs, and an opener that only takes notes.
///
/// Its folder is that user's home and working folder. Jipsa's own home is `.jipsa` in it.
pub struct Sandbox {
    folder: TempDir,
    jipsa: PathBuf,
    variables: BTreeMap<String, OsString>,
}

impl Sandbox {
    pub fn new(jipsa: impl Into<PathBuf>) -> Self {
        // The default prefix is a dot, and the crawl skips hidden folders.
        let folder = tempfile::Builder::new().prefix("jipsa").tempdir().unwrap();
        let mut sandbox = Self { folder, jipsa: jipsa.into(), variables: BTreeMap::new() };
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = [sandbox.path(".bin")].into_iter().chain(env::split_paths(&inherited));
        sandbox.set("PATH", env::join_paths(path).unwrap());
        sandbox.set("LANG", "C.UTF-8");
        sandbox.set("HOME", sandbox.folder.path().to_owned());
        for (name, folder) in [
            ("JIPSA_HOME", ".jipsa"),
            ("XDG_DATA_HOME", ".local/share"),
            ("XDG_DATA_DIRS", ".system"),
            ("XDG_RUNTIME_DIR", ".run"),
            ("HF_HOME", ".huggingface"),
        ] {
            sandbox.set(name, sandbox.path(folder));
        }
        sandbox.set("HF_HUB_OFFLINE", "1");
        // A service that a reminder starts would outlive its test.
        sandbox.set("JIPSA_BACKGROUND", "off");
        // Nothing can listen on port 0, so a test that forgot its stand-in is refused at once.
        for name in ["JIPSA_YOUTUBE_URL", "JIPSA_IMAGE_URL", "JIPSA_RATES_URL", "JIPSA_WEATHER_URL"]
        {
            sandbox.set(name, "http://127.0.0.1:0");
        }
        // The real system bus would take an order to shut this computer down.
        let no_bus = format!("unix:path={}", sandbox.path(".run/no-system-bus").display());
        sandbox.set("DBUS_SYSTEM_BUS_ADDRESS", no_bus);
        if cfg!(target_os = "linux") {
            sandbox.script(".bin/xdg-open", r#"printf '%s\n' "$1" >> "$HOME/.opened""#);
        }
        // Windows can't find its own parts, or the Start menu, without these.
        for name in WINDOWS_VARIABLES.split(' ').filter(|_| cfg!(windows)) {
            sandbox.set(name, env::var_os(name).unwrap_or_default());
        }
        sandbox
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(relative)
    }

    pub fn set(&mut self, variable: &str, value: impl Into<OsString>) {
        self.variables.insert(variable.to_owned(), value.into());
    }

    pub fn unset(&mut self, variable: &str) {
        self.variables.remove(variable);
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, relative: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// A file's text, which is empty if there is no such file.
    pub fn read(&self, relative: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(relative)).unwrap_or_default()
    }

    /// Writes a shell script that can be run.
    pub fn script(&self, relative: impl AsRef<Path>, body: &str) -> PathBuf {
        let path = self.path(relative);
        // Written by a child: a file that this process had open while another thread forked can't
        // be run yet ("text file busy").
        let source = self.write(".script", format!("#!/bin/sh\n{body}\n"));
        let installed = Command::new("install").arg("-D").args([&source, &path]).status();
        assert!(installed.unwrap().success());
        path
    }

    /// Adds a program to the menu. `entry` holds the desktop entry's other lines.
    pub fn install(&self, name: &str, entry: &str) {
        // Running programs are told apart by this file's name, across all sandboxes.
        let file = format!("{}.{}.desktop", self.id(), name.replace(' ', "-"));
        let entry = format!("[Desktop Entry]\nType=Application\nName={name}\n{entry}\n");
        self.write(Path::new(".local/share/applications").join(file), entry);
    }

    /// Adds a program that does nothing but note its name, which [`Self::opened`] then lists.
    pub fn install_stand_in(&self, name: &str, entry: &str) {
        let script = format!(".bin/{}-{}", self.id(), name.replace(' ', "-"));
        let script = self.script(script, &format!("echo '{name}' >> \"$HOME/.opened\""));
        self.install(name, &format!("Exec={}\n{entry}", script.display()));
    }

    /// Every address, path and stand-in program that has been opened.
    pub fn opened(&self) -> Vec<String> {
        self.read(".opened").lines().map(String::from).collect()
    }

    pub fn use_model(&mut self, model: &ModelServer) {
        self.set("JIPSA_MODEL", "compatible:scripted");
        self.set("JIPSA_MODEL_URL", model.url());
    }

    /// Writes `mcp.json`, given its entries by name.
    pub fn use_servers(&self, servers: Value) {
        self.write(".jipsa/mcp.json", json!({"mcpServers": servers}).to_string());
    }

    /// Any program, as this user would run it.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(&self.variables).current_dir(self.folder.path());
        command.stdin(Stdio::null());
        command
    }

    /// `jipsa`, ready to start.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(&self.jipsa);
        command.args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    pub fn run_with_input(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // It may rightly stop reading.
        child.stdin.take().unwrap().write_all(input.as_ref()).ok();
        child.wait_with_output().unwrap().into()
    }

    /// One turn, as events.
    pub fn ask(&self, sentence: &str, flags: &[&str]) -> Run {
        self.run(&[&["ask", "--json"], flags, &["--", sentence]].concat())
    }

    /// A name that no other sandbox has.
    pub fn id(&self) -> String {
        self.folder.path().file_name().unwrap().display().to_string()
    }
}
