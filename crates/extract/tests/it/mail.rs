use std::fs;

use jipsa_extract::Location;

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
