//! The licences of the crates in a package, most of which ask to be passed on with it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Deserialize;

use super::rustc;
use crate::shell::{cargo, output};

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Crate>,
}

#[derive(Deserialize)]
struct Crate {
    name: String,
    version: String,
    license: Option<String>,
    /// Ours have none.
    source: Option<String>,
    manifest_path: PathBuf,
}

/// Each text once, under the names of the crates that came with it.
pub(super) fn text() -> Result<String> {
    let platform = format!("--filter-platform={}", rustc("host-tuple")?);
    let metadata = output(cargo().args(["metadata", "--locked", "--format-version=1", &platform]))?;
    let Metadata { packages } = serde_json::from_str(&metadata)?;

    let mut users: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for Crate { name, version, license, manifest_path, .. } in
        packages.into_iter().filter(|it| it.source.is_some())
    {
        let mut texts = licence_files(&manifest_path.with_file_name(""))?;
        if texts.is_empty() {
            texts.extend(license);
        }
        for text in texts {
            users.entry(text).or_default().push(format!("{name} {version}"));
        }
    }
    let section =
        |(text, names): (String, Vec<String>)| format!("## {}\n\n{text}\n\n", names.join(", "));
    Ok(users.into_iter().map(section).collect())
}

fn licence_files(folder: &Path) -> Result<Vec<String>> {
    let is_one = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        ["LICEN", "COPYING", "NOTICE"].iter().any(|start| name.starts_with(start))
    };
    let files = folder.read_dir()?.flatten().filter(is_one).map(|entry| entry.path());
    let read = |file| Ok(String::from_utf8_lossy(&fs::read(file)?).trim().to_owned());
    files.filter(|file| file.is_file()).map(read).collect()
}
