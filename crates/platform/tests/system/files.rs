use std::fs::{self, File};

use jipsa_platform::files::{is_package, replace};
use jipsa_platform::paths::canonical;

#[test]
fn a_deep_file_starts_with_the_folders_above_it() {
    let folder = tempfile::tempdir().unwrap();
    let top = canonical(folder.path()).unwrap();
    let deep = (0..8).fold(top, |path, _| path.join("Quarterly reports of the second team"));
    fs::create_dir_all(&deep).unwrap();
    assert!(deep.as_os_str().len() > 260);
    assert_eq!(canonical(&deep).unwrap().as_os_str(), deep.as_os_str());
}

#[cfg(any(windows, target_os = "macos"))]
#[test]
fn a_path_gets_the_case_that_the_disk_has() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("Taxes")).unwrap();
    assert!(canonical(&folder.path().join("tAXES")).unwrap().ends_with("Taxes"));
}

#[cfg(windows)]
#[test]
fn another_computer_is_told_in_every_spelling() {
    let host = |path: &str| jipsa_platform::paths::host(path.as_ref());
    for path in [r"\\NAS\docs\a.txt", "//nas/docs", r"\\?\UNC\nas\docs"] {
        assert_eq!(host(path).unwrap(), "nas", "{path}");
    }
    for path in [r"\\.\UNC\nas\docs", r"\??\UNC\nas\docs", r"\\nas", r"/\nas/docs"] {
        assert!(host(path).is_some(), "{path}");
    }
    assert_eq!([r"C:\docs", r"\\?\C:\docs", r"\docs", "docs"].map(host), [const { None }; 4]);
}

#[test]
fn a_file_is_replaced_while_another_program_reads_it() {
    let folder = tempfile::tempdir().unwrap();
    let [draft, path] = ["draft", "settings"].map(|name| folder.path().join(name));
    fs::write(&path, "old").and_then(|()| fs::write(&draft, "new")).unwrap();
    let reader = File::open(&path).unwrap();
    let reading = std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(20));
        drop(reader);
    });
    replace(&draft, &path).unwrap();
    reading.join().unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
}

#[test]
fn a_bundle_is_a_package_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for name in ["Setup.PKG", "Helper.xpc/Contents/Info.plist", "v1.2"] {
        fs::create_dir_all(path(name)).unwrap();
    }
    let judged = ["Setup.PKG", "Helper.xpc", "v1.2"].map(|name| is_package(&path(name)));
    assert_eq!(judged, [true, true, false]);
}
