use crate::packages::{assert_lines, docx, epub};
use crate::support::{extract, extract_fixture};

#[test]
fn struck_raised_and_deleted_text_in_every_format() {
    for (names, lines) in [
        (
            "terms.docx terms.doc terms.odt terms.rtf",
            "월세 ~~70~~65만 원, 면적 33m², CO₂\n기한은 4월",
        ),
        ("ledger.xlsx ledger.xls ledger.ods", "~~취소~~\t~~500~~\n월세 ~~70~~65\t33m²"),
        ("plan.pptx plan.odp", "~~70~~65, 33m²"),
        // The old format has no way to strike text.
        ("plan.ppt", "7065, 33m²"),
    ] {
        for name in names.split(' ') {
            assert_lines(name, &extract_fixture(name).unwrap(), lines);
        }
    }
}

#[test]
fn a_page_strikes_and_raises_by_tag_style_or_class() {
    let sheet =
        "/* a.b */ span.old, .gone { text-decoration: line-through } .note{vertical-align:super}";
    let body = "<p><del>9</del>8 <s>a <b>b</b> 10<sup>3</sup></s> <span class='x old'>c</span> 5<i class=note>1,2</i>\
        <p>2<sup>nd</sup> 2<sup>k</sup> 10<sup>-4</sup> V<sub>max</sub> <u style='text-decoration:line-through'>d<br>e</u>";
    let right = "~~9~~8 ~~a b 10³~~ ~~c~~ 5¹,²\n2nd 2^k 10⁻⁴ V_max ~~d~~\n~~e~~";
    assert_eq!(extract("a.html", format!("<style>{sheet}</style>{body}")).unwrap().text(), right);
    assert_eq!(epub(sheet, body).unwrap().text(), right);
}

#[test]
fn a_style_left_open_ends_with_its_cell() {
    let page = "<table><tr><td><s>a<td>b</table>c";
    assert_eq!(extract("a.html", page).unwrap().text(), "~~a~~\tb\nc");
}

#[test]
fn word_takes_styles_from_their_bases_and_not_from_former_settings() {
    let styles = r#"<style styleId="a"><rPr><dstrike/></rPr></style><style styleId="b"><basedOn val="a"/></style>"#;
    let body = r#"<p><pPr><rPr><strike/></rPr></pPr><r><t>one </t></r><r><rPr><rStyle val="b"/></rPr><t>two</t></r>
        <r><rPr><strike val="0"/><rPrChange><rPr><strike/></rPr></rPrChange></rPr><t> three</t></r>
        <moveFrom><r><t>moved</t></r></moveFrom><r><rPr><vanish/></rPr><t>hidden</t></r></p>"#;
    assert_eq!(docx(styles, "", body).unwrap().text(), "one ~~two~~ three");
}

#[test]
fn rtf_switches_styles_off_without_a_group() {
    let source =
        r"{\rtf1 \strike a\strike0 b\deleted c\deleted0 d\super 1\nosupersub 2\striked1 e\plain f}";
    assert_eq!(extract("a.rtf", source).unwrap().text(), "~~a~~bd¹2~~e~~f");
}
