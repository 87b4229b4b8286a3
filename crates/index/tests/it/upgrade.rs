//! An index that the first release wrote.

use std::fs;
use std::time::UNIX_EPOCH;

use jipsa_index::{Depth, Filters, FolderState, Location};
use jipsa_platform::files;
use tantivy::tokenizer::SimpleTokenizer;
use tantivy::{IndexWriter, TantivyDocument};

use crate::home::Home;

/// Stores a file as that release did, as if its reader had made `text` of it.
fn store_as_released(home: &Home, name: &str, text: &str) {
    const HAS_TEXT: u8 = 2;
    let path = home.path(name);
    let (metadata, path) = (fs::metadata(&path).unwrap(), files::path_to_bytes(&path));
    let modified = metadata.modified().unwrap().duration_since(UNIX_EPOCH).unwrap().as_nanos();
    let stamp = (metadata.len(), modified as i64, files::revision(&metadata));
    let entry = (&path, stamp, files::identity(&metadata), (HAS_TEXT, 7_u64, false));
    let content = (text, vec![(0_usize, None::<Location>)]);

    let index = tantivy::Index::open_in_dir(home.settings.folder.join("derived-1/words")).unwrap();
    index.tokenizers().register("terms", SimpleTokenizer::default());
    let field = |name| index.schema().get_field(name).unwrap();
    let mut document = TantivyDocument::new();
    document.add_bytes(field("path"), &path);
    document.add_bytes(field("entry"), &postcard::to_stdvec(&entry).unwrap());
    document.add_bytes(field("content"), &postcard::to_stdvec(&content).unwrap());
    document.add_text(field("body"), text);
    let mut writer: IndexWriter = index.writer_with_num_threads(1, 15_000_000).unwrap();
    writer.add_document(document).unwrap();
    writer.commit().unwrap();
}

fn released() -> Home {
    let home = Home::indexed(&[]);
    home.write("rent.txt", "rent 780,000");
    store_as_released(&home, "rent.txt", "misread");
    home
}

#[test]
fn a_search_has_the_files_read_again() {
    let home = released();
    assert_eq!(home.index.folders().unwrap()[0].state, FolderState::Reading);
    assert_eq!(home.read("rent.txt", None, Some("rent"), 99).unwrap().text, "rent 780,000");
    home.comes_to_find("780000", &["rent.txt"]);
    assert_eq!(home.index.folders().unwrap()[0].state, FolderState::Ready);
}

#[test]
fn an_update_reads_them_again_once() {
    let home = released();
    assert_eq!([(); 2].map(|()| home.update(Depth::Words).indexed), [1, 0]);
}

#[test]
fn what_is_unplugged_is_found_as_it_was_read() {
    let home = released();
    fs::rename(&home.files, home.files.with_file_name("away")).unwrap();
    let found = home.index.search("misread", &Filters::default(), 1).unwrap();
    assert_eq!((found.hits[0].snippet.text.as_str(), found.outdated), ("misread", 0));
}
