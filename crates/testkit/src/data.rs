use std::env;
use std::path::{Path, PathBuf};

/// The folder of one public data set, or `None` after reporting the calling test as skipped.
///
/// # Panics
///
/// When `CI` is set and the set is absent, so that CI never skips unnoticed.
pub fn public_data(set: &str) -> Option<PathBuf> {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let root = env::var_os("JIPSA_TEST_DATA").unwrap_or_else(|| "../shared/data".into());
    let folder = workspace.join(root).join(set);
    if let Ok(folder) = folder.canonicalize() {
        return Some(folder);
    }
    assert!(env::var_os("CI").is_none(), "no test data at {}", folder.display());
    eprintln!("skipped: the data set `{set}` is absent; point JIPSA_TEST_DATA at its parent");
    None
}
