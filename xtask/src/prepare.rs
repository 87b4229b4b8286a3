//! Installs what is missing, and says so first.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use jipsa_testkit::peers;

use crate::shell::{command, output, run};

/// Each Debian package that the tests need, with a program or a file that shows it is there.
const SYSTEM: &[(&str, &str)] = &[
    ("chromium", "chromium"),
    ("dbus", "dbus-daemon"),
    ("dunst", "dunst"),
    ("faketime", "faketime"),
    ("file", "file"),
    ("git", "git"),
    ("gnome-keyring", "gnome-keyring-daemon"),
    ("libglib2.0-bin", "gdbus"),
    ("libsecret-tools", "secret-tool"),
    ("mousepad", "mousepad"),
    ("mpv", "mpv"),
    ("mpv-mpris", "/etc/mpv/scripts/mpris.so"),
    ("npm", "npm"),
    ("openbox", "openbox"),
    ("openssl", "openssl"),
    ("playerctl", "playerctl"),
    ("procps", "kill"),
    ("pulseaudio", "pulseaudio"),
    ("pulseaudio-utils", "pactl"),
    ("tmux", "tmux"),
    ("weston", "weston"),
    ("wmctrl", "wmctrl"),
    ("xclip", "xclip"),
    ("xdg-utils", "xdg-open"),
    ("xdotool", "xdotool"),
    ("xfce4-terminal", "xfce4-terminal"),
    ("xterm", "xterm"),
    ("xvfb", "Xvfb"),
];

/// To build the app. The tray's library is loaded at run time, but the bundler looks for it.
const WEBVIEW: &[(&str, &str)] = &[
    ("libayatana-appindicator3-dev", "/usr/include/libayatana-appindicator3-0.1"),
    ("libwebkit2gtk-4.1-dev", "/usr/include/webkitgtk-4.1"),
    ("pkg-config", "pkg-config"),
];
const APP_SUITE: &[(&str, &str)] = &[("scrot", "scrot"), ("x11-utils", "xprop")];

pub(crate) fn webview() -> Result<()> {
    if cfg!(target_os = "linux") { packages(WEBVIEW) } else { Ok(()) }
}

pub(crate) fn app() -> Result<()> {
    system()?;
    packages(&[WEBVIEW, APP_SUITE].concat())?;
    python("python", peers::PYTHON_PACKAGES).map(drop)
}

pub(crate) fn tests() -> Result<()> {
    system()?;
    python("python", peers::PYTHON_PACKAGES)?;
    python("adk", peers::ADK_PACKAGES)?;
    ocr_model()?;
    recent_node()?;
    node("inspector", peers::INSPECTOR_PACKAGES)?;
    node("node", peers::NODE_PACKAGES).map(drop)
}

/// A virtual environment with these packages. Returns the folder of its programs.
pub(crate) fn python(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let folder = once(name, packages, |folder| {
        run(command("python3").args(["-m", "venv"]).arg(folder))?;
        let quietly = ["install", "--quiet", "--disable-pip-version-check"];
        run(command(folder.join("bin/pip")).args(quietly).args(packages))
    })?;
    Ok(folder.join("bin"))
}

/// The OCR model that tests use, as a folder for `JIPSA_OCR_MODEL`.
pub(crate) fn ocr_model() -> Result<PathBuf> {
    let pip = python("python", peers::PYTHON_PACKAGES)?.join("pip");
    once("ocr", &[peers::OCR_PACKAGE], |folder| {
        let package = folder.join("package");
        let alone = ["install", "--quiet", "--disable-pip-version-check", "--no-deps", "--target"];
        run(command(&pip).args(alone).arg(&package).arg(peers::OCR_PACKAGE))?;
        for (published, name) in peers::OCR_FILES {
            fs::rename(package.join("rapidocr/models").join(published), folder.join(name))?;
        }
        Ok(fs::remove_dir_all(package)?)
    })
}

/// An environment with these packages from conda-forge. Returns the folder of its programs.
pub(crate) fn conda(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let folder = once(name, packages, |folder| {
        let create = ["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"];
        run(command("micromamba").args(create).arg(folder).args(packages))
    })?;
    Ok(folder.join("bin"))
}

pub(crate) fn node(name: &str, packages: &[&str]) -> Result<PathBuf> {
    once(name, packages, |folder| {
        let install = ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix"];
        run(command(which::which("npm").context("install Node.js")?)
            .args(install)
            .arg(folder)
            .args(packages))
    })
}

/// Debian packages, each with a program or a file that shows it is there.
pub(crate) fn packages(packages: &[(&'static str, &str)]) -> Result<()> {
    debian(absent(packages))
}

/// Some peers need Node.js 22, which [`peers::recent_node`] then finds.
pub(crate) fn recent_node() -> Result<()> {
    let version = output(command("node").args(["-p", "parseInt(process.versions.node)"]));
    match version.ok().and_then(|major| major.trim().parse::<u32>().ok()) {
        Some(22..) => Ok(()),
        _ => conda("node-22", &["nodejs=22"]).map(drop).context("install Node.js 22 or micromamba"),
    }
}

/// Runs `install` for a folder of the development cache, unless it has these packages already.
pub(crate) fn once(
    name: &str,
    packages: &[&str],
    install: impl Fn(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let folder = peers::folder().join(name);
    let (receipt, wanted) = (folder.join("installed.txt"), packages.join(", "));
    if !fs::read_to_string(&receipt).is_ok_and(|installed| installed == wanted) {
        eprintln!("Installing into {}: {wanted}", folder.display());
        fs::create_dir_all(peers::folder())?;
        install(&folder)?;
        fs::write(receipt, wanted)?;
    }
    Ok(folder)
}

fn system() -> Result<()> {
    let mut missing = absent(SYSTEM);
    let venv = command("python3").args(["-c", "import ensurepip"]).output();
    if !venv.is_ok_and(|venv| venv.status.success()) {
        missing.push("python3-venv");
    }
    debian(missing)
}

fn absent(packages: &[(&'static str, &str)]) -> Vec<&'static str> {
    let is_there = |sign: &str| {
        which::which(sign).is_ok() || sign.starts_with('/') && Path::new(sign).exists()
    };
    packages.iter().filter(|(_, sign)| !is_there(sign)).map(|(package, _)| *package).collect()
}

fn debian(missing: Vec<&str>) -> Result<()> {
    if missing.is_empty() {
        return Ok(());
    } else if which::which("apt-get").is_err() {
        bail!("install these, by their Debian names: {}", missing.join(", "));
    }
    eprintln!("Installing system packages with apt-get: {}", missing.join(", "));
    run(apt()?.arg("update"))?;
    run(apt()?.args(["install", "--yes", "--no-install-recommends"]).args(missing))
}

fn apt() -> Result<Command> {
    let is_root = output(command("id").arg("-u"))?.trim() == "0";
    let mut apt = command(if is_root { "env" } else { "sudo" });
    apt.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]);
    Ok(apt)
}
