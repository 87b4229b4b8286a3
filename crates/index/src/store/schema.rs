//! How a file is laid out as a tantivy document.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::LazyLock;

use jipsa_platform::files;
use tantivy::schema::{
    FAST, Field, INDEXED, IndexRecordOption, STORED, Schema, TextFieldIndexing, TextOptions,
};
use tantivy::tokenizer::{Token, TokenStream, Tokenizer};
use tantivy::{Index, TantivyDocument, TantivyError, Term};

use super::{Content, Entry};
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

pub(super) fn open(folder: &Path) -> tantivy::Result<Index> {
    let index = Index::open_in_dir(folder)?;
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

pub(super) fn document(entry: &Entry, content: Option<&Content>) -> io::Result<TantivyDocument> {
    let mut document = TantivyDocument::new();
    document.add_bytes(FIELDS.path, &files::path_to_bytes(&entry.path));
    document.add_bytes(FIELDS.entry, &entry.encode().map_err(io::Error::other)?);
    if entry.is_visible() {
        let stem = entry.path.file_stem().unwrap_or_default().to_string_lossy();
        document.add_text(FIELDS.name, terms::name_words(&stem));
    }
    if let Some(content) = content {
        let stored = postcard::to_stdvec(content).map_err(io::Error::other)?;
        document.add_bytes(FIELDS.content, &stored);
        document.add_text(FIELDS.body, &content.text);
    }
    Ok(document)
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
