//! What only some computers can give a test. The macros that look for it compile this file too.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The folder of one public data set, if it is there.
pub fn data_set(name: &str) -> Option<PathBuf> {
    let mut above = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let workspace = above.find(|folder| folder.join("Cargo.lock").exists())?;
    let root = env::var_os("JIPSA_TEST_DATA").unwrap_or_else(|| "../shared/data".into());
    workspace.join(root).join(name).canonicalize().ok()
}

/// Runs a program where it may mount disks, which no other process sees.
pub fn with_own_mounts(program: impl AsRef<OsStr>) -> Command {
    let mut unshare = Command::new("unshare");
    unshare.args(["--map-root-user", "--mount"]).arg(program);
    unshare
}
