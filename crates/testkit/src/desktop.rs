//! A real, headless Linux desktop for one sandbox.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::{Owned, Sandbox, eventually};

/// An X server, a window manager and a session bus, and what else is started on them. Programs
/// with windows end when the X server does.
pub struct Desktop {
    processes: Vec<Owned>,
}

/// A bus that starts no service of the real user's.
const BUS: &str = r#"<busconfig><type>session</type><listen>unix:dir=RUN</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
</policy></busconfig>"#;

const HANDLERS: &str = "[Default Applications]
x-scheme-handler/http=noter.desktop
x-scheme-handler/https=noter.desktop
inode/directory=noter.desktop
text/markdown=noter.desktop
text/plain=noter.desktop
";

impl Desktop {
    pub fn start(sandbox: &mut Sandbox) -> Self {
        let mut desktop = Self { processes: Vec::new() };
        let run = sandbox.path(".run");
        assert!(Command::new("mkdir").args(["-m", "700"]).arg(&run).status().unwrap().success());

        let x = ["-displayfd", "1", "-nolisten", "tcp", "-noreset"];
        let display = desktop.first_line(sandbox.program("Xvfb").args(x));
        sandbox.set("DISPLAY", format!(":{display}"));
        let config = sandbox.write(".bus.conf", BUS.replace("RUN", run.to_str().unwrap()));
        let bus = ["--nofork", "--print-address", "--config-file", config.to_str().unwrap()];
        let address = desktop.first_line(sandbox.program("dbus-daemon").args(bus));
        sandbox.set("DBUS_SESSION_BUS_ADDRESS", address);
        // Toolkits still need the system's schemas, icons, file types and themes.
        fs::create_dir_all(sandbox.path(".system")).unwrap();
        for shared in ["glib-2.0", "icons", "mime", "themes"] {
            let link = [format!("/usr/share/{shared}"), ".system".to_owned()];
            assert!(sandbox.program("ln").arg("-s").args(link).status().unwrap().success());
        }

        desktop.spawn(&mut sandbox.program("openbox"));
        eventually("openbox runs", || output(sandbox, "wmctrl", &["-m"]).contains("Openbox"));

        // The real opener takes over, and the stand-in becomes the browser and the file manager.
        let noter = sandbox.path(".bin/noter");
        fs::rename(sandbox.path(".bin/xdg-open"), &noter).unwrap();
        let entry = "[Desktop Entry]\nType=Application\nName=Noter\nNoDisplay=true";
        let entry = format!("{entry}\nExec={} %u\n", noter.display());
        sandbox.write(".local/share/applications/noter.desktop", entry);
        sandbox.write(".config/mimeapps.list", HANDLERS);
        desktop
    }

    /// Weston with no screen, on which programs open from now on.
    pub fn start_wayland(&mut self, sandbox: &mut Sandbox) {
        sandbox.unset("DISPLAY");
        let mut weston = sandbox.program("weston");
        self.spawn(weston.args(["--backend=headless-backend.so", "--socket=wayland-0"]));
        eventually("Weston listens", || sandbox.path(".run/wayland-0").exists());
        sandbox.set("WAYLAND_DISPLAY", "wayland-0");
    }

    /// PulseAudio, playing into nothing.
    pub fn start_sound(&mut self, sandbox: &Sandbox) {
        let mut server = sandbox.program("pulseaudio");
        server.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm"]);
        self.spawn(server.args(["-L", "module-native-protocol-unix", "-L", "module-null-sink"]));
        let sinks = || output(sandbox, "pactl", &["list", "short", "sinks"]);
        eventually("PulseAudio has a sink", || !sinks().is_empty());
    }

    /// mpv, playing the first of two long tones, which are titled by their pitch: 440 and 880.
    pub fn start_player(&mut self, sandbox: &Sandbox) {
        let mut player = sandbox.program("mpv");
        player.args(["--no-terminal", "--no-video", "--ao=pulse", "--ytdl=no"]);
        for pitch in [440, 880] {
            let title = format!("--force-media-title={pitch}");
            player.args(["--{", &title, &format!("av://lavfi:sine={pitch}:d=600"), "--}"]);
        }
        self.spawn(&mut player);
        eventually("mpv plays", || output(sandbox, "playerctl", &["status"]) == "Playing");
    }

    /// dunst, which `dunstctl` looks into.
    pub fn start_notifications(&mut self, sandbox: &Sandbox) {
        self.spawn(&mut sandbox.program("dunst"));
        let name = ["wait", "--session", "--timeout", "60", "org.freedesktop.Notifications"];
        assert!(sandbox.program("gdbus").args(name).status().unwrap().success());
    }

    /// An unlocked GNOME keyring.
    pub fn start_keychain(&mut self, sandbox: &Sandbox) {
        let mut daemon = sandbox.program("gnome-keyring-daemon");
        daemon.args(["--foreground", "--unlock", "--components=secrets"]).stdin(Stdio::piped());
        self.spawn(&mut daemon).stdin.take().unwrap().write_all(b"password").unwrap();
        let name = ["wait", "--session", "--timeout", "60", "org.freedesktop.secrets"];
        assert!(sandbox.program("gdbus").args(name).status().unwrap().success());
    }

    /// What a command prints on this desktop, which is how a test checks Jipsa from outside.
    pub fn observe(&self, sandbox: &Sandbox, program: &str, arguments: &[&str]) -> String {
        output(sandbox, program, arguments)
    }

    fn spawn(&mut self, command: &mut Command) -> &mut Owned {
        self.processes.push(Owned::spawn(command.stdout(Stdio::piped()).stderr(Stdio::null())));
        self.processes.last_mut().unwrap()
    }

    fn first_line(&mut self, command: &mut Command) -> String {
        let stdout = self.spawn(command).stdout.as_mut().unwrap();
        BufReader::new(stdout).lines().next().expect("it ended at once").unwrap()
    }
}

impl Drop for Desktop {
    /// Asked to end, the X server removes its socket.
    fn drop(&mut self) {
        self.processes.drain(1..).rev().for_each(drop);
        let x = &mut self.processes[0];
        Command::new("kill").arg(x.id().to_string()).status().and_then(|_| x.wait()).ok();
    }
}

fn output(sandbox: &Sandbox, program: &str, arguments: &[&str]) -> String {
    let output = sandbox.program(program).args(arguments).output();
    let output = output.unwrap_or_else(|cause| panic!("{program}: {cause}"));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}
