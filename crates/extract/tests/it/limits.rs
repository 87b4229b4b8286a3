use jipsa_extract::Limits;

use crate::support::{extract, extract_within, zip};

#[test]
fn each_limit_on_size_names_itself() {
    let package = zip(&[("content.xml", &format!("<body>{}</body>", "word ".repeat(1000)))]);
    let default = Limits::default();
    for (limits, detail) in [
        (Limits { file_size: 100, ..default }, "the file exceeds 100 bytes"),
        (Limits { unpacked_size: 1000, ..default }, "the unpacked content exceeds 1000 bytes"),
        (Limits { text_size: 1000, ..default }, "the text exceeds 1000 bytes"),
    ] {
        let skip = extract_within(limits, "long.odt", &package).unwrap_err();
        assert_eq!((skip.code(), skip.detail()), ("too_large", detail));
    }
    assert_eq!(extract("long.odt", &package).unwrap().text().split(' ').count(), 1000);
}

/// A package whose directory claims this unpacked size for its one part.
fn package_claiming(size: u32, content: &str) -> Vec<u8> {
    let mut package = zip(&[("content.xml", content)]);
    let entry = package.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    package[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
    package
}

#[test]
fn a_zip_bomb_is_refused_by_its_directory() {
    for extension in ["docx", "xlsx", "pptx", "odt", "epub", "hwpx"] {
        for size in [100 << 20, 3 << 30] {
            let skip =
                extract(format!("bomb.{extension}"), package_claiming(size, "")).unwrap_err();
            assert_eq!(skip.code(), "too_large", "{extension}: {skip}");
        }
    }
}

#[test]
fn a_part_is_not_unpacked_past_the_size_that_it_claims() {
    let package = package_claiming(12, &format!("<body>honest{}</body>", " lie".repeat(10_000)));
    assert_eq!(extract("liar.odt", package).unwrap().text(), "honest");
}
