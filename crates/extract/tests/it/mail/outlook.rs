use std::fs;
use std::io::{Cursor, Write};

use super::attachment;
use crate::support::{cp949, extract, fixture, locate};

const ATTACHMENT: &str = "__attach_version1.0_#0000000";

/// A message of these properties, each with its folder and its tag.
fn message(code_page: u32, properties: &[(&str, &str, Vec<u8>)]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    let short = [&[0; 32][..], &0x3ffd_0003_u64.to_le_bytes(), &u64::from(code_page).to_le_bytes()];
    file.create_stream("__properties_version1.0").unwrap().write_all(&short.concat()).unwrap();
    for (folder, tag, value) in properties {
        file.create_storage_all(format!("/{folder}")).unwrap();
        file.create_stream(format!("/{folder}/__substg1.0_{tag}"))
            .unwrap()
            .write_all(value)
            .unwrap();
    }
    file.into_inner().into_inner()
}

fn unicode(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_message_is_read_with_its_people_and_attachments() {
    let (file, forwarded) = (format!("{ATTACHMENT}0"), format!("{ATTACHMENT}1"));
    let inner = format!("{forwarded}/__substg1.0_3701000D");
    let properties = [
        ("", "0037001E", cp949("근무표 송부\0")),
        ("", "0C1A001E", cp949("이 대리")),
        ("", "0C1F001E", b"/O=EXCHANGE/CN=LEE".to_vec()),
        ("", "5D01001E", b"lee@example.com".to_vec()),
        ("", "1000001E", cp949("확인 바랍니다.")),
        ("__recip_version1.0_#00000000", "3001001E", cp949("최 팀장")),
        (&file, "3707001F", unicode("근무.xlsx")),
        (&file, "37010102", fs::read(fixture("book.xlsx")).unwrap()),
        (&forwarded, "3001001F", unicode("Trip")),
        (&inner, "1000001F", unicode("The train leaves at nine.")),
    ];
    let document = extract("mail.msg", message(949, &properties)).unwrap();
    let expected = "근무표 송부\n이 대리 lee@example.com\n최 팀장\n확인 바랍니다.";
    assert_eq!(document.sections[0].text, expected);
    assert_eq!(locate(&document, "김민수\t야간 근무"), attachment("근무.xlsx"));
    assert_eq!(locate(&document, "leaves at nine"), attachment("Trip"));
}

#[test]
fn a_table_is_read_from_html_that_is_kept_as_rtf() {
    let rtf = r"{\rtf1\ansi\ansicpg1252\fromhtml1{\fonttbl{\f1\fcharset129 Gulim;}}
        {\*\htmltag1 <table><tr><td>}\htmlrtf {\f1\htmlrtf0 \'c8\'b8\'c0\'c7\htmlrtf\tab x}\htmlrtf0
        {\*\htmltag1 <td><td>}12{\*\htmltag1 </table>}}";
    let properties = [("", "10090102", compressed_rtf::compress_rtf(rtf).unwrap())];
    assert_eq!(extract("mail.msg", message(1252, &properties)).unwrap().text(), "회의\t\t12");
}

#[test]
fn a_sealed_message_says_so_and_other_files_of_the_extension_are_text() {
    let sealed = message(1252, &[("", "001A001F", unicode("IPM.Note.SMIME"))]);
    assert_eq!(extract("mail.msg", sealed).unwrap_err().code(), "encrypted");
    assert_eq!(extract("mail.msg", "Subject: Hi\n\nSoon.").unwrap().text(), "Hi\nSoon.");
    assert_eq!(extract("commit.msg", "Mend the gate").unwrap().text(), "Mend the gate");
}
