//! PDFs that are written here, a few drawing instructions each.

mod fonts;
mod forms;
mod order;
mod public;
mod tables;
mod words;

use jipsa_extract::{Document, Skip};

use crate::support::extract;

/// A file in the making. Its font `/H` is Helvetica, and `/F` is the first of `objects`.
#[derive(Default)]
struct Pdf {
    pages: Vec<String>,
    annotations: String,
    /// Numbered from 4.
    objects: Vec<Vec<u8>>,
}

impl Pdf {
    fn of(page: impl Into<String>) -> Self {
        Self { pages: vec![page.into()], ..Self::default() }
    }

    fn read(self) -> Result<Document, Skip> {
        let first_page = 4 + self.objects.len();
        let kids = (0..self.pages.len()).map(|index| format!("{} 0 R ", first_page + 2 * index));
        let (kids, count) = (kids.collect::<String>(), self.pages.len());
        let mut objects = vec![
            b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
            format!("<</Type/Pages/Kids[{kids}]/Count {count}>>").into(),
            b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>".to_vec(),
        ];
        objects.extend(self.objects);
        for content in &self.pages {
            let page = format!(
                "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {} 0 R/Annots[{}]\
                 /Resources<</Font<</H 3 0 R/F 4 0 R>>>>>>",
                objects.len() + 2,
                self.annotations
            );
            objects.extend([page.into(), stream("", content)]);
        }
        let size = objects.len() + 1;
        let mut file = b"%PDF-1.7\n".to_vec();
        let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
        for (number, object) in (1..).zip(objects) {
            table += &format!("{:010} 00000 n \n", file.len());
            file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
        }
        table += &format!("trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF", file.len());
        file.extend(table.bytes());
        extract("made.pdf", file)
    }

    fn text(self) -> String {
        self.read().unwrap().text()
    }
}

fn stream(entries: &str, content: impl AsRef<[u8]>) -> Vec<u8> {
    let content = content.as_ref();
    let head = format!("<<{entries}/Length {}>>stream\n", content.len());
    [head.as_bytes(), content, b"\nendstream"].concat()
}

/// Draws text of 10 points, in which a digit is 5.56 wide. `y` counts from the bottom.
fn at(x: u32, y: u32, text: &str) -> String {
    format!("BT /H 10 Tf {x} {y} Td ({text}) Tj ET\n")
}

/// Draws lines below one another.
fn lines(x: u32, top: u32, texts: &[&str]) -> String {
    (0..).zip(texts).map(|(index, text)| at(x, top - 13 * index, text)).collect()
}

/// Draws rows whose cells are parted by `|`.
fn rows(xs: &[u32], top: u32, rows: &[&str]) -> String {
    let row = |(index, row): (u32, &&str)| -> String {
        xs.iter().zip(row.split('|')).map(|(&x, cell)| at(x, top - 20 * index, cell)).collect()
    };
    (0..).zip(rows).map(row).collect()
}

fn rule(from: (u32, u32), to: (u32, u32)) -> String {
    format!("{} {} m {} {} l S\n", from.0, from.1, to.0, to.1)
}

/// The text of rows whose cells are parted by `|`.
fn tabbed(rows: &[&str]) -> String {
    rows.join("\n").replace('|', "\t")
}
