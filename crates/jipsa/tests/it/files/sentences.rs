//! What the rules make of sentences about files.

use std::fs::File;

use jiff::{ToSpan, ZonedDateTime};
use jipsa_testkit::{Run, Sandbox, eventually};
use serde_json::{Value, json};

use super::{index, names};
use crate::sandbox;

/// Each file, its text, and how many days ago it was saved.
const FILES: [(&str, &str, i64); 13] = [
    ("Documents/TaskFlow 기획서.md", "# 결재\nTaskFlow의 승인 프로세스는 세 단계다.", 40),
    ("Documents/approval.md", "The approval process has three steps.", 41),
    ("Documents/timesheet 51.csv", "hours,40", 0),
    ("Documents/timesheet 50.csv", "hours,38", 7),
    ("Documents/timesheet 47.csv", "hours,35", 28),
    ("Documents/회의록 월요일.txt", "안건", 0),
    ("Documents/회의록 금요일.txt", "안건", 7),
    ("Documents/taxes/홍길동 이력서.docx", "?", 100),
    ("Documents/계약서_최종_v2.hwp", "?", 100),
    ("Documents/photoshop tips.txt", "Layers", 100),
    ("Documents/garage door manual.pdf", "?", 100),
    ("Downloads/invoice.pdf", "?", 1),
    ("Downloads/ticket.pdf", "?", 20),
];

fn furnished() -> Sandbox {
    let mut user = sandbox();
    // A zone in which it is about noon, so that no test runs into midnight.
    let now = ZonedDateTime::now().timestamp();
    user.set("TZ", format!("NOON{}", now.as_second() / 3600 % 24 - 12));
    user.install_stand_in("Text Editor", "Name[ko]=텍스트 편집기\nCategories=TextEditor;");
    for (name, text, age) in FILES {
        let file = File::options().write(true).open(user.write(name, text)).unwrap();
        file.set_modified((now - (age * 24 + 1).hours()).try_into().unwrap()).unwrap();
    }
    index(&user, "Documents");
    index(&user, "Downloads");
    user
}

/// A turn's calls in a few words: what was opened, listed or counted.
fn gist(run: &Run) -> String {
    let name = |path: &Value| path.as_str().unwrap().rsplit('/').next().unwrap().to_owned();
    let gist = |event: &Value| match (event["tool"].as_str().unwrap(), &event["result"]) {
        ("open_path", result) => format!("open {}", name(&result["path"])),
        ("find_files", result) => format!("list {}", names(result).join(", ")),
        ("search_files", result) => format!("search {}", names(result).join(", ")),
        ("count_files", result) => format!("count {}", result["count"]),
        (tool, _) => tool.to_owned(),
    };
    run.events("result").iter().map(gist).collect::<Vec<_>>().join("; ")
}

