use std::path::PathBuf;

use anyhow::Result;
use jipsa_testkit::peers;

use crate::shell::{cargo, command, output, run};
use crate::{cross, page, prepare};

/// Runs rustfmt with these flags.
pub(crate) fn format(flags: &[&str]) -> Result<()> {
    run(cargo().args(["fmt", "--all"]).args(flags))?;
    // `cargo fmt` doesn't see the modules that `tools!` declares.
    let tools = output(command("git").args(["ls-files", "-co", "crates/tools-*/src/tools/*.rs"]))?;
    run(command("rustfmt").args(["--edition", "2024"]).args(flags).args(tools.lines()))
}

pub(crate) fn all() -> Result<()> {
    format(&["--check"])?;
    page::lint()?;
    python()?;
    javascript()?;
    scripts()?;
    workflows()?;
    run(command(cargo_deny()?).args(["--workspace", "--locked", "check", "licenses"]))?;
    prepare::webview()?;
    run(cargo().args([
        "clippy",
        "--workspace",
        "--all-targets",
        "--locked",
        "--",
        "-D",
        "warnings",
    ]))?;
    cross::lint()
}

fn python() -> Result<()> {
    let tools = prepare::python("linters", &["ruff==0.17.8", "mypy==2.5.0"])?;
    let files = output(command("git").args(["ls-files", "*.py"]))?;
    let ruff = || command(tools.join("ruff"));
    run(ruff().args(["check", "--no-cache"]).args(files.lines()))?;
    run(ruff().args(["format", "--no-cache", "--check"]).args(files.lines()))?;

    let mut mypy = command(tools.join("mypy"));
    mypy.args(["--strict", "--ignore-missing-imports", "--cache-dir"]);
    let sources = files.lines().filter(|file| !file.contains("/tests/"));
    run(mypy.arg(peers::folder().join("mypy")).args(sources))
}

fn javascript() -> Result<()> {
    let packages = ["eslint@9", "@eslint/js@9", "globals@16"];
    let modules = prepare::node("eslint", &packages)?.join("node_modules");
    let files = output(command("git").args(["ls-files", "*.cjs", "apps/*.js"]))?;
    let mut eslint = command(modules.join(".bin/eslint"));
    run(eslint.env("NODE_PATH", &modules).args(["--max-warnings", "0"]).args(files.lines()))
}

fn scripts() -> Result<()> {
    prepare::packages(&[("shellcheck", "shellcheck")])?;
    let files = output(command("git").args(["ls-files", "*.sh", ".ci/run"]))?;
    run(command("shellcheck").args(files.lines()))
}

fn workflows() -> Result<()> {
    let install =
        |_| prepare::conda("actionlint", &["actionlint=1.7"]).map(|it| it.join("actionlint"));
    run(&mut command(which::which("actionlint").or_else(install)?))
}

/// conda-forge's build spares several minutes of compiling.
fn cargo_deny() -> Result<PathBuf> {
    if let Ok(installed) = which::which("cargo-deny") {
        return Ok(installed);
    } else if which::which("micromamba").is_ok() {
        return Ok(prepare::conda("cargo-deny", &["cargo-deny=0.19"])?.join("cargo-deny"));
    }
    let root = peers::folder().join("cargo-deny-built");
    eprintln!("Installing into {}: cargo-deny", root.display());
    run(cargo().args(["install", "--locked", "--debug", "cargo-deny@^0.19", "--root"]).arg(&root))?;
    Ok(root.join("bin/cargo-deny"))
}
