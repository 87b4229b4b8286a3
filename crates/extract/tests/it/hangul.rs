//! One document in each format of Hangul Word Processor.

use std::io::{Cursor, Write};

use crate::support::{extract, zip};

const TEXT: &str = "제3조 목적\n가. 월세 ~~70~~65, 33m²\n표 4\n과일\t\t30\n과일\t배\t";

#[test]
fn hwpx_keeps_columns_styles_and_numbers() {
    let head = r#"<charPr id="0"><strikeout shape="3D"/></charPr><charPr id="1"><strikeout shape="SOLID"/></charPr>
        <charPr id="2"><supscript/></charPr>
        <numbering id="1"><paraHead level="1" start="3" numFormat="DIGIT">제^1조</paraHead>
        <paraHead level="2" numFormat="HANGUL_SYLLABLE">^2.</paraHead></numbering>
        <paraPr id="1"><heading type="OUTLINE" level="0"/></paraPr>
        <paraPr id="2"><heading type="NUMBER" idRef="1" level="1"/></paraPr>"#;
    let run = |shape, text| format!(r#"<run charPrIDRef="{shape}"><t>{text}</t></run>"#);
    let cell = |row, column, rows, text| {
        let place = format!(
            r#"<cellAddr rowAddr="{row}" colAddr="{column}"/><cellSpan rowSpan="{rows}"/>"#
        );
        format!("<tc><p>{}</p>{place}</tc>", run(0, text))
    };
    let section = format!(
        r#"<p paraPrIDRef="1">{}</p><p paraPrIDRef="2">{}</p><p><tbl><p><t>표 </t><autoNum num="4" numType="TABLE"/></p><tr>{}</tr><tr>{}</tr></tbl></p>"#,
        run(0, "<deleteBegin/>취지<deleteEnd/>목적"),
        [run(0, "월세 "), run(1, "70"), run(0, "65, 33m"), run(2, "2")].concat(),
        [cell(0, 0, 2, "과일"), cell(0, 1, 1, ""), cell(0, 2, 1, "30")].concat(),
        [cell(1, 1, 1, "배"), cell(1, 2, 1, "")].concat(),
    );
    let package = zip(&[("Contents/header.xml", head), ("Contents/section0.xml", &section)]);
    assert_eq!(extract("a.hwpx", package).unwrap().text(), TEXT);
}

#[test]
fn hwpml_is_read_under_any_of_hanguls_names_and_in_utf16() {
    let run = |shape, text| format!(r#"<TEXT CharShape="{shape}"><CHAR>{text}</CHAR></TEXT>"#);
    let cell = |row, column, rows, text| {
        format!(
            r#"<CELL RowAddr="{row}" ColAddr="{column}" RowSpan="{rows}"><P>{}</P></CELL>"#,
            run(0, text)
        )
    };
    let xml = format!(
        r#"<?xml version="1.0"?><!DOCTYPE HWPML [<!ENTITY nbsp "&#160;">]><HWPML><HEAD><TITLE>x</TITLE>
        <CHARSHAPE Id="1"><STRIKEOUT Type="Continuous"/></CHARSHAPE><CHARSHAPE Id="2"><SUPERSCRIPT/></CHARSHAPE>
        <NUMBERING Id="1"><PARAHEAD Level="1" Start="3">제^1조</PARAHEAD>
        <PARAHEAD Level="2" NumFormat="HangulSyllable">^2.</PARAHEAD></NUMBERING>
        <PARASHAPE Id="1" HeadingType="Outline" Level="0"/><PARASHAPE Id="2" HeadingType="Number" Heading="1" Level="1"/>
        </HEAD><BODY><P ParaShape="1">{}</P><P ParaShape="2">{}</P><P><TABLE><P><CHAR>표 </CHAR><AUTONUM Number="4" NumberType="Table"/></P><ROW>{}</ROW><ROW>{}</ROW></TABLE></P>
        </BODY><TAIL><BINDATA>AAAA</BINDATA></TAIL></HWPML>"#,
        run(0, "목적"),
        [run(0, "월세&nbsp;"), run(1, "70"), run(0, "65, 33m"), run(2, "2")].concat(),
        [cell(0, 0, 2, "과일"), cell(0, 2, 1, "30")].concat(),
        cell(1, 1, 1, "배"),
    );
    assert_eq!(extract("a.hwp", &xml).unwrap().text(), TEXT);
    assert_eq!(extract("a.hwpx", &xml).unwrap().text(), TEXT);
    assert_eq!(extract("a.hwp", utf16(&format!("\u{feff}{xml}"))).unwrap().text(), TEXT);
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Zeros, but for these numbers at their offsets.
fn fields(size: usize, numbers: &[(usize, u32)]) -> Vec<u8> {
    let mut data = vec![0; size];
    numbers
        .iter()
        .for_each(|&(at, number)| data[at..at + 4].copy_from_slice(&number.to_le_bytes()));
    data
}

fn record(tag: u32, level: u32, data: &[u8]) -> Vec<u8> {
    [&(tag | level << 10 | (data.len() as u32) << 20).to_le_bytes(), data].concat()
}

fn paragraph(level: u32, shape: u32, text: &str, runs: &[u32]) -> Vec<u8> {
    let runs: Vec<u8> = runs.iter().copied().flat_map(u32::to_le_bytes).collect();
    let header = record(66, level, &fields(22, &[(8, shape)]));
    [header, record(67, level + 1, &utf16(text)), record(68, level + 1, &runs)].concat()
}

#[test]
fn hwp_5_keeps_columns_styles_and_numbers() {
    let level = |numerals: u32, label: &str| {
        let length = label.chars().count() as u16;
        [fields(12, &[(0, numerals << 5)]), length.to_le_bytes().into(), utf16(label)].concat()
    };
    let numbering =
        [level(0, "제^1조"), level(8, "^2."), level(0, "").repeat(5), fields(30, &[(2, 3)])];
    let info = [
        record(21, 1, &fields(72, &[(46, 1 << 18 | 15 << 26)])),
        record(21, 1, &fields(72, &[(46, 1 << 18)])),
        record(21, 1, &fields(72, &[(46, 1 << 15)])),
        record(23, 1, &numbering.concat()),
        record(25, 1, &fields(54, &[])),
        record(25, 1, &fields(54, &[(0, 1 << 23)])),
        record(25, 1, &fields(54, &[(0, 2 << 23 | 1 << 25), (30, 1)])),
    ];
    let cell = |row: u32, column: u32, rows: u32, text| {
        let place = fields(34, &[(8, column | row << 16), (12, 1 | rows << 16)]);
        [record(72, 2, &place), paragraph(2, 0, text, &[0, 0])].concat()
    };
    let section = [
        paragraph(0, 1, "목적\r", &[0, 0]),
        record(71, 1, &fields(28, &[(0, u32::from_be_bytes(*b"secd")), (18, 1)])),
        paragraph(0, 2, "월세 7065, 33m2\r", &[0, 0, 3, 1, 5, 0, 12, 2]),
        record(71, 1, b" lbt"),
        paragraph(2, 0, "표 \x12......\x12\r", &[0, 0]),
        record(71, 3, &fields(16, &[(0, u32::from_be_bytes(*b"atno")), (4, 4), (8, 4)])),
        record(77, 2, &[]),
        [cell(0, 0, 2, "과일"), cell(0, 1, 1, ""), cell(0, 2, 1, "30"), cell(1, 1, 1, "배")]
            .concat(),
    ];

    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_storage("BodyText").unwrap();
    let streams = [
        ("FileHeader", vec![0; 256]),
        ("DocInfo", info.concat()),
        ("BodyText/Section0", section.concat()),
    ];
    for (name, content) in streams {
        file.create_stream(name).unwrap().write_all(&content).unwrap();
    }
    assert_eq!(extract("a.hwp", file.into_inner().into_inner()).unwrap().text(), TEXT);
}
