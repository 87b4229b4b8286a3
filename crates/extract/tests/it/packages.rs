//! The least packages that hold a piece of markup.

use jipsa_extract::{Document, Skip};

use crate::support::{extract, zip};

/// The relationships of a part, each named by its kind.
fn links(kinds: &[&str]) -> String {
    let link = |kind| format!(r#"<Relationship Id="{kind}" Type="x/{kind}" Target="{kind}.xml"/>"#);
    kinds.iter().map(link).collect()
}

pub(crate) fn docx(styles: &str, numbering: &str, body: &str) -> Result<Document, Skip> {
    let package = zip(&[
        ("word/_rels/document.xml.rels", &links(&["styles", "numbering"])),
        ("word/styles.xml", styles),
        ("word/numbering.xml", numbering),
        ("word/document.xml", body),
    ]);
    extract("a.docx", package)
}

pub(crate) fn xlsx(styles: &str, sheet: &str) -> Result<Document, Skip> {
    let package = zip(&[
        ("xl/_rels/workbook.xml.rels", &links(&["styles", "worksheet"])),
        ("xl/workbook.xml", r#"<sheet name="a" r:id="worksheet"/>"#),
        ("xl/styles.xml", styles),
        ("xl/worksheet.xml", sheet),
    ]);
    extract("a.xlsx", package)
}

pub(crate) fn opendocument(extension: &str, styles: &str, body: &str) -> Result<Document, Skip> {
    let content = format!("<automatic-styles>{styles}</automatic-styles><body>{body}</body>");
    extract(format!("a.{extension}"), zip(&[("content.xml", &content)]))
}

pub(crate) fn epub(sheet: &str, chapter: &str) -> Result<Document, Skip> {
    let package = r#"<item id="a" href="a.xhtml"/><item id="s" href="s.css" media-type="text/css"/>
        <itemref idref="a"/>"#;
    let book = zip(&[
        ("META-INF/container.xml", r#"<rootfile full-path="content.opf"/>"#),
        ("content.opf", package),
        ("s.css", sheet),
        ("a.xhtml", chapter),
    ]);
    extract("a.epub", book)
}

/// Fails unless `lines` stand whole and together in the document.
#[track_caller]
pub(crate) fn assert_lines(name: &str, document: &Document, lines: &str) {
    let text = format!("\n{}\n", document.text());
    assert!(text.contains(&format!("\n{lines}\n")), "{name}: no {lines:?} in {text:?}");
}
