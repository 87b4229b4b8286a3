use std::path::Path;

use jipsa_testkit::{Run, Sandbox};
use serde_json::json;

use crate::sandbox;

fn read(user: &Sandbox, path: impl AsRef<Path>) -> Run {
    user.run(&["call", "read_file", &json!({"path": path.as_ref()}).to_string()])
}

/// Writes a note whose path has over 260 characters, and returns that path from `Notes` on.
fn write_deep_note(user: &Sandbox) -> String {
    let deep = format!(r"Notes\{}회의록.txt", r"Quarterly reports of the second team\".repeat(8));
    user.write(&deep, "출장비 승인 절차를 바꾸기로 했다.");
    deep
}

#[test]
fn a_folder_is_searched_at_any_depth_and_in_any_case() {
    let user = sandbox();
    let deep = write_deep_note(&user);
    user.write(r"Notes\recipe.md", "Knead the dough.");
    for spelling in ["Notes", "NOTES/"] {
        user.run(&["index", "--words-only", spelling]).exits(0);
    }
    let folders = user.run(&["folders", "list", "--json"]).exits(0).json();
    assert_eq!(folders["folders"].as_array().unwrap().len(), 1);

    let hits = user.run(&["search", "--json", "승인 절차"]).exits(0).json()["hits"].take();
    let path = hits[0]["path"].as_str().unwrap();
    assert!(path.ends_with(&deep) && !path.starts_with(r"\\"), "{path}");
    read(&user, "notes/RECIPE.MD").exits(0).says("Knead");
}

#[test]
fn a_deep_file_is_within_its_indexed_folder() {
    let user = sandbox();
    let deep = write_deep_note(&user);
    user.run(&["index", "--words-only", "Notes"]).exits(0);
    read(&user, deep).exits(0).says("출장비");
}

#[test]
fn no_spelling_reads_a_secret() {
    let user = sandbox();
    user.write(r"Notes\passwords.txt", "hunter2");
    user.run(&["index", "--words-only", "Notes"]).exits(0);
    for name in ["passwords.txt", "PASSWORDS.TXT", "passwords.txt.", "passwords.txt::$DATA"] {
        read(&user, format!(r"Notes\{name}")).exits(1);
    }
}

#[test]
fn a_tool_follows_no_path_to_a_computer_that_the_user_did_not_choose() {
    let user = sandbox();
    let arguments = json!({"path": r"\\localhost\jipsa-absent\report.pdf"}).to_string();
    user.run(&["call", "open_path", &arguments]).exits(1).says("outside the indexed folders");
}
