//! This system's installer, and an archive of the command alone, in `target/package`.

mod audit;
mod notices;

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::json;

use self::audit::Audit;
use crate::prepare;
use crate::shell::{cargo, command, run, rustc, target_folder, workspace};

/// Tauri's name for the kind of installer, and ours for the file.
const INSTALLER: (&str, &str) = cfg_select! {
    windows => ("nsis", "jipsa-setup.exe"),
    target_os = "macos" => ("dmg", "jipsa.dmg"),
    _ => ("deb", "jipsa.deb"),
};
const NOTICES: &str = "THIRD-PARTY-LICENSES.txt";
const ARCHIVE: &str = if cfg!(windows) { "zip" } else { "tar.gz" };

/// The folders of this machine whose paths a compiler would write into a program.
struct Places {
    cargo: PathBuf,
    rust: PathBuf,
    /// Apart from other release builds, which have other flags.
    target: PathBuf,
}

pub(crate) fn all() -> Result<()> {
    prepare::webview()?;
    let places = Places::find()?;
    build(&places)?;

    // A package reaches `target/package` only once it has passed.
    let stage = emptied(places.target.join("stage"))?;
    let jipsa = places.target.join(format!("release/jipsa{EXE_SUFFIX}"));
    fs::write(stage.join(NOTICES), notices::text()?)?;
    let installer = bundle(&places, &jipsa, &stage)?;
    let archive = archive(&jipsa, &stage)?;
    if cfg!(target_os = "linux") {
        run(command("dpkg-deb").arg("--raw-extract").arg(&installer).arg(stage.join("deb")))?;
    } else {
        // The installer is compressed, and this is all else that it holds.
        let app = format!("jipsa-desktop{EXE_SUFFIX}");
        fs::copy(jipsa.with_file_name(&app), stage.join(&app))?;
    }
    Audit::of_this_machine(&places)?.check(&stage)?;

    let folder = emptied(workspace().join("target/package"))?;
    for package in [installer, archive] {
        let path = folder.join(package.file_name().unwrap_or_default());
        let bytes = fs::copy(package, &path)?;
        println!("{} ({:.1} MB)", path.display(), bytes as f64 / 1e6);
    }
    Ok(())
}

impl Places {
    fn find() -> Result<Self> {
        let cargo = env::var_os("CARGO_HOME").map(PathBuf::from);
        let cargo = cargo.or_else(|| Some(env::home_dir()?.join(".cargo")));
        Ok(Self {
            cargo: cargo.context("set CARGO_HOME")?,
            rust: rustc("sysroot")?.into(),
            target: target_folder()?.join("packaging"),
        })
    }
}

fn build(places: &Places) -> Result<()> {
    // Of two that fit a path, the later counts.
    let names = [
        (places.cargo.as_path(), "/cargo"),
        (&places.rust, "/rust"),
        (workspace(), "/jipsa"),
        (&places.target, "/target"),
    ];
    let remap = |(path, name): (&Path, _)| format!("--remap-path-prefix={}={name}", path.display());
    let mut flags = names.map(remap).to_vec();
    let mut cargo = cargo();
    if cfg!(windows) {
        // Users have no Visual C++ runtime, and only MSVC keeps the paths of C sources.
        flags.push("-Ctarget-feature=+crt-static".into());
        cargo.env("CL", format!(r#"/d1trimfile:"{}""#, places.cargo.display()));
    }
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    cargo.args(["build", "--release", "--locked", "-p", "jipsa", "-p", "jipsa-desktop"]);
    run(cargo.arg("--target-dir").arg(&places.target))
}

fn bundle(places: &Places, jipsa: &Path, stage: &Path) -> Result<PathBuf> {
    let (kind, name) = INSTALLER;
    // Tauri puts this beside the app, without the platform in its name.
    fs::copy(jipsa, places.target.join(format!("jipsa-{}{EXE_SUFFIX}", rustc("host-tuple")?)))?;
    let resources = json!({stage.join(NOTICES).to_string_lossy(): NOTICES});
    let extra =
        json!({"bundle": {"externalBin": [places.target.join("jipsa")], "resources": resources}});
    let bundles = emptied(places.target.join("release/bundle").join(kind))?;

    let tools = prepare::node("tauri", &["@tauri-apps/cli@2.13.1"])?;
    let mut tauri = command("node");
    tauri.arg(tools.join("node_modules/@tauri-apps/cli/tauri.js"));
    tauri.args(["bundle", "--ci", "--bundles", kind, "--config", &extra.to_string()]);
    run(tauri
        .current_dir(workspace().join("apps/desktop"))
        .env("CARGO_TARGET_DIR", &places.target))?;

    let installer = stage.join(name);
    let mut made = bundles.read_dir()?.flatten().map(|entry| entry.path());
    let made = made.find(|path| path.extension() == installer.extension());
    fs::rename(made.context("Tauri made no installer")?, &installer)?;
    Ok(installer)
}

fn archive(jipsa: &Path, stage: &Path) -> Result<PathBuf> {
    let name = format!("jipsa-{OS}-{ARCH}");
    let folder = emptied(stage.join(&name))?;
    for file in [jipsa, &workspace().join("LICENSE"), &stage.join(NOTICES)] {
        fs::copy(file, folder.join(file.file_name().unwrap_or_default()))?;
    }
    let archive = format!("{name}.{ARCHIVE}");
    run(command("tar").current_dir(stage).args(["--numeric-owner", "-acf", &archive, &name]))?;
    Ok(stage.join(archive))
}

fn emptied(folder: PathBuf) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}
