use jipsa_extract::{Format, Limits, decode};
use unicode_normalization::UnicodeNormalization;

use crate::samples::assert_public_files_hold;
use crate::support::{cp949, extract, extractor, heading, locate};

#[test]
fn every_encoding_line_end_and_composition_gives_the_same_text() {
    let marked = |text: &str| format!("\u{feff}{text}");
    for text in ["이름,메모\n김민수,똠방각하 회의록\nKim,3월", "회의\n끝", "홍길동"]
    {
        for line_end in ["\n", "\r\n", "\r"] {
            let composed = text.replace('\n', line_end);
            let mut forms = vec![cp949(&composed)];
            for form in [composed.nfd().collect(), composed] {
                forms.push(marked(&form).encode_utf16().flat_map(u16::to_le_bytes).collect());
                forms.push(marked(&form).encode_utf16().flat_map(u16::to_be_bytes).collect());
                forms.extend([marked(&form).into(), form.into()]);
            }
            for bytes in &forms {
                for name in ["memo.txt", "memo.csv", "memo.md"] {
                    assert_eq!(extract(name, bytes).unwrap().text(), text, "{name}: {bytes:x?}");
                }
            }
        }
    }
}

#[test]
fn western_windows_text_is_not_taken_for_korean() {
    for text in ["It doesn’t matter who’s there.", "The café’s “résumé” – naïve"] {
        let bytes = encoding_rs::WINDOWS_1252.encode(text).0;
        assert_eq!(extract("note.txt", bytes).unwrap().text(), text);
    }
}

#[test]
fn large_text_is_read_whole() {
    let text = format!("{}마지막 줄", "an ordinary line\n".repeat(70_000));
    assert!(extract("big.log", cp949(&text)).unwrap().text() == text);
}

#[test]
fn stray_controls_and_colour_codes_are_dropped() {
    let document = extract("build.log", "\x1b[1;31merror\x1b[0m: disk\0 full").unwrap();
    assert_eq!(document.text(), "error: disk full");
}

#[test]
fn files_without_text_say_why() {
    assert_eq!(extract("empty.txt", "").unwrap_err().code(), "no_text");
    assert_eq!(extract("blank.md", " \r\n\n").unwrap_err().code(), "no_text");
    assert!(
        extract("video.ts", b"G@\x11\x10\0B\xf0".repeat(50))
            .unwrap_err()
            .detail()
            .contains("binary")
    );
}

#[test]
fn markdown_is_cut_at_headings_but_not_in_code_or_front_matter() {
    let source =
        "---\ntitle: Plan\n---\n# The *first* step\n```sh\n# comment\n```\n\n둘째\n---\nend";
    let document = extract("plan.md", source).unwrap();
    assert_eq!(locate(&document, "title: Plan"), None);
    assert_eq!(locate(&document, "# comment"), heading("The first step"));
    assert_eq!(locate(&document, "end"), heading("둘째"));
}

#[test]
fn the_extension_names_the_format_in_any_case() {
    assert_eq!(Format::of("보고서.HWP"), Some(Format::Hwp));
    assert_eq!(Format::of("🐘.tar.Md"), Some(Format::Markdown));
    assert_eq!(Format::of("song.mp3"), None);
    assert_eq!(Format::of("pdf"), None);
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_need_not_be_utf8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let name = OsStr::from_bytes(b"\xc8\xb8\xc0\xc7.html");
    assert_eq!(extract(name, "<p>minutes").unwrap().text(), "minutes");
}

#[test]
fn a_short_korean_note_is_read_in_any_western_locale() {
    for text in ["끝", "회비", "우유 2개", "PC방 3시", "A동 101호 ※ 택배", "milk, 계란"]
    {
        for language in ["", "en-US", "de-DE", "ko"] {
            assert_eq!(decode(&cp949(text), language).unwrap(), text, "{language}");
        }
    }
}

#[test]
fn western_text_is_not_spoiled_by_a_korean_locale() {
    for text in [
        "It’s fine",
        "café",
        "Größe: 5 m²",
        "ATENÇÃO: não há ação",
        "El niño está aquí.",
        "¿Él está aquí?",
        "20°C, ½ cup, £5",
        "Il a été créé à Noël.",
    ] {
        let bytes = encoding_rs::WINDOWS_1252.encode(text).0;
        for language in ["en", "ko"] {
            assert_eq!(decode(&bytes, language).unwrap(), text, "{language}");
        }
    }
}

#[test]
fn a_long_text_is_read_in_its_own_encoding_whoever_reads_it() {
    for (encoding, text) in [
        (encoding_rs::SHIFT_JIS, "明日の会議は十時からです。資料を忘れないでください。"),
        (encoding_rs::EUC_JP, "明日の会議は十時からです。資料を忘れないでください。"),
        (encoding_rs::GBK, "明天的会议十点开始，请不要忘记带上资料。"),
        (encoding_rs::WINDOWS_1251, "Завтра собрание начнётся в десять часов утра. "),
    ] {
        let text = text.repeat(3);
        for language in ["en", "ko"] {
            assert_eq!(decode(&encoding.encode(&text).0, language).unwrap(), text, "{language}");
        }
    }
}

