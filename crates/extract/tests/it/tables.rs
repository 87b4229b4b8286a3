use jipsa_extract::{Document, Limits};

use crate::packages::{assert_lines, docx, epub, opendocument, xlsx};
use crate::support::{extract, extract_fixture, extract_within, heading, locate};

const STOCK: &str = "\t품목\t출고\t입고\n과일\t사과\t\t30\n과일\t배\t12\t\n합계\t\t12\t30";

fn html(page: &str) -> Document {
    extract("a.html", page).unwrap()
}

/// A page with a table of these rows, whose cells are separated by commas.
fn page_of(rows: &[&str]) -> String {
    let rows: String =
        rows.iter().map(|row| format!("<tr><td>{}", row.replace(',', "<td>"))).collect();
    format!("<p>가e\u{301}\u{ad}\r\n<table>{rows}</table>끝")
}

/// The text of each table, and of its header.
fn tables(document: &Document) -> Vec<(&str, &str)> {
    let all =
        document.sections.iter().flat_map(|it| it.tables.iter().map(move |table| (it, table)));
    all.map(|(it, table)| (&it.text[table.span.clone()], &it.text[table.header.clone()])).collect()
}

#[test]
fn empty_and_merged_cells_keep_their_columns_in_every_format() {
    let names = "terms.docx terms.doc terms.odt terms.rtf ledger.xlsx ledger.xls ledger.ods \
        plan.pptx plan.ppt plan.odp";
    for name in names.split(' ') {
        let document = extract_fixture(name).unwrap();
        let (table, header) = tables(&document)[0];
        assert_eq!(table.trim_start_matches("5월 재고\t\t\t\n"), STOCK, "{name}");
        assert_eq!(header, "\t품목\t출고\t입고", "{name}");
    }
    let page = "<table><tr><th/><th>품목<th>출고<th>입고<tr><td rowspan=2>과일<td>사과<td>&nbsp;<td>30\
        <tr><td>배<td>12<tr><td colspan='2'>합계<td>12<td>30</table>";
    for document in [extract("a.html", page), extract("a.xls", page), epub("", page)] {
        assert_eq!(document.unwrap().text(), STOCK);
    }
}

#[test]
fn a_table_within_a_cell_moves_no_column_of_either() {
    for name in ["terms.docx", "terms.doc", "terms.odt", "terms.rtf"] {
        let lines = "지점\t영업\t전화\n부산 본점\t\t051\n요일\t오전\t오후\n토\t\t휴무";
        assert_lines(name, &extract_fixture(name).unwrap(), lines);
    }
    let page = "<table><tr><td>a<td><table><tr><td>b<td>c</table><td>d<br>e<pre>f\tg</pre></table>";
    assert_eq!(html(page).text(), "a\tb c\td e f g");
}

#[test]
fn a_table_that_only_frames_a_page_keeps_its_lines_and_headings() {
    let page = "<table><tr><td></td><td><h2>명세</h2><p>안내<table><tr><td>출금<td>입금<tr><td><td>7</table></table>";
    let document = html(page);
    assert_eq!(locate(&document, "안내\n출금\t입금\n\t7"), heading("명세"));
}

#[test]
fn a_merged_cell_ends_with_its_group_of_rows() {
    let page =
        "<table><thead><tr><th rowspan=9>a<th>b<tbody><tr><td rowspan=0>c<td>d<tr><td>e</table>";
    assert_eq!(html(page).text(), "a\tb\nc\td\nc\te");
}

