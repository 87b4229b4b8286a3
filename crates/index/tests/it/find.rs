use std::fs::File;

use jiff::Timestamp;
use jipsa_index::Quality::{Contains, Exact, Fuzzy};
use jipsa_index::{Depth, Filters, Kind, Sort};
use unicode_normalization::UnicodeNormalization;

use crate::home::Home;

#[test]
fn names_forgive_how_they_are_typed() {
    let decomposed: String = "주간 회의록.png".nfd().collect();
    let names = ["Time Sheet 2024.png", "my_file.png", "my-file.png", "Résumé.png", &decomposed];
    let home = Home::indexed(&names.map(|name| (name, "")));
    let best = |name| {
        let found = home.index.find(Some(name), Sort::Match, &Filters::default(), 1).unwrap();
        found.hits.first().map(|hit| (hit.name.clone(), hit.quality.unwrap()))
    };
    for (typed, name, quality) in [
        ("timesheet2024", "Time Sheet 2024.png", Exact),
        ("2024 TIMESHEET", "Time Sheet 2024.png", Contains),
        ("timeshete", "Time Sheet 2024.png", Fuzzy),
        ("my_file", "my_file.png", Exact),
        ("my-file.png", "my-file.png", Exact),
        ("resume", "Résumé.png", Exact),
        ("주간회의록", "주간 회의록.png", Exact),
        ("ㅎㅇㄹ", "주간 회의록.png", Contains),
        ("ㅈㄱ 회ㅇ록", "주간 회의록.png", Contains),
        ("회이록", "주간 회의록.png", Fuzzy),
    ] {
        assert_eq!(best(typed), Some((name.to_owned(), quality)), "{typed}");
    }
    for typed in ["timesheet 2023", "ㅋㅋㅋ", "invoice", "???", "하ㅇㄹ"] {
        assert_eq!(best(typed), None, "{typed}");
    }
}

#[test]
fn files_are_filtered_sorted_and_counted() {
    let day = |day| format!("2024-03-0{day}T00:00:00Z").parse::<Timestamp>().unwrap();
    let files = [("a/old.TXT", "the longest"), ("a/mid.csv", "1,2,3"), ("ab/new.png", "?")];
    let home = Home::new(&files);
    for (number, (name, _)) in (1..).zip(files) {
        let file = File::options().write(true).open(home.path(name)).unwrap();
        file.set_modified(day(number).try_into().unwrap()).unwrap();
    }
    home.update(Depth::Words);
    let list = |sort, filters: Filters| {
        let found = home.index.find(None, sort, &filters, 2).unwrap();
        assert_eq!(home.index.count(&filters).unwrap(), found.total);
        let names: Vec<_> = found.hits.into_iter().map(|hit| hit.name).collect();
        format!("{} of {}", names.join(" "), found.total)
    };
    let all = Filters::default;
    assert_eq!(list(Sort::Newest, all()), "new.png mid.csv of 3");
    assert_eq!(list(Sort::Largest, all()), "old.TXT mid.csv of 3");
    let folder = Some(home.path("a"));
    assert_eq!(list(Sort::Newest, Filters { folder, ..all() }), "mid.csv old.TXT of 2");
    assert_eq!(list(Sort::Match, Filters { kind: Some(".txt".into()), ..all() }), "old.TXT of 1");
    assert_eq!(list(Sort::Match, Filters { kind: Some(Kind::Image), ..all() }), "new.png of 1");
    let dates = Filters { modified_after: Some(day(2)), modified_before: Some(day(3)), ..all() };
    assert_eq!(list(Sort::Match, dates), "mid.csv of 1");
}

#[test]
fn the_first_of_thousands_are_found_wherever_they_stand() {
    let home = Home::new(&[]);
    for number in 0..5000 {
        home.write(format!("photo {number}.png"), "?".repeat(number % 1700));
    }
    home.update(Depth::Words);
    for typed in ["photo", "phtoo"] {
        let found = home.index.find(Some(typed), Sort::Largest, &Filters::default(), 2).unwrap();
        let mut names: Vec<_> = found.hits.iter().map(|hit| hit.name.as_str()).collect();
        names.sort();
        assert_eq!((names, found.total), (vec!["photo 1699.png", "photo 3399.png"], 5000));
    }
}

fn found(home: &Home, name: &str) -> String {
    let mut filters = Filters::default();
    let name = filters.take_extensions(name);
    let found = home.index.find(Some(&name), Sort::Match, &filters, 10).unwrap();
    let mut hits: Vec<_> = found.hits.iter().map(|hit| (hit.quality, hit.name.clone())).collect();
    hits.extend(found.near.iter().map(|hit| (None, format!("?{}", hit.name))));
    hits.sort();
    hits.into_iter().map(|(_, name)| name).collect::<Vec<_>>().join(" | ")
}

