use jipsa_extract::Format;
use unicode_normalization::UnicodeNormalization;

use crate::support::{cp949, extract, heading, locate};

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
    assert_eq!(Format::of("photo.jpg"), None);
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
