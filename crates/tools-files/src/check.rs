use jipsa_messages::{Cure, message};
use jipsa_toolbox::{Call, Check, Health, Verdict};

use crate::Files;

pub(crate) fn check(files: &Files, _: &Call) -> Vec<Check> {
    vec![("index".to_owned(), verdict(files))]
}

fn verdict(files: &Files) -> Verdict {
    let folders = files.progress()?;
    if let Some(problem) = folders.iter().find_map(|folder| folder.blockage()) {
        return Err(problem);
    }
    if let Some(warning) = folders.iter().find_map(|folder| folder.warning()) {
        return Ok((Health::Warning, warning));
    }
    let files: usize = folders.iter().map(|folder| folder.files).sum();
    Ok(match folders.iter().find(|folder| folder.is_offline()) {
        Some(folder) => (
            Health::Warning,
            message!("doctor_offline", path = folder.path)
                .with_cure(Cure::RemoveFolder { path: folder.path.clone() }),
        ),
        None if folders.is_empty() => (
            Health::Warning,
            message!("doctor_no_folders").with_cure(Cure::AddFolder { path: None }),
        ),
        None if !folders.iter().any(|folder| folder.is_under_way()) => {
            (Health::Ok, message!("doctor_index", count = files))
        }
        None => (Health::Warning, message!("doctor_index_behind").with_cure(Cure::Index)),
    })
}
