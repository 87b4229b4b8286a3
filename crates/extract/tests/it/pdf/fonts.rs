use hayro_interpret::font::StandardFont;
use hayro_interpret::hayro_cmap::{CMap, CMapName, load_embedded};

use super::{Pdf, at, stream};

/// A page that shows `codes` in an embedded font of one of Adobe's collections. `table` is what
/// the font itself says about them.
fn page(collection: &str, codes: &[u32], table: &[(u32, &str)]) -> Pdf {
    let font = format!(
        "<</Type/Font/Subtype/Type0/BaseFont/ABCDEF+Made/Encoding/Identity-H{}/DescendantFonts[\
         <</Type/Font/Subtype/CIDFontType0/FontDescriptor<</FontFile3 5 0 R>>\
         /CIDSystemInfo<</Registry(Adobe)/Ordering({collection})/Supplement 0>>>>]>>",
        if table.is_empty() { "" } else { "/ToUnicode 6 0 R" }
    );
    let (program, _) = StandardFont::Helvetica.get_font_data();
    let units = |text: &str| text.encode_utf16().map(|it| format!("{it:04X}")).collect::<String>();
    let entries = table.iter().map(|(code, text)| format!("<{code:04X}> <{}>\n", units(text)));
    let table = format!(
        "begincmap 1 begincodespacerange <0000> <FFFF> endcodespacerange\n\
         {} beginbfchar\n{}endbfchar endcmap",
        table.len(),
        entries.collect::<String>()
    );
    let program = stream("/Subtype/CIDFontType0C", (*program).as_ref());
    let codes: String = codes.iter().map(|code| format!("{code:04X}")).collect();
    let objects = vec![font.into(), program, stream("", table)];
    Pdf { objects, ..Pdf::of(format!("BT /F 10 Tf 50 700 Td <{codes}> Tj ET\n")) }
}

#[test]
fn fonts_of_adobes_collections_need_no_table() {
    for (collection, encoding, text) in [
        ("Korea1", "UniKS-UTF16-H", "주차등록"),
        ("Japan1", "UniJIS-UTF16-H", "駐車のご案内"),
        ("GB1", "UniGB-UTF16-H", "停车通知"),
        ("CNS1", "UniCNS-UTF16-H", "停車通知"),
    ] {
        let encoding = load_embedded(CMapName::from_bytes(encoding.as_bytes())).unwrap();
        let encoding = CMap::parse(encoding, load_embedded).unwrap();
        let codes: Vec<_> =
            text.chars().filter_map(|c| encoding.lookup_cid_code(c.into(), 2)).collect();
        assert_eq!(page(collection, &codes, &[]).text(), text);
    }
}

#[test]
fn a_syllable_that_the_table_lacks_follows_from_its_neighbours() {
    let table = [(40, "가"), (56, "감")];
    assert_eq!(page("Identity", &[40, 44, 56], &table).text(), "가간감");
}

#[test]
fn text_that_cannot_be_decoded_is_not_lost_without_a_word() {
    let skip = page("Identity", &[40, 41, 42], &[]).read().unwrap_err();
    assert_eq!(skip.code(), "no_text");
    assert!(skip.detail().contains("fonts"), "{skip}");

    let mut partly = page("Identity", &[40, 41, 42], &[]);
    partly.pages[0] += &at(50, 720, "Notice");
    let expected = "Notice\n���\n[part of this page is in a font that can't be read]";
    assert_eq!(partly.text(), expected);
}

#[test]
fn right_to_left_text_is_in_the_order_of_reading() {
    for (seen, read) in [
        (&["م", "ل", "ا", "ع", " ", "م", "لا", "س"][..], "سلام عالم"),
        (&["2", "5", "0", " ", "\u{fe94}", "\u{fee4}", "\u{fef4}", "\u{fed7}"], "قيمة 250"),
        (&["(", "P", "D", "F", ")", " ", "ם", "ו", "ל", "ש"], "שלום (PDF)"),
    ] {
        let table: Vec<_> = (40..).zip(seen.iter().copied()).collect();
        let codes: Vec<_> = table.iter().map(|(code, _)| *code).collect();
        assert_eq!(page("Identity", &codes, &table).text(), read);
    }
}
