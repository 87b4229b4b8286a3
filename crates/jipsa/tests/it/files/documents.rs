//! Files as they come: in every format and encoding, and under any name.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use jipsa_testkit::public_data;
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;

use super::{call, index, names, search};
use crate::sandbox;

#[jipsa_testkit::needs_data("documents")]
#[test]
fn every_public_document_is_found_by_its_phrase_or_skipped_with_its_reason() {
    let folder = public_data("documents");
    let manifest = fs::read_to_string(folder.join("manifest.tsv")).unwrap();
    let rows: Vec<Vec<_>> = manifest.lines().skip(1).map(|it| it.split('\t').collect()).collect();
    let user = sandbox();
    for row in &rows {
        user.write(Path::new("Documents").join(row[0]), fs::read(folder.join(row[0])).unwrap());
    }
    let report = index(&user, "Documents");
    let collapse = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");

    assert!(!rows.is_empty());
    for row in rows {
        let (name, phrase, expected) = (row[0], row[4], row[6]);
        let path = json!(user.path("Documents").join(name));
        if expected == "text" {
            // Some samples are one document in several formats.
            let hits = search(&user, &["--limit", "3", phrase]);
            assert!(hits.iter().any(|hit| hit == name), "{name}: {hits:?}");
            let read = call(&user, "read_file", json!({"path": path, "query": phrase}));
            assert!(collapse(read["text"].as_str().unwrap()).contains(phrase), "{name}: {read}");
        } else {
            let skipped =
                report["skipped"].as_array().unwrap().iter().find(|it| it["path"] == path);
            let reason = expected.replace("no-text", "no_text").replace("unchecked", "unreadable");
            assert_eq!(skipped.expect(name)["reason"], reason);
            assert_eq!(search(&user, &["--name", "--limit", "1", name]), [name]);
        }
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let text = "이름,내용\n김철수,다음 주 회의에서 예산 승인 절차를 논의합니다\n";
    let windows = text.replace('\n', "\r\n");
    let user = sandbox();
    user.write("Documents/a.csv", text);
    user.write("Documents/b.csv", encoding_rs::EUC_KR.encode(&windows).0);
    let wide = "\u{feff}".encode_utf16().chain(windows.encode_utf16()).flat_map(u16::to_le_bytes);
    user.write("Documents/c.csv", wide.collect::<Vec<_>>());
    user.write("Documents/d.csv", text.nfd().collect::<String>());
    index(&user, "Documents");

    let found = call(&user, "search_files", json!({"query": "예산 승인"}));
    assert_eq!(names(&found), ["a.csv", "b.csv", "c.csv", "d.csv"]);
    let seen = |hit: &Value| {
        let read = call(&user, "read_file", json!({"path": hit["path"]}));
        json!([hit["snippet"], hit["score"], read["text"].as_str().map(str::trim_end)])
    };
    let seen: Vec<_> = found["hits"].as_array().unwrap().iter().map(seen).collect();
    assert!(seen.iter().all(|it| *it == seen[0]), "{seen:#?}");
}

#[test]
fn the_path_of_a_hit_leads_back_to_its_file_whatever_its_name() {
    let decomposed: String = "회의록.md".nfd().collect();
    let plain = ["my_file.md", "my-file.md", "my file.md", "🐘.md", "-rf.md", &decomposed];
    let odd = [&b"\xb0\xa1.md"[..], b"\xb0\xa2.md"].map(OsStr::from_bytes);
    let user = sandbox();
    let files: Vec<_> = plain.into_iter().map(OsStr::new).chain(odd).collect();
    for (number, name) in files.iter().enumerate() {
        user.write(Path::new("Documents").join(name), format!("elephant{number}"));
    }
    assert_eq!(index(&user, "Documents")["indexed"], files.len());

    for word in (0..files.len()).map(|number| format!("elephant{number}")) {
        let found = call(&user, "search_files", json!({"query": word}));
        assert_eq!(
            call(&user, "read_file", json!({"path": found["hits"][0]["path"]}))["text"],
            word
        );
    }
    let typed = call(&user, "read_file", json!({"path": "~/Documents/회의록.md"}));
    assert_eq!(typed["text"], "elephant5");
}
