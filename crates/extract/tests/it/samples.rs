//! Files from other programs, which are kept outside the project.

use jipsa_extract::Limits;

use crate::support::extractor;

/// Checks that each file, named by its path in the test data, has these phrases in its text.
pub(crate) fn assert_public_files_hold(files: &[(&str, &[&str])]) {
    let mut extractor = extractor(Limits::default());
    for (path, phrases) in files {
        let (set, name) = path.split_once('/').unwrap();
        let folder = jipsa_testkit::public_data(set);
        let document = extractor.extract(&folder.join(name));
        let text = document.unwrap_or_else(|skip| panic!("{path}: {skip}")).text();
        for phrase in *phrases {
            assert!(text.contains(phrase), "{path}: no {phrase:?} in {text:?}");
        }
    }
}
