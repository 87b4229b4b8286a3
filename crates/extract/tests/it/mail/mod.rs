mod outlook;

use std::fs;

use jipsa_extract::Location;

use crate::samples::assert_public_files_hold;
use crate::support::{cp949, extract, fixture, locate};

fn message(attachments: &[(&str, &str, Vec<u8>)]) -> Vec<u8> {
    let mut message = cp949(
        "From: Kim <kim@example.com>\r\n\
         Subject: =?ks_c_5601-1987?B?yLjAx7fP?=\r\n\
         Content-Type: multipart/mixed; boundary=cut\r\n\r\n\
         --cut\r\nContent-Type: text/html; charset=ks_c_5601-1987\r\n\r\n<p>첨부를 <b>확인</b>하세요",
    );
    for (name, kind, content) in attachments {
        let head = format!(
            "\r\n--cut\r\nContent-Type: {kind}\r\nContent-Transfer-Encoding: quoted-printable\r\n\
             Content-Disposition: attachment; filename=\"{name}\"\r\n\r\n"
        );
        message.extend(head.bytes());
        message.extend(content.iter().flat_map(|byte| format!("={byte:02X}").into_bytes()));
    }
    message.extend(b"\r\n--cut--\r\n");
    message
}

fn attachment(name: &str) -> Option<Location> {
    Some(Location::Attachment(name.into()))
}

#[test]
fn a_korean_message_is_read_with_its_attachments() {
    let file = |name| fs::read(fixture(name)).unwrap();
    let message = message(&[
        ("locked.pdf", "application/pdf", file("locked.pdf")),
        ("근무.xlsx", "application/octet-stream", file("book.xlsx")),
        ("memo.txt", "text/plain", cp949("다음 회의는 금요일")),
    ]);
    let document = extract("mail.eml", message).unwrap();
    assert_eq!(locate(&document, "회의록\nKim kim@example.com\n첨부를 확인하세요"), None);
    assert_eq!(locate(&document, "locked.pdf"), attachment("locked.pdf"));
    assert_eq!(locate(&document, "야간 근무"), attachment("근무.xlsx"));
    assert_eq!(locate(&document, "다음 회의는 금요일"), attachment("memo.txt"));
}

#[test]
fn a_forwarded_message_is_read() {
    let inner = b"Subject: Trip\r\n\r\nThe train leaves at nine.".to_vec();
    let document = extract("mail.eml", message(&[("trip.eml", "message/rfc822", inner)])).unwrap();
    assert_eq!(locate(&document, "leaves at nine"), attachment("trip.eml"));
}

fn text(message: impl AsRef<[u8]>) -> String {
    extract("mail.eml", message).unwrap().text()
}

fn escaped(bytes: &[u8], sign: char) -> String {
    bytes.iter().map(|byte| format!("{sign}{byte:02X}")).collect()
}

#[test]
fn korean_is_read_under_any_name_of_its_charset_or_none() {
    let word = escaped(&cp949("똠양꿍 주문"), '=');
    for charset in ["MS949", "cp949", "x-windows-949", "euc-kr", "utf-8", "unknown-8bit"] {
        let message = format!(
            "Subject: Re: =?{charset}?Q?{word}?= (2)\nFrom: 박 과장 <park@example.com>\n\
             Content-Type: text/plain; charset={charset}\n\n내일 오전에 도착합니다."
        );
        let expected = "Re: 똠양꿍 주문 (2)\n박 과장 park@example.com\n내일 오전에 도착합니다.";
        assert_eq!(text(cp949(&message)), expected, "{charset}");
    }
    assert_eq!(text(cp949("Subject: 회비\n\n입금함")), "회비\n입금함");
}

#[test]
fn a_character_may_be_divided_between_encoded_words() {
    for (charset, bytes) in [("utf-8", "송년회 장소".into()), ("euc-kr", cp949("송년회 장소"))]
    {
        let (first, second) = (escaped(&bytes[..5], '='), escaped(&bytes[5..], '='));
        let message =
            format!("Subject: =?{charset}?Q?{first}?=\r\n\t=?{charset}?q?{second}?=\r\n\r\n");
        assert_eq!(text(message), "송년회 장소");
    }
}

