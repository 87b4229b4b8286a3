use std::path::Path;

use serde::{Deserialize, Serialize};

/// A kind of file that has a reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// PDF.
    Pdf,
    /// Word 2007 and later.
    Docx,
    /// Word 97 to 2003.
    Doc,
    /// Excel 2007 and later.
    Xlsx,
    /// Excel 97 to 2003.
    Xls,
    /// PowerPoint 2007 and later.
    Pptx,
    /// PowerPoint 97 to 2003.
    Ppt,
    /// OpenDocument text.
    Odt,
    /// OpenDocument spreadsheet.
    Ods,
    /// OpenDocument presentation.
    Odp,
    /// Rich Text Format.
    Rtf,
    /// An EPUB book.
    Epub,
    /// A mail message, or a web page saved as one.
    Eml,
    /// A web page.
    Html,
    /// Markdown.
    Markdown,
    /// Values separated by commas, semicolons or tabs.
    Csv,
    /// Plain text.
    Text,
    /// Source code, markup and settings.
    Source,
    /// Hangul Word Processor 5.
    Hwp,
    /// Hangul Word Processor's XML format.
    Hwpx,
    /// A message saved by Outlook.
    Msg,
    /// JSON or JSON Lines.
    Json,
    /// A PNG, JPEG, TIFF, BMP or WebP picture, whose text only OCR can read.
    Picture,
}

impl Format {
    /// The format that the extension names, in any case, or `None` if there is no reader for it.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        let Some(extension) = path.extension() else {
            let name = path.file_name()?;
            return BARE.iter().any(|bare| name.eq_ignore_ascii_case(bare)).then_some(Self::Text);
        };
        let extension = extension.to_str()?.to_ascii_lowercase();
        Some(match extension.as_str() {
            "pdf" => Self::Pdf,
            "docx" | "docm" | "dotx" | "dotm" => Self::Docx,
            "doc" => Self::Doc,
            "xlsx" | "xlsm" | "xltx" | "xltm" | "xlsb" => Self::Xlsx,
            "xls" => Self::Xls,
            "pptx" | "pptm" | "ppsx" | "potx" => Self::Pptx,
            "ppt" | "pps" => Self::Ppt,
            "odt" | "ott" => Self::Odt,
            "ods" | "ots" => Self::Ods,
            "odp" | "otp" => Self::Odp,
            "rtf" => Self::Rtf,
            "epub" => Self::Epub,
            "eml" | "mht" | "mhtml" => Self::Eml,
            "msg" => Self::Msg,
            "html" | "htm" | "xhtml" => Self::Html,
            "md" | "markdown" | "mdx" | "qmd" | "rmd" => Self::Markdown,
            "csv" | "tsv" => Self::Csv,
            "json" | "jsonc" | "jsonl" | "ndjson" | "ipynb" => Self::Json,
            "hwp" | "hwt" | "hml" => Self::Hwp,
            "hwpx" | "hwtx" => Self::Hwpx,
            "png" | "jpg" | "jpeg" | "jfif" | "tif" | "tiff" | "bmp" | "webp" => Self::Picture,
            other if TEXT.contains(&other) => Self::Text,
            other if SOURCE.contains(&other) => Self::Source,
            _ => return None,
        })
    }

    /// Which version of its reader this build has. Text that came from another is out of date.
    ///
    /// Raise a number whenever a file of that format would be read differently. Formats that pass
    /// for one another share theirs.
    pub fn revision(self) -> u16 {
        match self {
            Self::Pdf => 2,
            Self::Picture => 1,
            Self::Docx | Self::Doc | Self::Rtf => 1,
            Self::Xlsx | Self::Xls => 1,
            Self::Pptx | Self::Ppt => 1,
            Self::Odt | Self::Ods | Self::Odp => 1,
            Self::Hwp | Self::Hwpx => 1,
            Self::Html | Self::Epub => 1,
            Self::Markdown | Self::Csv | Self::Text | Self::Source | Self::Json => 1,
            // Anything may be attached to a message, so this rises whenever another's text changes.
            Self::Eml | Self::Msg => 1,
        }
    }

    /// True if a file of this format is its own text, and is read without a parser.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Text | Self::Source | Self::Csv | Self::Json)
    }
}

/// Texts that go without an extension.
const BARE: &[&str] =
    &["changelog", "dockerfile", "license", "makefile", "notes", "readme", "todo"];

const TEXT: &[&str] = &[
    "adoc", "bib", "ics", "log", "org", "rst", "smi", "srt", "tex", "text", "txt", "typ", "vcf",
    "vtt",
];

const SOURCE: &[&str] = &[
    "asm",
    "bash",
    "bat",
    "c",
    "cc",
    "cfg",
    "cjs",
    "clj",
    "cmake",
    "cmd",
    "conf",
    "cpp",
    "cs",
    "css",
    "cxx",
    "dart",
    "el",
    "erl",
    "ex",
    "exs",
    "fish",
    "fs",
    "go",
    "gradle",
    "graphql",
    "groovy",
    "h",
    "hpp",
    "hs",
    "ini",
    "java",
    "jl",
    "js",
    "jsp",
    "jsx",
    "kt",
    "kts",
    "less",
    "lisp",
    "lua",
    "m",
    "mjs",
    "ml",
    "mm",
    "nix",
    "php",
    "pl",
    "properties",
    "proto",
    "ps1",
    "py",
    "r",
    "rb",
    "rs",
    "sass",
    "scala",
    "scss",
    "sh",
    "sql",
    "svelte",
    "swift",
    "tf",
    "toml",
    "ts",
    "tsx",
    "vb",
    "vue",
    "xml",
    "yaml",
    "yml",
    "zig",
    "zsh",
];
