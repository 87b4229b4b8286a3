//! The files toolbox, by `jipsa call`.

use std::os::unix::fs::symlink;

use jipsa_testkit::{Say, eventually};
use serde_json::json;

use super::{add_sample, call, index, names, with_documents};
use crate::{sandbox, with_model};

#[test]
fn files_are_indexed_found_counted_and_listed() {
    let user = sandbox();
    user.write("Documents/taxes/2025 return.txt", "A refund is due, at long last.");
    user.write("Documents/taxes/receipt.png", "?");
    user.write("Documents/주간 회의록.md", "안건");
    assert_eq!(call(&user, "index_files", json!({"folder": "문서"}))["indexed"], 3);

    let find = |arguments| call(&user, "find_files", arguments);
    assert_eq!(names(&find(json!({"name": "ㅎㅇㄹ"}))), ["주간 회의록.md"]);
    assert_eq!(find(json!({"name": "reciept"}))["hits"][0]["match"], "fuzzy");
    let largest = find(json!({"sort": "largest", "limit": 1, "folder": ""}));
    assert_eq!((names(&largest), &largest["total"]), (vec!["2025 return.txt".into()], &json!(3)));
    assert_eq!(call(&user, "count_files", json!({"folder": "taxes", "kind": "image"}))["count"], 1);

    let listed = |arguments| call(&user, "list_folders", arguments)["folders"].take();
    assert_eq!(listed(json!({}))[0]["count"], 3);
    let inside = json!([{"path": user.path("Documents/taxes"), "count": 2}]);
    assert_eq!(listed(json!({"folder": "Documents"})), inside);
}

#[test]
fn reading_goes_on_from_a_hit_and_from_page_to_page() {
    let book = format!("{}\nWe lit the lamp.\n{}", "Nothing. ".repeat(200), "Later. ".repeat(200));
    let user = with_documents(&[("Documents/book.txt", &book)]);
    let hit = call(&user, "search_files", json!({"query": "lamp"}))["hits"][0].take();
    let (mut cursor, mut text) = (hit["cursor"].clone(), String::new());
    while !cursor.is_null() {
        let arguments = json!({"path": hit["path"], "cursor": cursor, "max_chars": 500});
        let mut page = call(&user, "read_file", arguments);
        text += page["text"].as_str().unwrap();
        cursor = page["next_cursor"].take();
    }
    assert!(text.starts_with("We lit") && book.trim_end().ends_with(&text), "{text}");
}

#[test]
fn what_is_read_says_on_which_page_slide_sheet_or_section_it_stands() {
    let user = with_documents(&[("Documents/plain.txt", "No pages here")]);
    let read = |name: &str, query: &str| {
        let arguments = json!({"path": format!("Documents/{name}"), "query": query});
        call(&user, "read_file", arguments)["text"].as_str().unwrap().to_owned()
    };
    for (name, marked) in [
        ("cid-font.pdf", ["[page 1]\n전세 계약은", "\n\n[page 3]\n보증금"]),
        ("deck.pptx", ["[slide 1]\n신제품", "\n\n[slide 3]\n봄에"]),
        ("book.xlsx", ["[sheet 근무표]\n", "\n\n[sheet 경비]\n"]),
        ("report.docx", ["[section 승인 절차]\n", "\n\n[section 예산]\n"]),
    ] {
        add_sample(&user, name);
        let text = read(name, "");
        assert!(marked.iter().all(|marked| text.contains(marked)), "{name}: {text}");
    }
    assert!(read("cid-font.pdf", "deposit").starts_with("[page 3]\n보증금"));
    assert_eq!(read("plain.txt", ""), "No pages here");
}

