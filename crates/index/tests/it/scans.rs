//! Scans and pictures in the index.

use std::fs;

use jipsa_embed::{Cache, Source};
use jipsa_index::{Cancel, Depth, Error, FolderState, Index, Ocr, Progress, Settings, Skip};
use jipsa_testkit::{drawn_scan, peers};

use crate::home::{Home, NOTHING, eventually};

fn ocr() -> Ocr {
    let source = Some(Source::Folder(peers::ocr_model()));
    Ocr { source, cache: Cache::at("unused"), reads_photos: false, should_rest: || false }
}

/// A home with these drawn pictures, not yet indexed.
fn with_pictures(names: &[&str]) -> Home {
    let home = Home::with(&[], |settings| settings.ocr = Some(ocr()));
    names.iter().for_each(|name| add(&home, name));
    home
}

fn add(home: &Home, name: &str) {
    home.write(name, fs::read(drawn_scan(name)).unwrap());
}

/// Starts Jipsa anew, with other settings.
fn restart(home: &mut Home, adjust: impl FnOnce(&mut Settings)) {
    adjust(&mut home.settings);
    home.index = Index::open(home.settings.clone());
}

fn text(home: &Home, name: &str) -> String {
    home.read(name, None, None, 8000).unwrap().text
}

#[test]
fn a_scan_is_recognized_once_wherever_it_goes() {
    let mut home = with_pictures(&["notice.png"]);
    let words = home.update(Depth::Words);
    assert_eq!(words.gaps.skipped[0].reason, Skip::Unrecognized);
    assert_eq!(home.search("parcel"), NOTHING);

    let full = home.update(Depth::Full);
    assert_eq!((full.recognized, full.with_text, full.gaps.skipped.len()), (1, 1, 0));
    assert_eq!(home.search("parcel"), ["notice.png"]);

    home.write("old/readme.txt", "Archive");
    home.rename("notice.png", "old/delivery.png");
    restart(&mut home, |_| ());
    home.update(Depth::Words);
    assert_eq!(home.search("parcel"), ["old/delivery.png"]);
    assert_eq!(home.update(Depth::Full).recognized, 0);

    home.write("old/delivery.png", fs::read(drawn_scan("wifi.png")).unwrap());
    assert_eq!(home.update(Depth::Full).recognized, 1);
    assert_eq!(home.search("parcel"), NOTHING);
}

#[test]
fn a_screenshot_keeps_its_text_under_any_name() {
    let home = with_pictures(&["notice.png"]);
    home.rename("notice.png", "Screenshot 3.png");
    home.update(Depth::Full);
    home.rename("Screenshot 3.png", "delivery.png");
    home.update(Depth::Words);
    assert_eq!(home.search("parcel"), ["delivery.png"]);
}

#[test]
fn a_stopped_scan_goes_on_at_its_next_page() {
    let home = with_pictures(&["pages.tif"]);
    let cancel = Cancel::default();
    let stopped = home.index.update(None, Depth::Full, &cancel, |progress| {
        if matches!(progress, Progress::Recognizing { done: 1, total: 3 }) {
            cancel.cancel();
        }
    });
    assert!(matches!(stopped, Err(Error::Cancelled)));
    assert_eq!(home.search("boiler"), ["pages.tif"]);
    assert_eq!(home.search("receipt"), NOTHING);
    assert!(home.index.folders().unwrap()[0].is_recognizing);

    assert_eq!(home.update(Depth::Full).recognized, 2);
    assert_eq!(home.search("receipt"), ["pages.tif"]);
}

#[test]
fn what_a_limit_has_left_out_is_said() {
    let mut home = with_pictures(&["pages.tif", "large.png"]);
    restart(&mut home, |it| (it.limits.pages, it.limits.pixels) = (2, 1_000_000));
    let report = home.update(Depth::Full);
    assert!(matches!(&report.gaps.skipped[..], [large] if large.reason.code() == "too_large"));
    let text = text(&home, "pages.tif");
    assert!(text.contains("compressor") && !text.contains("receipt"), "{text}");
    assert!(text.ends_with("[only the first 2 of the file's 3 scanned pages are read]"), "{text}");
    assert_eq!(home.update(Depth::Full).recognized, 0);
}

