//! OCR, with the model that `cargo xtask test` installs.

use std::fs;
use std::path::Path;

use jipsa_extract::{
    Document, Extractor, Imagery, Limits, Location, Model, Recognition, Section, Skip,
};
use jipsa_testkit::{SCANS, drawn_scan, peers, share_of_words};
use rten_onnx::onnx::ModelProto;

use crate::support::extractor;

const NOTICE: &str = "Your parcel arrives on Thursday\nTracking number 4839 2011";

struct Reader {
    extractor: Extractor,
    model: Model,
}

impl Reader {
    fn new() -> Self {
        let folder = peers::ocr_model();
        let (detector, recognizer) = (folder.join("det.onnx"), folder.join("rec.onnx"));
        let model = Model { detector, recognizer, settings: None };
        Self { extractor: extractor(Limits::default()), model }
    }

    fn page(&mut self, path: &Path, page: u32) -> Result<Option<Section>, Skip> {
        let how = Recognition { model: &self.model, is_background: false, is_wanted: &|| true };
        self.extractor.recognize(path, page, how)
    }

    fn read(&mut self, path: &Path) -> Document {
        let mut findings = self.extractor.examine(path, u64::MAX).unwrap();
        for page in findings.pictured {
            findings.document.add_recognized(self.page(path, page).unwrap().unwrap());
        }
        findings.document
    }
}

fn pages(document: &Document) -> Vec<(u32, &str)> {
    let page = |section: &Section| match section.location {
        Some(Location::Page(number)) => number,
        _ => panic!("{section:?} is on no page"),
    };
    document.sections.iter().map(|section| (page(section), &*section.text)).collect()
}

#[test]
fn every_kind_of_picture_is_read() {
    let mut reader = Reader::new();
    let names = "notice.png dark.webp white-on-clear.png black-on-clear.png mirrored.jpg \
        tilted.bmp fax.tif colour.tif large.png";
    for name in names.split(' ') {
        let document = reader.read(&drawn_scan(name));
        assert_eq!((name, &*document.text()), (name, NOTICE));
        assert_eq!(document.sections[0].location, None);
    }
}

#[test]
fn each_page_of_a_tiff_is_read_whichever_way_it_is_turned() {
    let document = Reader::new().read(&drawn_scan("turned.tif"));
    assert_eq!(pages(&document), [1, 2, 3, 4].map(|page| (page, NOTICE)));
}

#[test]
fn columns_are_read_one_after_the_other_and_a_table_row_by_row() {
    let document = Reader::new().read(&drawn_scan("columns.png"));
    let Section { text, tables, .. } = &document.sections[0];
    assert!(text.contains("garden in good order\nwhile the owner mends the roof\n"), "{text}");
    let table = "Item\tCount\tPrice\nCopper pipe\t12\t84.00\nValve\t\t6.50\nLabour\t35\t210.00";
    assert_eq!(&text[tables[0].span.clone()], table);
}

#[test]
fn only_the_scanned_pages_of_a_pdf_are_recognized() {
    let document = Reader::new().read(&drawn_scan("mixed.pdf"));
    let scanned = "The boiler was serviced today\nReceived in June";
    let expected = [(1, "A typed cover letter"), (2, scanned), (4, "A typed appendix")];
    assert_eq!(pages(&document), expected);
}

#[test]
fn photos_are_told_from_scans_and_icons_are_passed_over() {
    let mut extractor = extractor(Limits::default());
    let mut imagery = |path: &Path| match extractor.examine(path, u64::MAX)?.imagery {
        Imagery::Unknown => extractor.judge(path, &|| true),
        known => Ok(known),
    };
    for name in ["notice.png", "dark.webp", "flatbed.jpg", "colour.tif", "pages.tif"] {
        assert_eq!(imagery(&drawn_scan(name)), Ok(Imagery::Scan), "{name}");
    }
    let folder = tempfile::tempdir().unwrap();
    for (name, expected) in [
        ("IMG_0042.jpg", Imagery::Photo),
        ("Tuscany.jpg", Imagery::Photo),
        ("CamScanner 04-09.jpg", Imagery::Scan),
        ("스캔_계약서.JPG", Imagery::Scan),
    ] {
        fs::copy(drawn_scan("camera.jpg"), folder.path().join(name)).unwrap();
        assert_eq!(imagery(&folder.path().join(name)), Ok(expected), "{name}");
    }
    assert_eq!(imagery(&drawn_scan("street.jpg")), Ok(Imagery::Photo));
    assert!(matches!(imagery(&drawn_scan("icon.png")), Err(Skip::NoText(_))));
}

#[test]
fn a_picture_that_is_too_large_or_broken_costs_only_itself() {
    let limits = Limits { pixels: 1_000_000, ..Limits::default() };
    let mut reader = Reader { extractor: extractor(limits), ..Reader::new() };
    let skip = reader.page(&drawn_scan("large.png"), 1).unwrap_err();
    assert_eq!(skip, Skip::TooLarge("the picture exceeds 1 million pixels".into()));

    let broken = tempfile::NamedTempFile::with_suffix(".png").unwrap();
    fs::write(&broken, &fs::read(drawn_scan("notice.png")).unwrap()[..200]).unwrap();
    assert!(matches!(reader.page(broken.path(), 1), Err(Skip::Unreadable(_))));
    assert_eq!(reader.read(&drawn_scan("notice.png")).text(), NOTICE);
}

#[test]
fn a_recognizer_without_its_characters_takes_them_from_its_settings() {
    let (mut reader, folder) = (Reader::new(), tempfile::tempdir().unwrap());
    let mut network = ModelProto::parse_buf(&fs::read(&reader.model.recognizer).unwrap()).unwrap();
    let characters = network.metadata_props.remove(0).value.unwrap();
    reader.model.recognizer = folder.path().join("rec.onnx");
    fs::write(&reader.model.recognizer, network.write_buf().unwrap()).unwrap();

    let mut read_with = |name: &str, characters: &str| {
        // As PaddleOCR writes them: in quotes only where YAML calls for that.
        let entry = |it: &str| match it.chars().all(char::is_alphabetic) {
            true => format!("  - {it}\n"),
            false => format!("  - '{}'\n", it.replace('\'', "''")),
        };
        let list: String = characters.lines().map(entry).collect();
        let settings = format!("PostProcess:\n  name: CTCLabelDecode\n  character_dict:\n{list}");
        fs::write(reader.model.settings.insert(folder.path().join(name)), settings).unwrap();
        reader.page(&drawn_scan("notice.png"), 1)
    };
    assert_eq!(read_with("own.yml", &characters).unwrap().unwrap().text, NOTICE);
    let skip = read_with("other.yml", "a\nb").unwrap_err();
    assert!(
        matches!(&skip, Skip::NoRecognizer(cause) if cause.contains("another model")),
        "{skip}"
    );
}

#[jipsa_testkit::needs_data("scans")]
#[test]
fn public_scans_give_their_words() {
    let folder = jipsa_testkit::public_data("scans");
    let mut reader = Reader::new();
    // The others hold the same page, and `cargo xtask bench scans` reads them all.
    for (name, truth) in SCANS.into_iter().filter(|it| it.0.ends_with("tif") || it.0 == "skew.pdf")
    {
        let text = reader.read(&folder.join(name)).text();
        let share = share_of_words(&fs::read_to_string(folder.join(truth)).unwrap(), &text);
        assert!(share >= 0.97, "{name}: {share}\n{text}");
    }
}