#[test]
fn reading_stays_inside_the_folders_and_away_from_secrets() {
    let user = with_documents(&[
        ("Documents/.env", "TOKEN=hunter"),
        ("Documents/credentials.json", "hunter"),
        ("Documents/id_rsa", "hunter"),
        ("Documents-old/diary.txt", "hunter"),
    ]);
    symlink("../Documents-old/diary.txt", user.path("Documents/door.txt")).unwrap();
    symlink(".env", user.path("Documents/window.txt")).unwrap();
    let refuses = |path: &str, why| {
        let run = user.run(&["call", "--json", "read_file", &json!({"path": path}).to_string()]);
        assert!(run.json()["isError"] == true && !run.stdout.contains("hunter"), "{run:?}");
        run.exits(1).says(why);
    };
    for path in
        ["Documents-old/diary.txt", "Documents/../Documents-old/diary.txt", "Documents/door.txt"]
    {
        refuses(path, "outside the indexed folders");
    }
    for name in [".env", "credentials.json", "id_rsa", "window.txt"] {
        refuses(&format!("Documents/{name}"), "never read it");
    }

    // Jipsa's own settings stay private wherever they are.
    let mut user = sandbox();
    user.set("JIPSA_HOME", user.path("Documents/assistant"));
    user.write("Documents/assistant/mcp.json", r#"{"mcpServers": {}}"#);
    assert_eq!(index(&user, "Documents")["indexed"], 0);
    user.run(&["call", "read_file", r#"{"path": "Documents/assistant/mcp.json"}"#]).exits(1);
}

#[test]
fn a_file_is_opened_revealed_or_handed_to_a_program() {
    let user = with_documents(&[("Documents/a note.txt", "")]);
    user.install_stand_in("Text Editor", "");
    let (note, folder) = (user.path("Documents/a note.txt"), user.path("Documents"));
    for (arguments, opened) in [
        (json!({"path": "~/Documents/a note.txt"}), json!(note)),
        (json!({"path": note, "reveal": true}), json!(folder)),
        (json!({"path": note, "with": "text editor"}), json!("Text Editor")),
    ] {
        assert_eq!(call(&user, "open_path", arguments)["path"], json!(note));
        eventually("it is opened", || json!(user.opened().last()) == opened);
    }
    user.run(&["call", "open_path", r#"{"path": "gone.txt"}"#]).exits(1).says("nothing at");
}

#[test]
fn a_plan_asks_before_it_opens_what_could_run_or_indexes_a_new_folder() {
    let plans = [
        ("open_path", json!({"path": "~/Documents/setup.sh"})),
        ("open_path", json!({"path": "~/Documents/report.pdf"})),
        ("index_files", json!({"folder": "Documents"})),
    ];
    let (user, _model) = with_model(plans.clone().map(|step| Say::plan(&[step])));
    user.write("Documents/setup.sh", "");
    symlink("setup.sh", user.path("Documents/report.pdf")).unwrap();
    for (tool, _) in plans {
        let run = user.ask("do the needful", &[]).exits(3);
        assert_eq!(run.events("confirm")[0]["tool"], tool);
    }
    assert_eq!(user.opened().len(), 0);
    assert_eq!(call(&user, "list_folders", json!({}))["folders"], json!([]));
}

#[test]
fn exported_logins_and_withheld_files_are_neither_found_nor_read() {
    let logins = "name,url,username,password\nBank,https://a.example,me,hunter\n";
    let hidden = ["Chrome Passwords (1).csv", "export.csv", "credentials (2).json", "diary/1.md"];
    let user = with_documents(&[
        ("Documents/Chrome Passwords (1).csv", "hunter"),
        ("Documents/export.csv", logins),
        ("Documents/credentials (2).json", "hunter"),
        ("Documents/.jipsaignore", "diary/"),
        ("Documents/diary/1.md", "hunter"),
        ("Documents/Keychains/client_secretary.md", "hunter"),
        ("Documents/README", "hunter"),
    ]);
    let found = user.run(&["search", "hunter", "--json"]).json();
    let mut found = names(&found);
    found.sort();
    assert_eq!(found, ["README", "client_secretary.md"]);
    for name in hidden {
        let path = json!({"path": format!("Documents/{name}")}).to_string();
        user.run(&["call", "read_file", &path]).exits(1);
    }
    let index = user.path(".jipsa/index").metadata().unwrap();
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&index) & 0o077, 0);
}

#[test]
fn a_file_under_company_drm_is_not_said_to_have_a_password() {
    let user = sandbox();
    user.write(
        "Documents/plan.hwp",
        [b"SCDSA002".as_slice(), &[1, 200, 3, 7].repeat(999)].concat(),
    );
    index(&user, "Documents");
    user.run(&["call", "read_file", r#"{"path": "Documents/plan.hwp"}"#]).exits(1).says("DRM");
}
