//! What comes first in a home, and what is no match at all.

use jipsa_index::Depth;

use crate::home::{Home, NOTHING};

const HOME: [(&str, &str); 8] = [
    ("작업실/문서4.txt", "작업실 임대 조건: 권리금 800만 원, 전기 증설 공사비는 임차인이 낸다."),
    ("작업실/kiln_repair.txt", "Invoice for kiln repair. Two elements replaced. Total due $412."),
    (
        "car/policy.txt",
        "Motor policy. Premium $930 a year, excess $250, windscreen cover included.",
    ),
    ("scan0009.txt", "Dr. Amin's dental clinic: your check-up and cleaning is on 9 May at 10:30."),
    ("요리/수제비.txt", "수제비 레시피: 밀가루 반죽을 30분 재우고 멸치 육수에 얇게 떼어 넣는다."),
    ("pay.txt", "Payslip for April. Gross 4,100, tax 610, net pay 3,490, paid on the 25th."),
    ("diary.md", "오늘은 비가 왔다. 지금 생각하면 우산을 챙겼어야 했다. The screen door squeaks."),
    ("manual.txt", "Toaster manual. Empty the crumb tray weekly. Never use a fork inside."),
];

#[test]
fn a_home_gives_the_right_file_or_none() {
    let home = Home::with_model(&HOME);
    home.update(Depth::Full);
    for (question, file) in [
        ("권리금이 얼마였더라?", "작업실/문서4.txt"),
        ("치과 언제 가기로 했지", "scan0009.txt"),
        ("recipe for flour dough in anchovy broth", "요리/수제비.txt"),
        ("4월 월급 실수령액", "pay.txt"),
    ] {
        assert_eq!(home.search(question), [file], "{question}");
    }
    for chat in ["지금 몇 시쯤 됐어", "lock my screen", "ㄱㅅ", "일러스트레이터 켜줘", "zxqvkj"]
    {
        assert_eq!(home.search(chat), NOTHING, "{chat}");
    }
    assert_eq!(home.guesses("the manual for the washing machine")[0], "manual.txt");
}

#[test]
fn without_vectors_a_part_of_the_words_is_only_a_guess() {
    let home = Home::indexed(&HOME);
    assert_eq!(home.search("권리금이 얼마였더라?"), ["작업실/문서4.txt"]);
    assert_eq!(home.guesses("washing machine manual"), ["manual.txt"]);
    for chat in ["지금 몇 시쯤 됐어", "lock my screen", "일러스트레이터 켜줘"] {
        assert_eq!(home.search(chat), NOTHING, "{chat}");
    }
}

#[test]
fn folders_kinds_and_synonyms_count() {
    let home = Home::indexed(&[
        ("비자 갱신/scan1.txt", "재직 사실을 증명함"),
        ("비자 갱신/사본/IMG_2.png", ""),
        ("Noor_CV.txt", "Ten years as a glazier"),
        ("budget.csv", "item,cost\npaint,40"),
        ("budget.md", "Paint costs forty."),
    ]);
    let mut papers = home.search("비자 갱신 관련 서류 찾아줘");
    papers.sort();
    assert_eq!(papers, ["비자 갱신/scan1.txt", "비자 갱신/사본/IMG_2.png"]);
    for query in ["find my resume", "이력서 어디 있지"] {
        assert_eq!(home.search(query), ["Noor_CV.txt"], "{query}");
    }
    assert_eq!(home.search("budget spreadsheet")[0], "budget.csv");
}

#[test]
fn the_month_that_is_asked_for_comes_first() {
    let names: Vec<_> =
        (0..120).map(|it| format!("수도요금_{}-{:02}.txt", 2015 + it / 12, it % 12 + 1)).collect();
    let mut files: Vec<_> =
        names.iter().map(|it| (it.as_str(), "수도요금 고지서. 납기는 다음 달 8일")).collect();
    files.push(("수도요금_2024-07.md", "수도요금 고지서. 납기 8월 8일, 8월에는 검침이 없음"));
    let home = Home::indexed(&files);
    assert_eq!(home.search("2019년 3월 수도요금"), ["수도요금_2019-03.txt"]);
    assert_eq!(home.guesses("2031년 3월 수도요금").len(), 3);
    let august = home.search("8월 수도요금 찾아줘");
    assert!(august.len() == 10 && august.iter().all(|it| it.ends_with("-08.txt")), "{august:?}");
}

#[test]
fn an_export_does_not_outrank_the_note() {
    let rows = (0..12_000).map(|it| format!("{it},ferry ticket refund,{}\n", it % 97));
    let export: String = ["id,what,sum\n".to_owned()].into_iter().chain(rows).collect();
    let note = "Ask the harbour office about the ferry ticket refund before Friday.";
    let home = Home::indexed(&[("export.csv", &export), ("note.txt", note), HOME[1], HOME[2]]);
    assert_eq!(home.search("ferry ticket refund"), ["note.txt", "export.csv"]);
}