#[test]
fn a_date_is_found_in_any_spelling_and_no_other_date_is() {
    let names = [
        "세금계산서_2024-12.png",
        "202410_세금계산서.png",
        "세금계산서 11월.png",
        "invoice_Mar.png",
        "invoice 2024-04-03.png",
        "2023/tax return.png",
        "2022/tax return (1).png",
    ];
    let home = Home::indexed(&names.map(|name| (name, "")));
    for (typed, expected) in [
        ("12월 세금계산서", "세금계산서_2024-12.png"),
        ("세금계산서 2024년 10월분", "202410_세금계산서.png"),
        ("November 세금계산서", "세금계산서 11월.png"),
        ("March invoice", "invoice_Mar.png"),
        ("invoices for April", "invoice 2024-04-03.png"),
        ("2023 tax return", "tax return.png"),
        ("10월", "202410_세금계산서.png"),
        (
            "1월 세금계산서",
            "?202410_세금계산서.png | ?세금계산서 11월.png | ?세금계산서_2024-12.png",
        ),
    ] {
        assert_eq!(found(&home, typed), expected, "{typed}");
    }
}

#[test]
fn synonyms_and_folders_count_after_the_name_itself() {
    let names = [
        "Mina_Park_CV.png",
        "resume tips.png",
        "opencv.png",
        "CVS receipt.png",
        "연말정산/의료비.png",
        "연말정산 메모.png",
        "Syntax/rules.png",
        "Taxes/letter.png",
    ];
    let home = Home::indexed(&names.map(|name| (name, "")));
    for (typed, expected) in [
        ("resume", "resume tips.png | Mina_Park_CV.png"),
        ("mina 이력서", "Mina_Park_CV.png"),
        ("연말정산", "연말정산 메모.png | 의료비.png"),
        ("연말정산 병원비", "의료비.png"),
        ("tax", "letter.png"),
    ] {
        assert_eq!(found(&home, typed), expected, "{typed}");
    }
    let above = home.path("").parent().unwrap().file_name().unwrap().to_owned();
    assert_eq!(found(&home, &format!("{} letter", above.display())), "");
}

#[test]
fn a_kind_is_a_whole_format_and_a_wildcard_one_extension() {
    let names = ["a.hwp", "b.hwpx", "c.JPEG", "deck.ppt", "deck.pptx", "plan.pptx", "pptx.png"];
    let home = Home::indexed(&names.map(|name| (name, "")));
    for (kind, count) in
        [("hwp", 2), (".hwp", 1), ("한글 파일", 2), ("jpg", 1), ("사진", 2), ("ppt", 3)]
    {
        let filters = Filters { kind: Some(kind.into()), ..Filters::default() };
        assert_eq!(home.index.count(&filters).unwrap(), count, "{kind}");
    }
    assert_eq!(found(&home, "*.pptx"), "deck.pptx | plan.pptx");
    assert_eq!(found(&home, "de*.PPTX"), "deck.pptx");
    for typed in ["*.pptx\nplan", "*.pptx\tplan", "*.pptx\u{3000}plan"] {
        assert_eq!(found(&home, typed), "plan.pptx", "{typed}");
    }
    assert_eq!(found(&home, "*.hwp, *.ppt"), "a.hwp | deck.ppt");
}

#[test]
fn of_two_decembers_the_later_is_first_whenever_it_was_saved() {
    let home = Home::new(&[("bill 2024-12.png", ""), ("bill 2023년 12월.png", "")]);
    let later = File::options().write(true).open(home.path("bill 2024-12.png")).unwrap();
    later.set_modified(std::time::UNIX_EPOCH).unwrap();
    home.update(Depth::Words);
    let found = home.index.find(Some("12월 bill"), Sort::Match, &Filters::default(), 1).unwrap();
    assert_eq!((found.hits[0].name.as_str(), found.total), ("bill 2024-12.png", 2));
}

#[test]
fn the_very_name_is_first_whatever_its_year() {
    let home = Home::indexed(&[("1월 관리비 양식.png", ""), ("2024/1월 관리비.png", "")]);
    let found = home.index.find(Some("1월 관리비"), Sort::Match, &Filters::default(), 1).unwrap();
    assert_eq!((found.hits[0].name.as_str(), found.total), ("1월 관리비.png", 2));
}

#[test]
fn the_start_of_a_word_is_not_only_a_month() {
    let names = ["novel 2024-03.png", "Q2 Marketing 2024-05.png", "summary 2024-05.png"];
    let home = Home::indexed(&names.map(|name| (name, "")));
    assert_eq!(found(&home, "nov"), "novel 2024-03.png");
    assert_eq!(found(&home, "mar"), "Q2 Marketing 2024-05.png");
    assert_eq!(found(&home, "mar summary"), "?summary 2024-05.png");
}
