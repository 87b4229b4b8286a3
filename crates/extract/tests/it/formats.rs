use std::fs;

use jipsa_extract::Location::{Page, Sheet, Slide};

use crate::support::{cp949, extract, extract_fixture, fixture, heading, locate, zip};

const SENTENCE: &str = "팀장이 먼저 검토하고 본부장이 결재한다.";

#[test]
fn word_processor_files_keep_tables_margins_and_comments() {
    for name in ["report.docx", "report.doc", "report.odt", "report.rtf"] {
        let text = extract_fixture(name).unwrap().text();
        for phrase in
            [SENTENCE, "출장비\t삼백만 원", "대외비 머리글", "기획팀 바닥글", "기한을 적어"]
        {
            assert!(text.contains(phrase), "{name}: no {phrase:?} in {text:?}");
        }
    }
}

#[test]
fn word_processor_files_are_located_by_heading() {
    for name in ["report.docx", "report.doc", "report.odt"] {
        let document = extract_fixture(name).unwrap();
        assert_eq!(locate(&document, SENTENCE), heading("승인 절차"), "{name}");
        assert_eq!(locate(&document, "출장비"), heading("예산"), "{name}");
    }
}

#[test]
fn workbooks_are_located_by_sheet_and_read_to_the_end() {
    for name in ["book.xlsx", "book.xls", "book.ods"] {
        let document = extract_fixture(name).unwrap();
        for (phrase, sheet) in [
            ("김민수\t야간 근무", "근무표"),
            ("교대 확인 필요", "근무표"),
            ("택시비\t12500", "경비"),
            ("마지막 줄", "경비"),
        ] {
            assert_eq!(locate(&document, phrase), Some(Sheet(sheet.into())), "{name}");
        }
    }
}

#[test]
fn slides_keep_their_numbers_and_notes() {
    for name in ["deck.pptx", "deck.odp"] {
        let document = extract_fixture(name).unwrap();
        assert_eq!(locate(&document, "신제품 발표"), Some(Slide(1)), "{name}");
        assert_eq!(locate(&document, "봄에 출시합니다"), Some(Slide(3)), "{name}");
        assert_eq!(locate(&document, "가격은 말하지 말 것"), Some(Slide(3)), "{name}");
    }
}

#[test]
fn korean_pdf_with_embedded_fonts() {
    let document = extract_fixture("report.pdf").unwrap();
    assert_eq!(locate(&document, SENTENCE), Some(Page(1)));
    assert_eq!(locate(&document, "출장비 삼백만 원"), Some(Page(2)));
}

#[test]
fn korean_pdf_with_a_cid_font_even_if_copy_protected() {
    for name in ["cid-font.pdf", "copy-protected.pdf"] {
        let document = extract_fixture(name).unwrap();
        assert_eq!(locate(&document, "전세 계약은 2027년 3월에 끝난다."), Some(Page(1)));
        assert_eq!(locate(&document, "보증금 반환 (deposit) 조건"), Some(Page(3)));
        assert_eq!(locate(&document, "집주인에게 물어볼 것"), Some(Page(4)));
    }
    assert_eq!(extract_fixture("locked.pdf").unwrap_err().code(), "encrypted");
}

#[test]
fn html_gives_what_a_browser_shows() {
    let page = "<meta charset=euc-kr><title>공지</title><style>p{}</style><script>if(a<b)x()</script>\
        <h2>휴무\n <i>안내</i></h2><p>R&amp;D <b>센</b>터<table><tr><td><p>월<td>화<tr><td>수</table>";
    let document = extract("notice.html", cp949(page)).unwrap();
    assert_eq!(document.text(), "공지\n\n휴무 안내\nR&D 센터\n월\t화\n수\t");
    assert_eq!(locate(&document, "센터"), heading("휴무 안내"));
}

#[test]
fn rtf_decodes_code_pages_and_unicode() {
    let source = r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset129 Gulim;}}
        {\*\generator x}\f1\'c8\'b8\'c0\'c7{\footnote note}\'b7\'cf \f0 caf\'e9 \u-10179?\u-9192?}";
    assert_eq!(extract("memo.rtf", source).unwrap().text().trim(), "회의록 café 🐘\nnote");
}