#[test]
fn the_users_language_decides_a_short_text_in_the_worker_too() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["note.txt", "note.md", "note.html"] {
        let path = folder.path().join(name);
        std::fs::write(&path, b"\xbb\xe1\xd2\xe9").unwrap();
        let read = |language| extractor(Limits::default()).with_language(language).extract(&path);
        assert_eq!(read("zh-CN").unwrap().text(), "会议");
        assert_eq!(read("ko-KR").unwrap().text(), "삔累");
    }
}

#[test]
fn a_cut_character_costs_one_character() {
    for encode in [cp949, |text: &str| text.as_bytes().to_vec()] {
        for after in [",9000\n", "\n", ""] {
            let mut bytes = encode("날짜,내용,금액\n5.1,국민건강보험");
            bytes.pop();
            bytes.extend(encode(after));
            let expected = format!("날짜,내용,금액\n5.1,국민건강보\u{fffd}{after}");
            assert_eq!(decode(&bytes, "en").unwrap(), expected);
        }
    }
}

#[test]
fn a_cut_character_does_not_shift_those_that_touch_it() {
    let cut = cp949("국민건강보험");
    let bytes = [&cut[..cut.len() - 1], &cp949("서울지점 입금")].concat();
    let text = decode(&bytes, "en").unwrap();
    assert!(text.starts_with("국민건강") && text.ends_with("울지점 입금"), "{text}");
}

#[test]
fn zeros_that_pad_a_file_or_its_fields_are_dropped() {
    let bytes = cp949(&format!("이름\0\0\0\0,값\r\n수도\0\0\0\0,7\r\n{}", "\0".repeat(500)));
    assert_eq!(extract("export.csv", bytes).unwrap().text(), "이름,값\n수도,7");
}

#[test]
fn utf16_needs_no_byte_order_mark() {
    let text = "장 볼 것: 두부 2모";
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
        assert_eq!(extract("list.txt", bytes).unwrap().text(), text);
    }
}

#[test]
fn inline_data_is_not_text() {
    let data = "iVBORw0KGgo+/9".repeat(400);
    let wrapped = format!("{}\n", &data[..76]).repeat(9) + "AAAA";
    let drawing = "%3Cpath%20d='M0'%20fill='rgb(0,0,0)'/%3E".repeat(9);
    for (source, expected) in [
        (format!("![The pier](data:image/png;base64,{data}) Noon."), "![The pier](data:…) Noon."),
        (format!("[1]: data:image/png;base64,{data}\nNoon comes."), "[1]: data:…\nNoon comes."),
        (
            format!("<img src='data:image/gif;base64,{wrapped}' alt=Pier>"),
            "<img src='data:…' alt=Pier>",
        ),
        (format!("![Map](data:image/svg+xml,{drawing})."), "![Map](data:…)."),
        (format!("{{\"image/png\": \"{data}\"}}"), "{\"image/png\": \"…\"}"),
        ("data:text/plain,hi is an address".into(), "data:text/plain,hi is an address"),
    ] {
        for name in ["note.md", "note.txt", "note.ipynb"] {
            assert_eq!(extract(name, &source).unwrap().text(), expected, "{name}");
        }
    }
}

#[test]
fn escapes_are_read_as_characters_in_json_only() {
    let source = r#"{"say": "\ubd80\uc0b0\nferry \ud83d\udc18 \"a\/b\" C:\\new \x"}"#;
    for name in ["chat.json", "chat.jsonl"] {
        let expected = "{\"say\": \"부산\nferry 🐘 \"a/b\" C:\\new \\x\"}";
        assert_eq!(extract(name, source).unwrap().text(), expected);
    }
    assert_eq!(extract("chat.py", source).unwrap().text(), source);
}

#[test]
fn tables_in_text_files_are_marked_and_stay_as_written() {
    let markdown = "| Item | Cost |\n|---|--:|\n| Tea |  4 |";
    for (name, source, table, header) in [
        (
            "a.md",
            &*format!("Costs:\n\n{markdown}\n\nPaid."),
            markdown,
            "| Item | Cost |\n|---|--:|",
        ),
        ("a.csv", "Item,Cost\n\"Tea, hot\",4", "Item,Cost\n\"Tea, hot\",4", "Item,Cost"),
        ("a.tsv", "Item\tCost\nTea\t4", "Item\tCost\nTea\t4", "Item\tCost"),
    ] {
        let section = extract(name, source).unwrap().sections.remove(0);
        assert_eq!(section.text, source);
        assert_eq!(&source[section.tables[0].span.clone()], table);
        assert_eq!(&source[section.tables[0].header.clone()], header);
    }
}

#[jipsa_testkit::needs_data("misreads")]
#[test]
fn texts_that_were_misread_are_read_rightly() {
    assert_public_files_hold(&[
        ("misreads/made/bank-cp949-cut.csv", &["거래일시", "공사전\u{fffd},42000", "도시가스"]),
        ("misreads/made/utf8-cut.csv", &["거래일시", "공사전\u{fffd},42000"]),
        ("misreads/made/bank-nul-padded.csv", &["자동이체,185000"]),
    ]);
}