#[test]
fn word_rows_may_start_late_and_differ_by_a_hair() {
    let cell = |span, text| {
        format!(r#"<tc><tcPr><gridSpan val="{span}"/></tcPr><p><r><t>{text}</t></r></p></tc>"#)
    };
    let body = format!(
        r#"<tbl><gridCol w="2000"/><gridCol w="20"/><gridCol w="2000"/><tr>{}{}</tr><tr>{}{}</tr>
        <tr><trPr><gridBefore val="1"/></trPr>{}</tr></tbl>"#,
        cell(1, "a"),
        cell(2, "b"),
        cell(2, "c"),
        cell(1, "d"),
        cell(2, "e")
    );
    assert_eq!(docx("", "", &body).unwrap().text(), "a\tb\nc\td\n\te");
}

#[test]
fn rtf_rows_need_not_mark_their_paragraphs() {
    let source = r"{\rtf1 x\par\trowd\cellx900\cellx1800 a\cell b\cell\row\trowd\cellx900\cellx1800\cell c\cell\row y}";
    assert_eq!(extract("a.rtf", source).unwrap().text(), "x\na\tb\n\tc\ny");
}

#[test]
fn the_header_is_the_rows_that_name_the_columns() {
    for (rows, header) in [
        (&["내역,,", "날짜,출금,입금", "5/1,,30"][..], "날짜\t출금\t입금"),
        (
            &["계좌,110-22,예금주,가람", "날짜,적요,출금,입금,잔액", "5/1,이자,,3,9"],
            "날짜\t적요\t출금\t입금\t잔액",
        ),
        (
            &["이름,상반기,,하반기,", ",매출,비용,매출,비용", "가람,1,5,3,9"],
            "이름\t상반기\t\t하반기\t\n\t매출\t비용\t매출\t비용",
        ),
        (
            &[",가,,,나,", ",하나,,셋,넷,다섯", "갑,예,예,예,예,예", "을,,,,,"],
            "\t가\t\t\t나\t\n\t하나\t\t셋\t넷\t다섯",
        ),
        (&["지역,2024,2025", "서울,40,17"], "지역\t2024\t2025"),
        (&[",월,화", "오전,국어,수학", "오후,체육,미술"], "\t월\t화"),
        (&["5/1,30", "5/2,70"], "5/1\t30"),
    ] {
        let document = html(&page_of(rows));
        assert_eq!(tables(&document).iter().map(|it| it.1).collect::<Vec<_>>(), [header]);
    }
}

#[test]
fn blank_rows_part_two_tables_but_not_one() {
    let document =
        html(&page_of(&["품목,수량", "사과,3", ",", "배,4", ",", "지점,인원", "부산,7"]));
    let expected =
        [("품목\t수량\n사과\t3\n배\t4", "품목\t수량"), ("지점\t인원\n부산\t7", "지점\t인원")];
    assert_eq!(tables(&document), expected);
}

#[test]
fn huge_spans_and_empty_repeats_cost_nothing() {
    let page = "<table><tr><td colspan=4000000000 rowspan=4000000000>a<td>b<tr><td>c</table>";
    assert_eq!(html(page).text(), "a\tb\na\tc");

    let sheet =
        r#"<c r="A1"><v>1</v></c><c r="XFD1048576"><v>2</v></c><mergeCell ref="A1:B1048575"/>"#;
    assert_eq!(xlsx("", sheet).unwrap().text(), "1\t\n\t2");

    let rows = r#"<table><table-row number-rows-repeated="2"><table-cell number-columns-repeated="2"/>
        <table-cell number-columns-repeated="2"><p>7</p></table-cell>
        <table-cell number-columns-repeated="4000000000"/></table-row>
        <table-row number-rows-repeated="4000000000"><table-cell number-columns-repeated="16384"/></table-row></table>"#;
    assert_eq!(opendocument("ods", "", rows).unwrap().text(), "\t\t7\t7\n\t\t7\t7");
}

#[test]
fn repeated_text_counts_against_the_limit() {
    let rows = r#"<table><table-row number-rows-repeated="4000000000">
        <table-cell number-columns-repeated="4000000000"><p>7</p></table-cell></table-row></table>"#;
    for extension in ["ods", "odt"] {
        assert_eq!(
            opendocument(extension, "", rows).unwrap_err().detail(),
            "the text exceeds 128 MiB"
        );
    }
    let page = format!("<table><tr><td rowspan=0>{}{}", "a".repeat(500), "<tr><td>b".repeat(50));
    let skip = extract_within(Limits { text_size: 5000, ..Limits::default() }, "a.html", page);
    assert_eq!(skip.unwrap_err().detail(), "the text exceeds 5000 bytes");
}

#[test]
fn tables_nested_without_end_are_read() {
    assert_eq!(html(&format!("{}deep", "<table><tr><td>".repeat(20_000))).text(), "deep");
}