#[test]
fn each_listed_sentence_finds_its_files() {
    let user = furnished();
    let lines = include_str!("../../data/files.txt").lines().filter(|it| !it.starts_with('#'));
    let mut wrong = Vec::new();
    for (number, line) in lines.filter(|line| !line.is_empty()).enumerate() {
        let (sentences, expected) = line.split_once(" =>").unwrap();
        // Opening one file again and again would be refused as a burst.
        std::fs::remove_file(user.path(".jipsa/launches.json")).ok();
        let ask = |sentence| user.ask(sentence, &["--conversation", &number.to_string()]);
        let runs: Vec<_> = sentences.split(" / ").map(ask).collect();
        let gist = gist(runs.last().unwrap());
        if gist.trim() != expected.trim() {
            wrong.push(format!("{line}, but: {gist}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_reply_shows_the_passage() {
    let run = furnished().ask("TaskFlow 승인 프로세스에 대해 뭐라고 썼지?", &[]).exits(0);
    assert_eq!(run.done()["model_calls"], 0);
    assert!(
        run.done()["reply"].as_str().unwrap().contains("승인 프로세스는 세 단계다."),
        "{run:?}"
    );
}

#[test]
fn the_latest_download_is_opened_though_nothing_was_watching() {
    let user = furnished();
    let photo = user.write("Downloads/photo.png", "?");
    user.ask("방금 다운받은 파일 열어줘", &[]).exits(0);
    eventually("it is opened", || json!(user.opened()) == json!([photo]));
}

#[test]
fn a_sentence_that_no_rule_knows_gives_hits_that_can_be_opened() {
    let user = furnished();
    let ask = |sentence| user.ask(sentence, &["--conversation", "c"]);
    let run = ask("how many steps does an approval take").exits(4);
    assert_eq!((run.events("plan").len(), run.events("call").len()), (0, 0));
    assert_eq!(names(&run.done()), ["approval.md"]);
    assert_eq!(gist(&ask("open the first one").exits(0)), "open approval.md");
}

#[test]
fn a_list_in_place_of_an_opened_file_says_so() {
    let user = furnished();
    user.run(&["ask", "the second one"]).exits(4).says("no list of files");
    user.run(&["ask", "open the timesheet"]).exits(0).says("Say more of its name");
    user.run(&["ask", "-c", "c", "open the timesheet"]).exits(0).says("Say its number");
    user.run(&["ask", "-c", "c", "open the ninth one"]).exits(4).says("it ends at 3");
}

#[test]
fn a_mistyped_name_opens_nothing_but_offers_its_file() {
    let user = furnished();
    user.write("Documents/주민등록등본.pdf", "?");
    user.write("Documents/shops.txt", "Open on Sundays. 열어줘");
    index(&user, "Documents");
    for (sentence, file) in [
        ("주민등록등번 열어줘", "주민등록등본.pdf"),
        ("open invoise", "invoice.pdf"),
        ("show me my invoise", "invoice.pdf"),
        ("이럭서 열어줘", "홍길동 이력서.docx"),
    ] {
        let run = user.ask(sentence, &["-c", sentence]).exits(4);
        assert_eq!(run.events("call").len(), 0);
        assert_eq!(names(&run.done()), [file]);
        assert_eq!(gist(&user.ask("1", &["-c", sentence])), format!("open {file}"));
    }
}

#[test]
fn a_mistyped_program_is_not_taken_for_its_installer() {
    let user = furnished();
    user.install_stand_in("Firefox", "");
    user.write("Downloads/Firefox Setup 130.exe", "?");
    index(&user, "Downloads");
    let run = user.ask("open my firefx", &[]).exits(4).says("open my firefox");
    assert_eq!(run.done()["hits"], json!([]));
}

#[test]
fn a_file_with_a_later_variant_is_not_opened() {
    let user = furnished();
    user.write("Documents/계획서_최종.txt", "하나");
    user.write("Documents/계획서_최종_진짜.txt", "둘");
    index(&user, "Documents");
    let gist = gist(&user.ask("계획서 열어줘", &[]));
    assert!(gist.starts_with("list") && gist.contains("진짜"), "{gist}");
}

#[test]
fn a_description_needs_no_verb() {
    let user = sandbox();
    user.write("Downloads/ticket.txt", "?");
    index(&user, "Downloads");
    for sentence in ["오늘 받은 파일", "files I got today", "today's downloads"] {
        user.ask(sentence, &[]).exits(0).says("ticket.txt");
    }
    user.ask("파일 좀 찾아줄래", &["-c", "c"]).exits(0).says("어떤 파일");
    user.ask("ticket", &["-c", "c"]).exits(0).says("ticket.txt");
    assert_eq!(user.ask("PDF", &[]).exits(4).calls(), [""; 0]);
}

#[test]
fn with_nothing_indexed_a_question_about_a_file_says_so() {
    let user = sandbox();
    user.ask("where is my invoice?", &[]).exits(4).says("no folder is indexed");
    user.ask("지난주 회의록 열어줘", &[]).exits(4).says("색인한 폴더가 없습니다");
}

#[test]
fn a_routine_for_the_latest_download_opens_the_one_of_the_moment() {
    let user = furnished();
    user.ask("open the file I just downloaded", &["-c", "c"]).exits(0);
    user.run(&["routines", "save", "fresh", "-c", "c"]).exits(0).says("Saved. To run it");
    user.write("Downloads/photo.png", "?");
    assert_eq!(gist(&user.ask("fresh", &[]).exits(0)), "open photo.png");
}

#[test]
fn a_new_folder_is_indexed_once_the_user_agrees() {
    let user = furnished();
    user.write("Desktop/todo.txt", "milk");
    user.ask("바탕화면 색인해줘", &[]).exits(3);
    user.ask("index my desktop", &["--yes"]).exits(0);
    assert_eq!(gist(&user.ask("search my files for milk", &[])), "search todo.txt");
}

#[test]
fn a_noun_keeps_a_last_syllable_that_looks_like_a_particle() {
    let user = furnished();
    for (sentence, query) in [
        ("성과 관련 문서 찾아줘", "성과"),
        ("치과 관련 문서 찾아줘", "치과"),
        ("사과 관련 문서 찾아줘", "사과"),
        ("오이 들어간 문서 찾아줘", "오이"),
        ("고양이 나오는 문서 찾아줘", "고양이"),
        ("효과 관련 문서 찾아줘", "효과"),
        ("안과 관련된 문서 찾아줘", "안과"),
        ("정형외과 관련된 문서 찾아줘", "정형외과"),
        ("종이 들어간 문서 찾아줘", "종이"),
        ("어린이 나오는 문서 찾아줘", "어린이"),
        ("휴가 언급된 문서 찾아줘", "휴가"),
        ("예산과 관련된 문서 찾아줘", "예산"),
        ("보증금이 들어간 문서 찾아줘", "보증금"),
    ] {
        assert_eq!(user.ask(sentence, &[]).events("call")[0]["args"]["query"], query);
    }
}

#[test]
fn a_length_of_time_counts_back_from_today() {
    let user = furnished();
    let today = ZonedDateTime::now().timestamp().in_tz("UTC").unwrap().date();
    for (sentence, start) in [
        ("반년 전에 받은 파일 보여줘", today.first_of_month() - 6.months()),
        ("show me the files from 180 days ago", today - 180.days()),
    ] {
        let run = user.ask(sentence, &["--dry-run"]);
        assert_eq!(run.events("plan")[0]["steps"][0]["args"]["modified_after"], start.to_string());
    }
}

#[test]
fn words_for_size_sort_by_it() {
    let user = furnished();
    for sentence in [
        "용량 큰 파일 뭐있어?",
        "크기가 큰 파일 보여줘",
        "용량 많이 차지하는 파일 뭐 있어?",
        "대용량 파일 찾아줘",
    ] {
        assert_eq!(user.ask(sentence, &[]).calls(), [r#"find_files {"sort":"largest"}"#]);
    }
}

#[test]
fn a_kind_of_program_opens_no_file() {
    let user = furnished();
    user.write("Documents/사과 이메일.txt", "?");
    user.write("Documents/납기 지연 메일.txt", "?");
    user.write("Documents/학교 캘린더.txt", "?");
    user.write("Documents/school calendar.pdf", "?");
    index(&user, "Documents");
    for sentence in
        ["메일 열어줘", "캘린더 열어줘", "이메일 열어줘", "open calendar", "open the calendar"]
    {
        assert_eq!(user.ask(sentence, &[]).exits(4).calls(), [""; 0], "{sentence}");
    }
    assert_eq!(gist(&user.ask("open the school calendar", &[])), "open school calendar.pdf");
}

#[test]
fn dates_synonyms_folders_and_wildcards_are_understood() {
    let last_year = format!("Documents/levy {}-06.pdf", ZonedDateTime::now().year() - 1);
    let user = sandbox();
    for name in [
        "Documents/세금계산서_2024-12.pdf",
        "Documents/202410_세금계산서.pdf",
        "Documents/세금계산서 11월.pdf",
        "Documents/invoice_Mar.pdf",
        "Documents/invoice_Apr.pdf",
        &last_year,
        "Documents/levy 2019.pdf",
        "Documents/Mina_Park_CV.docx",
        "Documents/연말정산/기부금.pdf",
        "Documents/Photoshop/brush.png",
        "Documents/제주 여행/IMG_1.jpg",
        "Documents/deck.pptx",
        "Documents/old deck.ppt",
        "Documents/공문.hwpx",
    ] {
        user.write(name, "?");
    }
    index(&user, "Documents");
    let levy = format!("list {}", &last_year["Documents/".len()..]);
    for (sentence, expected) in [
        ("12월 세금계산서 찾아줘", "list 세금계산서_2024-12.pdf"),
        ("10월 세금계산서 열어줘", "open 202410_세금계산서.pdf"),
        ("1월 세금계산서 열어줘", ""),
        ("open the March invoice", "open invoice_Mar.pdf"),
        ("find the invoice from April", "list invoice_Apr.pdf"),
        ("find last year's levy", &levy),
        ("작년 levy 찾아줘", &levy),
        ("find my resume", "list Mina_Park_CV.docx"),
        ("이력서 찾아줘", "list Mina_Park_CV.docx"),
        ("이력서 열어줘", "open Mina_Park_CV.docx"),
        ("연말정산 서류 찾아줘", "list 기부금.pdf"),
        ("open photoshop", ""),
        ("제주 여행 사진 찾아줘", "list IMG_1.jpg"),
        ("내이력서 찾아줘", "list Mina_Park_CV.docx"),
        ("find *.pptx", "list deck.pptx"),
        ("*.pptx 파일 찾아줘", "list deck.pptx"),
        ("how many *.ppt files do I have?", "count 1"),
        ("hwp 파일 찾아줘", "list 공문.hwpx"),
    ] {
        assert_eq!(gist(&user.ask(sentence, &[])), expected, "{sentence}");
    }
    assert_eq!(super::search(&user, &["*.pptx"]), ["deck.pptx"]);
    assert_eq!(super::search(&user, &["deck *.ppt"]), ["old deck.ppt"]);
    assert_eq!(super::search(&user, &["한글 파일"]), ["공문.hwpx"]);
    let related = user.ask("연말정산 관련 서류 찾아줘", &[]);
    assert_eq!(related.calls(), [r#"search_files {"query":"연말정산"}"#]);
}
