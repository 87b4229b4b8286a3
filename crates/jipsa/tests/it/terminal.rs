use std::sync::atomic::{AtomicU32, Ordering};

use jipsa_testkit::{Sandbox, eventually};

/// Reports the end itself, since tmux now and then misses that a pane's program has ended.
const SHELL: &str = r#"trap : INT; "$0" "$@"; echo "Exit status $?"; exec cat"#;

/// A tmux server of the sandbox's own, running `jipsa`.
pub(crate) struct Terminal<'a> {
    user: &'a Sandbox,
    socket: String,
}

impl<'a> Terminal<'a> {
    pub(crate) fn run(user: &'a Sandbox, arguments: &[&str]) -> Self {
        // The last terminal's server may still be on its way out.
        static OPENED: AtomicU32 = AtomicU32::new(0);
        let socket = format!(".tmux{}", OPENED.fetch_add(1, Ordering::Relaxed));
        let terminal = Self { user, socket };
        let session = ["new-session", "-d", "-x", "200", "-y", "200", "sh", "-c", SHELL];
        terminal.tmux(&[&session[..], &[env!("CARGO_BIN_EXE_jipsa")], arguments].concat());
        terminal
    }

    pub(crate) fn tmux(&self, arguments: &[&str]) -> String {
        let output =
            self.user.program("tmux").args(["-u", "-S", &self.socket]).args(arguments).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    pub(crate) fn screen(&self) -> String {
        self.tmux(&["capture-pane", "-p"])
    }

    /// Types at the prompt, once that is the last thing on the screen and `shown` is above it.
    pub(crate) fn answer(&self, shown: &str, prompt: &str, keys: &[&str]) {
        eventually(shown, || {
            let screen = self.screen();
            screen.contains(shown) && screen.trim_end().ends_with(prompt)
        });
        self.tmux(&[&["send-keys"], keys].concat());
    }

    /// Gives each question the lasting answer, or "once" if it has none, until `jipsa` ends.
    /// Returns how many questions there were.
    pub(crate) fn agree_to_all(&self) -> usize {
        let mut answered = 0;
        eventually("the turn ends", || {
            let screen = self.screen();
            let mut menus = screen.lines().filter(|line| line.starts_with("1) "));
            if let Some(menu) = menus.nth(answered) {
                self.tmux(&["send-keys", if menu.contains("3) ") { "2" } else { "1" }, "Enter"]);
                answered += 1;
            }
            screen.contains("Exit status")
        });
        assert!(self.screen().contains("Exit status 0"));
        answered
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}", self.screen());
        }
        self.tmux(&["kill-server"]);
    }
}
