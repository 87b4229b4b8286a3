//! One reader a family of formats, and the choice among them.

mod archive;
mod binary;
mod doc;
mod docx;
pub(crate) mod download;
mod drawing;
mod drm;
mod epub;
mod html;
mod hwp;
mod mail;
mod markdown;
mod nesting;
mod numbering;
mod odf;
mod package;
mod pdf;
pub(crate) mod picture;
mod ppt;
mod pptx;
mod rtf;
mod sheets;
mod sniff;
mod symbols;
mod text;
mod xml;

use std::fs::File;
use std::io::Read;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

pub(crate) use self::pdf::INCOMPLETE;
use self::sheets::{spreadsheetml, xls, xlsx};
pub use self::text::{decode, without_inline_data};
use crate::draft::Draft;
use crate::{Document, Findings, Format, Limits, Skip};

/// What a reader knows beside the bytes.
#[derive(Clone, Copy)]
struct Context<'a> {
    limits: Limits,
    /// The user's, as a hint for text in a legacy encoding.
    language: &'a str,
    /// How many files it is attached to or embedded in.
    depth: u32,
}

/// How deeply files within files are followed.
const MAX_DEPTH: u32 = 8;

impl Context<'_> {
    /// The context of a file within this one, unless it lies too deep to be read.
    fn deeper(self) -> Option<Self> {
        (self.depth < MAX_DEPTH).then_some(Self { depth: self.depth + 1, ..self })
    }
}

/// Reads a file in this process, where only the limits on size apply.
pub(crate) fn read_file(
    path: &Path,
    format: Format,
    limits: Limits,
    language: &str,
) -> Result<Findings, Skip> {
    match format {
        Format::Picture => picture::examine(path),
        _ => examine(load(path, limits)?, format, Context { limits, language, depth: 0 }),
    }
}

fn load(path: &Path, limits: Limits) -> Result<Vec<u8>, Skip> {
    let file = File::open(path).map_err(Skip::unavailable)?;
    let size = file.metadata().map_err(Skip::unavailable)?.len().min(limits.file_size);
    let mut bytes = Vec::with_capacity(size.try_into().unwrap_or(0));
    // The file may be growing, as a download or a log does.
    file.take(size).read_to_end(&mut bytes).map_err(Skip::unavailable)?;
    Ok(bytes)
}

pub(crate) fn read_bytes(
    bytes: Vec<u8>,
    format: Format,
    limits: Limits,
    language: &str,
) -> Result<Document, Skip> {
    read(bytes, format, Context { limits, language, depth: 0 })
}

/// The text of a file within another.
fn read(bytes: Vec<u8>, named: Format, context: Context) -> Result<Document, Skip> {
    examine(bytes, named, context)?.into_text()
}

fn examine(bytes: Vec<u8>, named: Format, context: Context) -> Result<Findings, Skip> {
    let Context { limits, language, .. } = context;
    if bytes.is_empty() {
        return Err(Skip::NoText("the file is empty".into()));
    }
    guarded(move || {
        drm::refuse(&bytes)?;
        let format = sniff::true_format(&bytes, named)?;
        let mut draft = Draft::new(limits.text_size);
        let mut pictured = Vec::new();
        match format {
            Format::Text | Format::Source | Format::Json | Format::Csv | Format::Markdown => {
                text::read(&bytes, format, language, &mut draft)
            }
            Format::Html => match html::decode(&bytes, language)? {
                xml if spreadsheetml::matches(&xml) => spreadsheetml::read(&xml, &mut draft),
                page => html::read(&page, &mut draft),
            },
            Format::Rtf => rtf::read(&bytes, &mut draft),
            Format::Pdf => pdf::read(bytes, &mut draft).map(|scans| pictured = scans),
            Format::Eml => mail::mime::read(&bytes, context, &mut draft),
            Format::Msg => mail::outlook::read(&bytes, context, &mut draft),
            Format::Epub => epub::read(&bytes, limits, &mut draft),
            Format::Hwp => hwp::read(&bytes, limits, &mut draft),
            Format::Hwpx => hwp::read_package(&bytes, limits, &mut draft),
            Format::Pptx => pptx::read(&bytes, limits, &mut draft),
            Format::Odt | Format::Ods | Format::Odp => {
                odf::read(&bytes, format, limits, &mut draft)
            }
            Format::Docx => docx::read(&bytes, context, &mut draft),
            Format::Doc => doc::read(&bytes, &mut draft),
            Format::Xlsx => xlsx::read(&bytes, limits, &mut draft),
            Format::Xls => xls::read(&bytes, &mut draft),
            Format::Ppt => ppt::read(&bytes, &mut draft),
            Format::Picture => Ok(()),
        }?;
        let mut document = draft.finish();
        if format == Format::Markdown {
            document.sections.iter_mut().for_each(markdown::mark_tables);
        }
        if document.sections.is_empty() && pictured.is_empty() {
            return Err(Skip::NoText("the file is blank or holds only pictures".into()));
        }
        Ok(Findings { document, pictured, ..Findings::default() })
    })
}

/// Runs a parser, and takes its panic for the file's fault.
fn guarded<T>(parse: impl FnOnce() -> Result<T, Skip>) -> Result<T, Skip> {
    panic::catch_unwind(AssertUnwindSafe(parse)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| payload.downcast_ref().copied());
        Err(Skip::Unreadable(format!("the reader failed: {}", message.unwrap_or("no cause given"))))
    })
}

/// The numbers of pages or slides, which count from 1.
fn numbered<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = (u32, T)> {
    (1..).zip(items)
}
