//! How a file is laid out as a tantivy document.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use jipsa_platform::files;
use serde::Serialize;
use tantivy::schema::{
    FAST, Field, INDEXED, IndexRecordOption, STORED, Schema, TextFieldIndexing, TextOptions,
};
use tantivy::tokenizer::{Token, TokenStream, Tokenizer};
use tantivy::{Index, TantivyDocument, TantivyError, Term};

use super::directory::Directory;
use super::part::{Part, PartKey};
use super::{Body, Entry};
use crate::terms::{self, Normalizer};

pub(super) const ENTRY_COLUMN: &str = "entry";
const TOKENIZER: &str = "terms";

pub(crate) struct Fields {
    schema: Schema,
    path: Field,
    entry: Field,
    pub(super) content: Field,
    /// The terms of the name.
    pub(crate) name: Field,
    /// The terms of the text. Their positions are byte offsets, so that the best passage of a
    /// book is known without going through the book.
    pub(crate) body: Field,
}

pub(crate) static FIELDS: LazyLock<Fields> = LazyLock::new(|| {
    let terms = |record| {
        let indexing = TextFieldIndexing::default().set_tokenizer(TOKENIZER);
        TextOptions::default().set_indexing_options(indexing.set_index_option(record))
    };
    let mut schema = Schema::builder();
    Fields {
        path: schema.add_bytes_field("path", INDEXED),
        entry: schema.add_bytes_field(ENTRY_COLUMN, FAST),
        content: schema.add_bytes_field("content", STORED),
        name: schema.add_text_field("name", terms(IndexRecordOption::Basic)),
        body: schema.add_text_field("body", terms(IndexRecordOption::WithFreqsAndPositions)),
        schema: schema.build(),
    }
});

pub(super) fn create(folder: &Path) -> tantivy::Result<()> {
    Index::create_in_dir(folder, FIELDS.schema.clone()).map(drop)
}

pub(super) fn open(directory: Directory) -> tantivy::Result<Index> {
    let index = Index::open(directory)?;
    if index.schema() != FIELDS.schema {
        return Err(TantivyError::SchemaError("the index has other fields".into()));
    }
    index.tokenizers().register(TOKENIZER, Terms::default());
    Ok(index)
}

/// The term that the document of `path` has and no other.
pub(super) fn key(path: &Path) -> Term {
    Term::from_field_bytes(FIELDS.path, &files::path_to_bytes(path))
}

/// The same for a part of its text.
pub(super) fn part_key(path: &Path, key: PartKey) -> Term {
    Term::from_field_bytes(FIELDS.path, &part_name(path, key))
}

/// No path has the zeros in it.
fn part_name(path: &Path, key: PartKey) -> Vec<u8> {
    [&*files::path_to_bytes(path), &[0, 0], &key.to_le_bytes()].concat()
}

pub(super) fn document(entry: Entry, body: Option<&Body>) -> io::Result<TantivyDocument> {
    let entry = entry.in_parts(matches!(body, Some(Body::InParts(..))));
    let mut document = blank(&files::path_to_bytes(&entry.path), &entry)?;
    if entry.is_visible() {
        let stem = entry.path.file_stem().unwrap_or_default().to_string_lossy();
        document.add_text(FIELDS.name, terms::name_words(&stem));
    }
    match body {
        Some(Body::Whole(content)) => {
            store(&mut document, content)?;
            document.add_text(FIELDS.body, &content.text);
        }
        Some(Body::InParts(outline, _)) => store(&mut document, outline)?,
        None => {}
    }
    Ok(document)
}

pub(super) fn part_document(path: &Path, key: PartKey, part: &Part) -> io::Result<TantivyDocument> {
    let mut document = blank(&part_name(path, key), &Entry::part(path.to_owned(), key))?;
    store(&mut document, part)?;
    document.add_text(FIELDS.body, part.text());
    Ok(document)
}

fn blank(name: &[u8], entry: &Entry) -> io::Result<TantivyDocument> {
    let mut document = TantivyDocument::new();
    document.add_bytes(FIELDS.path, name);
    document.add_bytes(FIELDS.entry, &entry.encode().map_err(io::Error::other)?);
    Ok(document)
}

fn store(document: &mut TantivyDocument, content: &impl Serialize) -> io::Result<()> {
    document.add_bytes(FIELDS.content, &postcard::to_stdvec(content).map_err(io::Error::other)?);
    Ok(())
}

#[derive(Clone, Default)]
struct Terms {
    normalizer: Normalizer,
    token: Token,
}

struct TermStream<'a> {
    terms: &'a mut Terms,
    text: &'a str,
    spans: Box<dyn Iterator<Item = Range<usize>> + 'a>,
}

impl Tokenizer for Terms {
    type TokenStream<'a> = TermStream<'a>;

    fn token_stream<'a>(&'a mut self, text: &'a str) -> TermStream<'a> {
        TermStream { terms: self, text, spans: Box::new(terms::spans(text)) }
    }
}

impl TokenStream for TermStream<'_> {
    fn advance(&mut self) -> bool {
        let Some(span) = self.spans.next() else { return false };
        let Terms { normalizer, token } = self.terms;
        token.position = span.start;
        normalizer.normalize(&self.text[span], &mut token.text);
        true
    }

    fn token(&self) -> &Token {
        &self.terms.token
    }

    fn token_mut(&mut self) -> &mut Token {
        &mut self.terms.token
    }
}