#[test]
fn a_hwpx_footnote_does_not_split_its_sentence() {
    let header = r#"<hh:head><hh:style id="2" name="개요 1"/></hh:head>"#;
    let section = r#"<hs:sec><hp:p styleIDRef="2"><hp:t>목적</hp:t></hp:p><hp:p><hp:t>이 규정</hp:t>
        <hp:footNote><hp:p><hp:t>2020년 개정</hp:t></hp:p></hp:footNote><hp:t>은 끝</hp:t></hp:p></hs:sec>"#;
    let package = zip(&[("Contents/header.xml", header), ("Contents/section0.xml", section)]);
    let document = extract("rules.hwpx", package).unwrap();
    assert_eq!(locate(&document, "이 규정은 끝\n2020년 개정"), heading("목적"));
}

#[test]
fn epub_follows_its_spine_and_reports_rights_management() {
    let package = r#"<package><item id="a" href="a.xhtml"/><item id="b" href="b%201.xhtml"/>
        <itemref idref="b"/><itemref idref="a"/></package>"#;
    let mut parts = vec![
        ("META-INF/container.xml", r#"<rootfile full-path="book/content.opf"/>"#),
        ("book/content.opf", package),
        ("book/a.xhtml", "<p>last</p>"),
        ("book/b 1.xhtml", "<title/><script/><p>first</p>"),
    ];
    assert_eq!(extract("book.epub", zip(&parts)).unwrap().text(), "first\n\nlast");
    parts.push(("META-INF/encryption.xml", r#"<CipherReference URI="book/a.xhtml"/>"#));
    assert_eq!(extract("book.epub", zip(&parts)).unwrap_err().code(), "encrypted");
}

#[test]
fn office_files_under_a_related_extension_are_read() {
    for (real, name) in
        [("report.rtf", "a.doc"), ("report.docx", "a.doc"), ("report.doc", "a.docx")]
    {
        let document = extract(name, fs::read(fixture(real)).unwrap()).unwrap();
        assert!(document.text().contains(SENTENCE), "{real} as {name}");
    }
    for export in ["<table><tr><td>거래일자<td>입금액</table>", "거래일자\t입금액"] {
        assert_eq!(extract("bank.xls", cp949(export)).unwrap().text(), "거래일자\t입금액");
    }
}

#[test]
fn broken_files_are_unreadable() {
    for extension in
        ["pdf", "docx", "doc", "xlsx", "xls", "pptx", "odt", "rtf", "epub", "hwp", "hwpx"]
    {
        let skip = extract(format!("broken.{extension}"), "not a document").unwrap_err();
        assert_eq!(skip.code(), "unreadable", "{extension}: {skip}");
    }
}

#[test]
fn company_drm_is_named_under_any_extension() {
    let cipher: Vec<u8> = (0..=255).cycle().take(2000).collect();
    for preamble in
        [&b"\x9b DRMONE  This"[..], b"SCDSA004", b"<DOCUMENT SAFER V2010", b"Acme-DRM 2"]
    {
        for extension in ["hwp", "hwpx", "docx", "doc", "xlsx", "xls", "pptx", "ppt", "pdf", "txt"]
        {
            let skip = extract(format!("a.{extension}"), [preamble, &cipher].concat()).unwrap_err();
            assert!(skip.code() == "encrypted" && skip.detail().contains("company DRM"), "{skip}");
        }
    }
    assert_eq!(extract("a.txt", "DRMONE 해제 방법").unwrap().text(), "DRMONE 해제 방법");
}

#[test]
fn word_shows_only_the_headers_that_are_switched_on() {
    let links = r#"<Relationship Id="a" Type="x/header" Target="a.xml"/>
        <Relationship Id="b" Type="x/header" Target="b.xml"/>"#;
    for (switch, text) in [("", "usual"), ("<titlePg/>", "usual\nfirst")] {
        let body = format!(
            r#"<sectPr><headerReference type="default" r:id="a"/>
            <headerReference type="first" r:id="b"/>{switch}</sectPr>"#
        );
        let package = zip(&[
            ("word/_rels/document.xml.rels", links),
            ("word/document.xml", &body),
            ("word/a.xml", "<p><t>usual</t></p>"),
            ("word/b.xml", "<p><t>first</t></p>"),
        ]);
        assert_eq!(extract("a.docx", package).unwrap().text(), text);
    }
}