#[test]
fn photos_are_indexed_only_while_that_is_asked_for() {
    let mut home = with_pictures(&["camera.jpg", "street.jpg", "icon.png"]);
    let report = home.update(Depth::Full);
    assert_eq!((report.recognized, report.gaps.without_reader.len()), (0, 3));

    restart(&mut home, |it| it.ocr = Some(Ocr { reads_photos: true, ..ocr() }));
    assert_eq!(home.update(Depth::Full).recognized, 2);
    assert_eq!(home.search("parcel"), ["camera.jpg"]);
    assert_eq!(home.search("harbour"), ["street.jpg"]);

    restart(&mut home, |it| it.ocr = Some(ocr()));
    assert_eq!(home.update(Depth::Full).gaps.without_reader.len(), 3);
    assert_eq!(home.search("parcel harbour"), NOTHING);
}

#[test]
fn reading_a_picture_recognizes_it_then_and_conceals_its_secrets() {
    let home = with_pictures(&["wifi.png", "camera.jpg"]);
    home.update(Depth::Words);
    let is_concealed = || {
        let excerpt = home.read("wifi.png", None, None, 8000).unwrap();
        excerpt.text.contains("Plum7Orchard29") && !excerpt.concealed.unwrap().text.contains("Plum")
    };
    assert!(is_concealed());
    assert!(text(&home, "camera.jpg").contains("parcel"));

    assert_eq!(home.update(Depth::Full).recognized, 0);
    assert!(is_concealed());
    assert_eq!(home.search("office"), ["wifi.png"]);
    assert_eq!(home.search("parcel"), NOTHING);
}

#[test]
fn without_the_model_a_scan_says_why_and_is_read_once_it_is_there() {
    let mut home = with_pictures(&["notice.png", "mixed.pdf", "street.jpg"]);
    let absent = Some(Source::Folder(home.path("absent")));
    restart(&mut home, |it| it.ocr = Some(Ocr { source: absent, ..ocr() }));
    let report = home.update(Depth::Full);
    assert!(report.ocr_lacking.unwrap().contains("absent"));
    let [skipped] = &report.gaps.skipped[..] else { panic!("{:?}", report.gaps) };
    assert!(matches!(&skipped.reason, Skip::NoRecognizer(cause) if cause.contains("absent")));
    assert_eq!(home.all(), ["mixed.pdf", "notice.png", "street.jpg"]);
    let typed = text(&home, "mixed.pdf");
    assert!(typed.contains("cover letter") && typed.contains("OCR has not read"), "{typed}");
    assert_eq!(home.index.folders().unwrap()[0].state, FolderState::Ready);

    restart(&mut home, |it| it.ocr = Some(ocr()));
    assert_eq!(home.update(Depth::Full).recognized, 2);
    assert_eq!(home.search("boiler"), ["mixed.pdf"]);
}

#[test]
fn a_cursor_meets_the_stored_text_and_reading_from_the_top_adds_to_that() {
    let home = with_pictures(&["mixed.pdf"]);
    home.update(Depth::Words);
    for (cursor, query) in [("0".parse().ok(), None), (None, Some("cover letter"))] {
        let text = home.read("mixed.pdf", cursor, query, 8000).unwrap().text;
        assert!(text.contains("OCR has not read") && !text.contains("boiler"), "{text}");
    }
    assert_eq!(home.search("boiler"), NOTHING);

    let text = text(&home, "mixed.pdf");
    assert!(text.contains("boiler") && !text.contains("OCR has not read"), "{text}");
    assert_eq!(home.search("boiler"), ["mixed.pdf"]);
}

#[test]
fn recognized_text_leaves_with_its_folder() {
    let home = with_pictures(&["notice.png"]);
    home.update(Depth::Full);
    let kept = || fs::read_dir(home.settings.folder.join("recognized")).unwrap().count();
    assert_eq!(kept(), 1);
    home.index.remove_folder(&home.files).unwrap();
    assert_eq!(kept(), 0);
}

#[test]
fn the_watcher_recognizes_new_screenshots_unless_it_rests() {
    let mut home = with_pictures(&[]);
    home.update(Depth::Full);
    restart(&mut home, |it| it.ocr = Some(Ocr { should_rest: || true, ..ocr() }));
    let resting = home.index.watch().unwrap();
    add(&home, "notice.png");
    eventually(|| home.index.gaps(&home.files).unwrap().skipped.len() == 1);
    assert_eq!(home.index.folders().unwrap()[0].state, FolderState::Reading);
    home.write("note.txt", "Buy oranges");
    home.comes_to_find("oranges", &["note.txt"]);
    drop(resting);
    assert!(!home.settings.folder.join("recognized").exists());

    restart(&mut home, |it| it.ocr = Some(ocr()));
    let _watch = home.index.watch().unwrap();
    home.comes_to_find("parcel", &["notice.png"]);
    add(&home, "wifi.png");
    home.comes_to_find("office", &["wifi.png"]);
}
