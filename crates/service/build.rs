//! Builds the page in `ui/`, which the service embeds. Nothing is written outside `OUT_DIR`.

#![allow(clippy::print_stdout)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const SOURCES: [&str; 6] =
    ["index.html", "package.json", "package-lock.json", "public", "src", "vite.config.ts"];
const ROOT: &str = "../..";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() {
    if let Err(cause) = build() {
        println!("cargo::error=The page could not be built: {cause}");
        println!("cargo::error=It needs Node.js 20.19 or later, with npm: https://nodejs.org");
    }
}

fn build() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let work = out.join("ui");
    fs::create_dir_all(&work)?;
    for name in SOURCES {
        take(&Path::new("ui").join(name), &out)?;
    }
    // Only the page's own texts are watched, so that editing the others doesn't build it again.
    // A new language is noticed by the list of languages.
    println!("cargo::rerun-if-changed=../locales/src/lang.rs");
    fs::remove_dir_all(out.join("locales")).ok();
    for lang in Path::new(ROOT).join("locales").read_dir()? {
        let texts = Path::new("locales").join(lang?.file_name()).join("page");
        if Path::new(ROOT).join(&texts).is_dir() {
            take(&texts, &out)?;
        }
    }

    let (wanted, receipt) =
        (fs::read(work.join("package-lock.json"))?, work.join("installed.json"));
    if !fs::read(&receipt).is_ok_and(|installed| installed == wanted) {
        let install = ["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
        run(Command::new(NPM).args(install).current_dir(&work))?;
        fs::write(receipt, wanted)?;
    }
    let vite = ["node_modules/vite/bin/vite.js", "build", "--emptyOutDir", "--outDir", "../page"];
    run(Command::new("node").args(vite).env("NODE_ENV", "production").current_dir(&work))
}

/// Copies a part of the project to the same place under `out`, and watches it.
fn take(part: &Path, out: &Path) -> io::Result<()> {
    let source = Path::new(ROOT).join(part);
    println!("cargo::rerun-if-changed={}", source.display());
    mirror(&source, &out.join(part))
}

fn mirror(source: &Path, copy: &Path) -> io::Result<()> {
    if !source.is_dir() {
        return fs::copy(source, copy).map(drop);
    } else if copy.exists() {
        fs::remove_dir_all(copy)?;
    }
    fs::create_dir_all(copy)?;
    source.read_dir()?.try_for_each(|entry| {
        entry.and_then(|entry| mirror(&entry.path(), &copy.join(entry.file_name())))
    })
}

fn run(command: &mut Command) -> io::Result<()> {
    let name = command.get_program().display().to_string();
    // Cargo reads this script's standard output for orders.
    match command.stdout(io::stderr()).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(io::Error::other(format!("`{name}` failed ({status})"))),
        Err(cause) => Err(io::Error::other(format!("`{name}` could not be started: {cause}"))),
    }
}
