use std::fs;

use jipsa_index::{Depth, Filters, Sort};
use unicode_normalization::UnicodeNormalization;

use crate::home::Home;

#[jipsa_testkit::needs_data("documents")]
#[test]
fn each_sample_is_found_by_its_phrase_or_reported() {
    let folder = jipsa_testkit::public_data("documents");
    let home = Home::new(&[]);
    let manifest = fs::read_to_string(folder.join("manifest.tsv")).unwrap();
    let rows: Vec<Vec<&str>> =
        manifest.lines().skip(1).map(|it| it.split('\t').collect()).collect();
    rows.iter().for_each(|row| home.write(row[0], fs::read(folder.join(row[0])).unwrap()));
    let report = home.update(Depth::Words);

    for row in rows {
        let (name, phrase, expected) = (row[0], row[4], row[6]);
        let skipped = report.gaps.skipped.iter().find(|it| it.path == home.path(name));
        let reason = skipped.map(|it| it.reason.code());
        match expected {
            "text" => {
                // Some samples are one document in several formats.
                let hits = home.search(phrase);
                assert!(hits.iter().take(3).any(|hit| hit == name), "{name}: {reason:?}, {hits:?}");
            }
            "encrypted" => assert_eq!(reason, Some("encrypted"), "{name}"),
            "no-text" => assert_eq!(reason, Some("no_text"), "{name}"),
            _ => {}
        }
        let found = home.index.find(Some(name), Sort::Match, &Filters::default(), 1).unwrap();
        assert_eq!(found.hits[0].path, home.path(name));
    }
}

#[test]
fn encodings_line_ends_and_composition_give_the_same_hit() {
    let text = "이름,내용\n김철수,다음 주 회의에서 예산 승인 절차를 논의합니다\n이영희,자료를 미리 준비해 주세요\n";
    let home = Home::new(&[]);
    let mut variants = Vec::new();
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        variants.push(encoding_rs::EUC_KR.encode(&text).0.into_owned());
        for text in [text.nfd().collect::<String>(), text] {
            let units = || "\u{feff}".encode_utf16().chain(str::encode_utf16(&text));
            variants.push(units().flat_map(u16::to_le_bytes).collect());
            variants.push(units().flat_map(u16::to_be_bytes).collect());
            variants.push(text.into_bytes());
        }
    }
    for (number, bytes) in variants.iter().enumerate() {
        home.write(format!("{number}.txt"), bytes);
        home.write(format!("{number}.csv"), bytes);
    }
    home.update(Depth::Words);

    for kind in ["txt", "csv"] {
        let filters = Filters { kind: Some(kind.into()), ..Filters::default() };
        let query: String = "예산 승인".nfd().collect();
        let hits = home.index.search(&query, &filters, 100).unwrap().hits;
        assert_eq!(hits.len(), variants.len());
        for hit in &hits {
            assert_eq!(
                (&hit.snippet, hit.score),
                (&hits[0].snippet, hits[0].score),
                "{}",
                hit.name
            );
        }
    }
}
