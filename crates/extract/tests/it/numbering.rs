use crate::packages::{assert_lines, docx, opendocument};
use crate::support::{extract, extract_fixture, heading, locate};

#[test]
fn paragraphs_have_their_numbers_in_every_format() {
    let clauses =
        "제1조 목적\n① 임대\n가. 주거\n나. 창고\n다만\n제2조 기간\n① 갱신\n1. 서명\n2. 날인\n끝";
    for (names, lines) in [
        ("terms.docx terms.doc terms.odt terms.rtf", clauses),
        ("plan.pptx plan.ppt plan.odp", "1. 조사\n2. 설계"),
    ] {
        for name in names.split(' ') {
            assert_lines(name, &extract_fixture(name).unwrap(), lines);
        }
    }
}

#[test]
fn word_lists_continue_restart_and_number_headings() {
    let styles = r#"<style styleId="1"><name val="heading 1"/><pPr><numPr><numId val="1"/></numPr></pPr></style>"#;
    let numbering = r#"<abstractNum abstractNumId="0">
        <lvl ilvl="0"><start val="4"/><numFmt val="upperRoman"/><lvlText val="%1."/></lvl>
        <lvl ilvl="1"><start val="1"/><lvlRestart val="0"/><isLgl/><lvlText val="%1.%2"/></lvl></abstractNum>
        <num numId="1"><abstractNumId val="0"/></num>
        <num numId="2"><abstractNumId val="0"/><lvlOverride ilvl="1"><startOverride val="7"/></lvlOverride></num>"#;
    let paragraph =
        |settings: &str, text| format!("<p><pPr>{settings}</pPr><r><t>{text}</t></r></p>");
    let item = |list| format!(r#"<numPr><ilvl val="1"/><numId val="{list}"/></numPr>"#);
    let body = [
        paragraph(r#"<pStyle val="1"/>"#, "a"),
        paragraph(&item(1), "b"),
        paragraph(&(item(1) + "<rPr><del/></rPr>"), ""),
        paragraph(r#"<pStyle val="1"/>"#, "c"),
        paragraph(&item(1), "d"),
        paragraph(&item(2), "e"),
        paragraph(&item(2), "f"),
        paragraph(&item(0), "g"),
    ];
    let document = docx(styles, numbering, &body.concat()).unwrap();
    assert_eq!(document.text(), "IV. a\n4.1 b\n\nV. c\n5.2 d\n5.7 e\n5.8 f\ng");
    assert_eq!(locate(&document, "5.2 d"), heading("V. c"));
}

#[test]
fn opendocument_numbers_headings_and_continues_lists() {
    let styles = r#"<outline-style><outline-level-style level="1" num-format="1"/>
        <outline-level-style level="2" num-format="1" display-levels="2"/></outline-style>
        <list-style name="L"><list-level-style-number level="1" num-format="a" num-prefix="(" num-suffix=")"/></list-style>"#;
    let body = r#"<h outline-level="1">A</h><h outline-level="2">B</h>
        <list style-name="L"><list-item><p>c</p><p>d</p></list-item></list>
        <list style-name="L" continue-numbering="true"><list-item><p>e</p></list-item></list>
        <list style-name="L"><list-item><p>f</p></list-item><list-item start-value="9"><p>g</p></list-item></list>"#;
    let text = opendocument("odt", styles, body).unwrap().text();
    assert_eq!(text, "1 A\n\n1.1 B\n(a) c\nd\n(b) e\n(a) f\n(i) g");
}

#[test]
fn a_page_numbers_its_ordered_lists() {
    let page = "<ol start=3><li><p>a<ol type=i><li>b<li>c</ol><ul><li>d</ul><li>e<li value=9>f</ol>\
        <ol style='list-style: none'><li>g</ol>";
    assert_eq!(extract("a.html", page).unwrap().text(), "3. a\ni. b\nii. c\nd\n4. e\n9. f\ng");
}
