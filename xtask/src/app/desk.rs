//! A user at a desktop. As in a test, a failure is a panic.

use std::path::PathBuf;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use jipsa_testkit::{Desktop, Owned, Run, Sandbox, eventually};

/// The windows' titles.
pub(super) const MAIN: &str = "Jipsa";
pub(super) const WIDGET: &str = "Ask Jipsa";

/// Time for a window to draw what it has been given.
const DRAWING: Duration = Duration::from_secs(2);

pub(super) struct Desk {
    /// What was started on the desktop. It ends first, and the user's folder goes last.
    running: Vec<Owned>,
    desktop: Desktop,
    pub(super) user: Sandbox,
    app: PathBuf,
    screenshots: PathBuf,
}

impl Desk {
    pub(super) fn new(app: PathBuf, screenshots: PathBuf) -> Self {
        let mut user = Sandbox::new(app.with_file_name("jipsa"));
        let desktop = Desktop::start(&mut user);
        user.set("NO_AT_BRIDGE", "1");
        Self { running: Vec::new(), desktop, user, app, screenshots }
    }

    /// Starts the app, and returns its process id.
    pub(super) fn start(&mut self, flags: &[&str]) -> u32 {
        let mut app = self.user.program(&self.app);
        self.keep(Owned::spawn(app.args(["--port", "0"]).args(flags)))
    }

    /// Starts a notification daemon, whose notifications [`Self::is_notified`] looks at.
    pub(super) fn start_notifications(&mut self) {
        let mut daemon = self.user.program("sh");
        daemon.args(["-c", "exec dunst -print > .notifications"]).stderr(Stdio::null());
        self.keep(Owned::spawn(&mut daemon));
        self.run("gdbus", &["wait", "--session", "-t", "60", "org.freedesktop.Notifications"]);
    }

    pub(super) fn is_notified(&self, text: &str) -> bool {
        self.user.read(".notifications").contains(text)
    }

    /// Starts the app once more, which hands the flags to the running one.
    pub(super) fn tell(&self, flags: &[&str]) {
        let second = self.user.program(&self.app).args(flags).output();
        assert_eq!(second.map(|it| Run::from(it).status).ok(), Some(0));
    }

    /// Waits for the process that was started last to end, and returns its status.
    pub(super) fn exit_status(&mut self) -> Option<i32> {
        let mut app = self.running.pop()?;
        eventually("the app ends", || matches!(app.try_wait(), Ok(Some(_))));
        app.wait().ok()?.code()
    }

    pub(super) fn run(&self, program: &str, arguments: &[&str]) -> String {
        self.desktop.observe(&self.user, program, arguments)
    }

    pub(super) fn press(&self, keys: &str) {
        self.run("xdotool", &["key", keys]);
    }

    /// Types a sentence into the page that has the focus, and sends it.
    pub(super) fn say(&self, sentence: &str) {
        // A page that is still loading loses keys.
        eventually("the sentence is in the box", || {
            self.press("ctrl+a");
            self.run("xdotool", &["type", sentence]);
            self.press("ctrl+a");
            sleep(DRAWING);
            self.run("xclip", &["-out"]) == sentence
        });
        self.press("Return");
    }

    /// Waits until both pages have signed in.
    pub(super) fn await_pages(&self) {
        let count = |folder| self.user.path(folder).read_dir().map_or(0, Iterator::count);
        eventually("the pages sign in", || {
            count(".jipsa/page-sessions") > 0 && count(".jipsa/page-links") == 0
        });
    }

    /// Waits until a window with this at the end of its title has the focus.
    pub(super) fn await_focus(&self, title: &str) {
        eventually(&format!("{title} has the focus"), || {
            let active = self.run("xdotool", &["getactivewindow", "getwindowname"]);
            active.rsplit(" - ").next() == Some(title)
        });
    }

    /// The titles of the windows that are shown, from the bottom to the top.
    pub(super) fn stack(&self) -> Vec<String> {
        let list = self.run("xprop", &["-root", "_NET_CLIENT_LIST_STACKING"]);
        let ids = list.split([' ', ',']).filter(|word| word.starts_with("0x"));
        ids.map(|id| self.run("xdotool", &["getwindowname", id])).collect()
    }

    pub(super) fn screenshot(&self, name: &str) {
        sleep(DRAWING);
        let file = self.screenshots.join(name).with_extension("png");
        self.run("scrot", &["--overwrite", &file.to_string_lossy()]);
    }

    fn keep(&mut self, process: Owned) -> u32 {
        let id = process.id();
        self.running.push(process);
        id
    }
}
