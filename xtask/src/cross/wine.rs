//! The Windows build's tests, under Wine.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::Cross;
use crate::prepare;
use crate::shell::{command, run};

const TARGET: &str = "x86_64-pc-windows-gnu";
const LINKER: &str = "x86_64-w64-mingw32-gcc";

const PACKAGES: &[(&str, &str)] = &[
    ("gcc-mingw-w64-x86-64-win32", LINKER),
    ("iproute2", "ip"),
    ("wine", "wine"),
    ("wine64", "/usr/lib/wine/wine64"),
    ("xauth", "xauth"),
    ("xvfb", "Xvfb"),
];

/// Runs a Windows program with a screen and a network of its own, and ends what it leaves running.
const SESSION: [&str; 9] = [
    "unshare",
    "--map-root-user",
    "--net",
    "xvfb-run",
    "--auto-servernum",
    "sh",
    "-c",
    r#"ip link set lo up; wine "$@"; status=$?; wineserver --kill; exit $status"#,
    "session",
];

/// Rust's library takes its randomness from a DLL that Wine 8 lacks. The older name does the same.
const RANDOMNESS: &str =
    "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n";

/// Tests that only Windows can pass.
const BEYOND_WINE: &[&str] = &[
    // Wine 8 resolves no path of over 260 characters.
    "a_deep_file_",
    // Its `cmd` misreads the way in which Rust escapes them.
    "percent_signs_",
];

#[derive(Args)]
pub(crate) struct Wine {
    /// Run only the tests whose names hold this.
    filter: Option<String>,
}

impl Wine {
    pub(crate) fn run(self) -> Result<()> {
        prepare::packages(PACKAGES)?;
        let cross = Cross::new("windows")?;
        let (startup, prefix) = (cross.folder.join("startup"), cross.folder.join("prefix"));
        compile_startup(&cross.library, &startup)?;
        create_prefix(&prefix)?;

        let mut test = cross.cargo("test");
        test.args(["--target", TARGET, "--no-fail-fast", "--test", "system", "--test", "windows"]);
        for setting in [
            format!("target.{TARGET}.rustflags={}", json!(["-L", startup])),
            format!("target.{TARGET}.runner={}", json!(SESSION)),
            // Optimizing it takes minutes.
            "profile.dev.package.rten.opt-level=0".to_owned(),
        ] {
            test.args(["--config", &setting]);
        }
        test.env("AWS_LC_SYS_PREBUILT_NASM", "1");
        test.arg("--").args(BEYOND_WINE.iter().flat_map(|name| ["--skip", name]));
        run(in_prefix(&mut test, &prefix).args(self.filter))
    }
}

/// The two objects that come with a ready-made library for this target, and that Cargo won't build.
fn compile_startup(library: &Path, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    ["rsbegin", "rsend"].into_iter().try_for_each(|name| {
        let mut rustc = command("rustc");
        rustc.env("RUSTC_BOOTSTRAP", "1").args(["--target", TARGET, "--crate-type", "lib"]);
        rustc.args(["--emit=obj", "-Cpanic=abort", "--out-dir"]).arg(folder);
        run(rustc.arg(library.join(format!("rtstartup/{name}.rs"))))
    })
}

fn create_prefix(prefix: &Path) -> Result<()> {
    let dll = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
    if dll.exists() {
        return Ok(());
    }
    let [program, arguments @ ..] = SESSION;
    run(in_prefix(&mut command(program), prefix).args(arguments).args(["wineboot", "--init"]))?;
    let exports = prefix.join("bcryptprimitives.def");
    fs::write(&exports, RANDOMNESS)?;
    run(command(LINKER).args(["-shared", "-o"]).args([dll, exports]))
}

fn in_prefix<'a>(command: &'a mut Command, prefix: &Path) -> &'a mut Command {
    command.env("WINEPREFIX", prefix).env("WINEDEBUG", "-all").env("LC_ALL", "C.UTF-8");
    // Wine would offer to download the first two, add to the real desktop's menu, and wait in its
    // debugger after a crash.
    command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=")
}
