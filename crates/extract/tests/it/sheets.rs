use jipsa_extract::Location::Sheet;

use crate::packages::{assert_lines, opendocument, xlsx};
use crate::support::{extract, extract_fixture, locate};

/// What a cell shows for this value. `format` is the id of a built-in format, or a code.
fn shown(format: &str, value: &str) -> String {
    let styles = match format.strip_prefix("id ") {
        Some(id) => format!(r#"<xf numFmtId="{id}"/>"#),
        None => format!("<numFmt numFmtId='164' formatCode='{format}'/><xf numFmtId='164'/>"),
    };
    xlsx(&styles, &format!(r#"<c s="0"><v>{value}</v></c>"#)).unwrap().text()
}

#[track_caller]
fn check(cases: &[(&str, &str, &str)]) {
    let results = cases.iter().map(|&(format, value, right)| (format, shown(format, value), right));
    let wrong: Vec<_> = results.filter(|(_, got, right)| got != right).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn times_and_masks_are_shown_in_every_format_and_both_calendars() {
    for name in ["ledger.xlsx", "ledger.xls", "ledger.ods", "ledger-1904.xlsx", "ledger-1904.xls"] {
        let lines = "날짜\t2026-05-01\n출근\t8:45\n퇴근\t17:30\n합계\t43:15\n\
            우편\t06035\n전화\t010-9876-5432\n금액\t1,234,567원";
        assert_lines(name, &extract_fixture(name).unwrap(), lines);
    }
}

#[test]
fn dates_times_and_durations() {
    check(&[
        ("id 14", "46143", "2026-05-01"),
        ("id 31", "46143", "2026-05-01"),
        ("id 55", "46143.5", "2026-05-01"),
        ("id 32", "0.59375", "14:15"),
        ("id 33", "0.593761574", "14:15:01"),
        ("id 22", "46143.25", "2026-05-01 06:00"),
        ("id 46", "2.5", "60:00:00"),
        ("id 45", "0.001736111", "02:30"),
        (r#"yyyy"년" m"월" d"일" (aaa)"#, "46143", "2026-05-01"),
        ("[$-F800]dddd, mmmm dd, yyyy", "46143", "2026-05-01"),
        ("yyyy-mm-dd hh:mm:ss", "46143.9999999", "2026-05-02 00:00:00"),
        (r#"[$-412]AM/PM h"시" mm"분";@"#, "0.75", "18:00"),
        ("hh:mm", "0.3333333333", "08:00"),
        ("h:mm", "0", "0:00"),
        ("[h]:mm", "-0.0625", "-1:30"),
        (r#"[h]"시간" mm"분""#, "1.5", "36:00"),
        ("[mm]:ss", "0.0625", "90:00"),
        ("yyyy-mm-dd", "20260501", "20260501"),
    ]);
}

#[test]
fn masks_units_and_signs() {
    check(&[
        ("000000-0000000", "501013234567", "050101-3234567"),
        (r"000\-00\-00000", "1234567890", "123-45-67890"),
        (r"[&lt;=9999999]###\-####;\(0##\)\ ###\-####", "311234567", "(031) 123-4567"),
        (r"[&lt;=9999999]###\-####;\(0##\)\ ###\-####", "1234567", "123-4567"),
        ("0000 0000 0000", "12345678", "0000 1234 5678"),
        (r#""A-"0000"#, "42", "A-0042"),
        ("[$₩-412]#,##0", "48000", "₩48,000"),
        (r#"_-"₩"* #,##0_-;\-"₩"* #,##0_-;_-"₩"* "-"_-;_-@_-"#, "-48000", "-₩48,000"),
        ("#,##0원", "48000", "48,000원"),
        (r#"#,##0,"천원""#, "48000", "48천원"),
        (r#"0" days""#, "3", "3 days"),
        (r#"G/표준"개""#, "3", "3개"),
        (r#"General" kg""#, "-2.5", "-2.5 kg"),
        ("#,##0;[Red]#,##0", "-700", "-700"),
        ("#,##0;[빨강]-#,##0", "-7000", "-7,000"),
        ("#,##0;△#,##0", "-700", "△700"),
        (r#"[DBNum4][$-412]General"원""#, "700", "700원"),
        ("0", "2.5", "3"),
        ("0.00", "1.005", "1.01"),
        ("0.0%", "0.1234", "12.3%"),
        ("id 41", "48000", "48,000"),
        ("id 49", "1234567890123", "1234567890123"),
        ("id 0", "0.30000000000000004", "0.3"),
        ("id 0", "1234567890123456", "1234567890123460"),
    ]);
}

#[test]
fn cells_may_leave_out_their_places_and_values() {
    let sheet = r#"<row><c t="inlineStr"><is><t>a_x000D_b</t><rPh><t>reading</t></rPh></is></c><c/>
        <c t="b"><v>1</v></c></row><row><c r="B2" t="e"><v>#N/A</v></c><c><f>A1*2</f><v/></c></row>
        <oddHeader>&amp;L&amp;"Arial,Bold"&amp;12R&amp;&amp;D&amp;R&amp;P</oddHeader>"#;
    assert_eq!(xlsx("", sheet).unwrap().text(), "a b\t\tTRUE\n\t#N/A\t=A1*2\nR&D");
}

#[test]
fn the_xml_of_excel_2003_is_a_workbook() {
    let book = r#"<?xml version="1.0"?><Workbook><Styles>
        <Style ss:ID="t"><NumberFormat ss:Format="Short Time"/></Style></Styles>
        <Worksheet ss:Name="근무"><Table><Column/>
        <Row><Cell ss:MergeDown="1" ss:MergeAcross="1"><Data ss:Type="String">가람</Data></Cell>
        <Cell ss:StyleID="t"><Data ss:Type="DateTime">1899-12-31T09:15:00.000</Data></Cell></Row>
        <Row><Cell ss:Index="4"><Data ss:Type="Number">7</Data></Cell></Row>
        </Table></Worksheet></Workbook>"#;
    let document = extract("a.xls", book).unwrap();
    assert_eq!(locate(&document, "가람\t\t9:15\t\n가람\t\t\t7"), Some(Sheet("근무".into())));
}

#[test]
fn opendocument_cells_give_whole_dates_and_values_that_have_no_text() {
    let row = r#"<table><table-row><table-cell date-value="2026-05-01T08:45:00">
        <annotation><p>늦음</p></annotation><p>05/01/26 08:45</p></table-cell>
        <table-cell value-type="float" value="7"/></table-row></table>"#;
    assert_eq!(opendocument("ods", "", row).unwrap().text(), "2026-05-01 08:45\t7\n늦음");
}
