//! Compiling for Windows and macOS on Linux.

pub(crate) mod wine;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::prepare;
use crate::shell::{cargo, command, output, run, rustc, target_folder};

/// Runs clippy on the platform crate as Windows and macOS see it.
pub(crate) fn lint() -> Result<()> {
    let mut clippy = Cross::new("cross-lint")?.cargo("clippy");
    clippy.args(["--target", "x86_64-pc-windows-msvc", "--target", "aarch64-apple-darwin"]);
    run(clippy.args(["--package", "jipsa-platform", "--all-targets", "--", "-D", "warnings"]))
}

/// Builds the standard library from its source, which serves every target, with or without rustup.
struct Cross {
    library: PathBuf,
    /// A target folder of its own, since build scripts run again when unstable features come on.
    folder: PathBuf,
}

impl Cross {
    fn new(name: &str) -> Result<Self> {
        Ok(Self { library: library()?, folder: target_folder()?.join(name) })
    }

    fn cargo(&self, verb: &str) -> Command {
        let mut cargo = cargo();
        cargo.args([verb, "--locked", "-Zbuild-std"]).env("RUSTC_BOOTSTRAP", "1");
        cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", &self.library);
        cargo.env("CARGO_TARGET_DIR", &self.folder);
        cargo
    }
}

/// rustup's `rust-src` component, or else conda-forge's copy of it.
fn library() -> Result<PathBuf> {
    const LIBRARY: &str = "lib/rustlib/src/rust/library";
    let own = PathBuf::from(rustc("sysroot")?).join(LIBRARY);
    if own.is_dir() {
        return Ok(own);
    }
    let version = output(command("rustc").arg("--version"))?;
    let version = version.split(' ').nth(1).context("rustc has no version")?;
    let programs = prepare::conda("rust-src", &["--no-deps", &format!("rust-src={version}")])
        .context("install micromamba, or run `rustup component add rust-src`")?;
    Ok(programs.with_file_name(LIBRARY))
}
