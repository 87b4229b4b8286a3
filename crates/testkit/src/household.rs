//! An ordinary user's computer: a few programs, indexed documents, a repository and some servers.

use serde_json::{Value, json};

use crate::{Sandbox, peers, studio};

const FILES: [(&str, &str); 9] = [
    (
        "Documents/TaskFlow 승인 프로세스.md",
        "# 승인 프로세스\n\n100만 원 이하는 팀장이 승인하고, 그 이상은 본부장이 승인한다.\n\n\
         # 기한\n\n승인은 영업일 기준 3일 안에 끝낸다.\n",
    ),
    (
        "Documents/회의록 12월.txt",
        "12월 정기 회의\n참석: 기획팀, 개발팀\n결정: 신제품 출시는 3월 2일로 한다.\n\
         할 일: 가격표 확정, 보도자료 작성\n",
    ),
    ("Documents/Lease agreement.txt", "The rent is 1,200 dollars a month. No pets are allowed.\n"),
    ("Documents/Timesheet week 51.csv", "day,hours\nMonday,8\nTuesday,7\nWednesday,9\n"),
    ("Documents/Recipes/김치찌개.md", "# 김치찌개\n\n김치 300g, 돼지고기 200g, 두부 반 모\n"),
    ("Documents/Recipes/Pancakes.md", "# Pancakes\n\nTwo eggs, a cup of flour, a cup of milk.\n"),
    ("Downloads/Invoice 1041.txt", "Invoice 1041 from Northwind Paper. Total: 86 dollars.\n"),
    ("Downloads/Invoice 1042.txt", "Invoice 1042 from Harbor Coffee. Total: 240 dollars.\n"),
    ("Downloads/setup.sh", "echo installing\n"),
];

/// Furnishes a sandbox, and returns the entries for its `mcp.json`.
pub fn furnish(user: &Sandbox) -> Value {
    for (name, entry) in [
        ("Text Editor", "Name[ko]=텍스트 편집기\nCategories=TextEditor;"),
        ("Calculator", "Name[ko]=계산기"),
        ("KakaoTalk", "Name[ko]=카카오톡"),
        ("Slack", ""),
        ("Spotify", ""),
    ] {
        user.install_stand_in(name, entry);
    }
    for (path, text) in FILES {
        user.write(path, text);
    }
    user.write("Pictures/cat.png", studio::PNG);
    user.run(&["index", "Documents", "Downloads", "Pictures", "--words-only"]).exits(0);

    user.write(".gitconfig", "[user]\nname = Test\nemail = test@example.com\n");
    user.write("project/README.md", "A project\n");
    let git = "git init -qb main && git add . && git commit -qm 'Start the project'";
    let started = user.program("sh").current_dir(user.path("project")).args(["-c", git]).status();
    assert!(started.unwrap().success());
    user.write("project/README.md", "A project that sorts photos by date\n");

    json!({
        "fs": peers::filesystem(&user.path("")),
        "memory": peers::memory(&user.path(".memory.jsonl")),
        "git": peers::git(&user.path("project")),
        "time": peers::time(),
    })
}
