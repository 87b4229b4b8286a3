//! Joins each language's `locales/LANG/messages/*.ftl` into one text, so that no list names them.
//!
//! They have a folder to themselves because Cargo can watch only a whole folder for new files, and
//! nearly every crate is built again when this one is.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=../locales/src/lang.rs");
    let mut texts = Vec::new();
    for language in sorted("../../locales".as_ref())?.iter().filter(|it| it.is_dir()) {
        let folder = language.join("messages");
        println!("cargo::rerun-if-changed={}", folder.display());
        let mut files = sorted(&folder)?;
        files.retain(|file| file.extension().is_some_and(|it| it == "ftl"));
        let files: Vec<String> = files.iter().map(fs::read_to_string).collect::<Result<_, _>>()?;
        texts.push((language.file_name().unwrap_or_default().to_owned(), files.join("\n")));
    }
    let out = env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?;
    fs::write(Path::new(&out).join("texts.rs"), format!("{texts:?}"))
}

fn sorted(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths: Vec<_> = paths.collect::<io::Result<_>>()?;
    paths.sort();
    Ok(paths)
}