#[test]
fn the_name_of_an_attachment_is_decoded_like_a_subject() {
    let bytes = cp949("견적 내역.csv");
    let (first, second) = (escaped(&bytes[..3], '%'), escaped(&bytes[3..], '%'));
    for name in [
        "filename=\"견적 내역.csv\"".to_owned(),
        format!("filename=\"=?MS949?Q?{}?=\"", escaped(&bytes, '=')),
        format!("filename*0*=cp949''{first};\n filename*1*={second}"),
    ] {
        let message = format!(
            "Subject: x\nContent-Type: multipart/mixed; boundary=cut\n\n--cut\n\
             Content-Disposition: attachment; {name}\n\n품목,값\n의자,3\n--cut--\n"
        );
        let document = extract("mail.eml", cp949(&message)).unwrap();
        assert_eq!(locate(&document, "의자,3"), attachment("견적 내역.csv"));
        assert_eq!(document.sections[1].tables.len(), 1);
    }
}

#[test]
fn the_body_is_the_alternative_that_has_the_words() {
    let read = |plain: &str, html: &str| {
        text(format!(
            "Subject: Hi\nContent-Type: multipart/alternative; boundary=cut\n\n--cut\n\n{plain}\n\
             --cut\nContent-Type: text/html\n\n{html}\n--cut--\n"
        ))
    };
    assert_eq!(read("Please enable HTML.", "<p>Gate 4 opens at six."), "Hi\nGate 4 opens at six.");
    assert_eq!(read("Gate 4 opens.", "<b>Gate 4</b> opens."), "Hi\nGate 4 opens.");
    assert_eq!(read("Gate 4 opens.", "<img src=cid:1>"), "Hi\nGate 4 opens.");
}

#[test]
fn a_message_may_have_any_line_ends() {
    for end in ["\n", "\r\n", "\r"] {
        assert_eq!(text(["Subject: Hi", "", "One", "Two"].join(end)), "Hi\nOne\nTwo");
    }
}

#[test]
fn a_message_may_be_saved_as_utf16() {
    for mark in ["", "\u{feff}"] {
        let message =
            format!("{mark}Subject: 점심\nContent-Type: text/plain; charset=euc-kr\n\n국수");
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = message.encode_utf16().flat_map(order).collect();
            assert_eq!(text(bytes), "점심\n국수");
        }
    }
}

#[jipsa_testkit::needs_data("misreads")]
#[test]
fn messages_that_were_misread_are_read_rightly() {
    let workshop: &[&str] = &["워크숍 안내", "장소는 강릉입니다. 똠방각하"];
    let roses: &[&str] = &["Test Email", "Roses are red"];
    assert_public_files_hold(&[
        ("misreads/made/mail-MS949.eml", workshop),
        ("misreads/made/mail-cp949.eml", workshop),
        ("misreads/made/mail-raw-cp949.eml", workshop),
        ("misreads/made/mail-split-subject.eml", &["워크숍 일정 안내"]),
        ("misreads/made/mail-stub-plain.eml", &["Heron Lodge"]),
        ("misreads/made/mail-utf16.eml", &["Noon at the pier."]),
        ("misreads/public/uns-fake-email-utf-16.eml", roses),
        ("misreads/public/uns-fake-email-utf-16-le.eml", roses),
        ("misreads/public/uns-fake-email-utf-16-be.eml", roses),
        ("misreads/public/docling-msg_simple.msg", &["Alice Example", "a simple email body."]),
        ("misreads/public/docling-msg_with_attachment.msg", &["test.txt", "report.pdf"]),
        ("misreads/public/tika-testMSG.msg", &["Jukka Zitting", "type detection code"]),
        ("misreads/public/tika-testMSG_chinese.msg", &["MSG 格式測試", "張毓倫", "中文測試"]),
        ("misreads/public/tika-testMSG_att_doc.msg", &["pièce jointe 1", "contenu", "pj1.txt"]),
        ("misreads/public/tika-testMSG_forwarded.msg", &["Forwarded Body", "Original Body"]),
    ]);
}
