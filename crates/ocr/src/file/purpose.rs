//! What a picture is for, as far as its name and its header show.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use exif::{Exif, In, Tag};
use jipsa_locales::{WordFile, Words, words};
use unicode_normalization::UnicodeNormalization;

use super::PictureFile;
use crate::{Error, Result};

static DOCUMENTS: WordFile = words!("documents.txt");
static SCANS: Words = DOCUMENTS.list("scans");
static NO_SCANS: Words = DOCUMENTS.list("no scans");
/// Scanners note their maker and model as cameras do. These words tell them apart.
const SCANNERS: &[&str] = &[
    "scan", "brother", "epson", "fujitsu", "hewlett", "hp", "kyocera", "lexmark", "mfp", "pfu",
    "series", "sindoh", "xerox",
];
/// Only a camera notes these.
const EXPOSURE: [Tag; 4] =
    [Tag::ExposureTime, Tag::FNumber, Tag::FocalLength, Tag::PhotographicSensitivity];

/// No side of an icon is longer than this, or than the second if it is square.
const ICON_SIDES: (u32, u32) = (128, 256);
/// No letters fit on a side that is shorter.
const SHORTEST_SIDE: u32 = 12;

/// What a picture is for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Purpose {
    /// It is too small to hold anything worth reading.
    Icon,
    /// A camera took it.
    Photo,
    /// It is a scan or a screenshot with these pages.
    Document(Vec<u32>),
    /// Only [its pixels](crate::Picture::is_photo) can tell.
    Unknown,
}

impl Purpose {
    /// That of the picture at `path`, of which little is read.
    pub fn of(path: &Path) -> Result<Self> {
        let name: String = path.file_stem().unwrap_or_default().to_string_lossy().nfc().collect();
        let is_named = mentions(&name, &SCANS);
        let mut file = BufReader::new(File::open(path).map_err(Error::Io)?);
        let exif = exif::Reader::new().read_from_container(&mut file);
        if !is_named && exif.is_ok_and(|exif| is_from_camera(&exif)) {
            return Ok(Self::Photo);
        }
        let mut file = PictureFile::open(path)?;
        let (pages, (width, height)) = (file.pages(), file.size(1)?);
        let icon_side = if width == height { ICON_SIDES.1 } else { ICON_SIDES.0 };
        Ok(if width.max(height) <= icon_side || width.min(height) < SHORTEST_SIDE {
            Self::Icon
        } else if is_named || pages.len() > 1 {
            Self::Document(pages)
        } else {
            Self::Unknown
        })
    }
}

fn is_from_camera(exif: &Exif) -> bool {
    let field = |tag| exif.get_field(tag, In::PRIMARY);
    let text = |tag| Some(field(tag)?.display_value().to_string());
    let device: String = [Tag::Make, Tag::Model].into_iter().filter_map(text).collect();
    // A TIFF that names only its device is from a scanner, whoever made that.
    let is_tiff = field(Tag::StripOffsets).is_some();
    EXPOSURE.into_iter().any(|tag| field(tag).is_some())
        || !(device.is_empty() || is_tiff || mentions(&device, SCANNERS))
}

fn mentions(text: &str, words: &[&str]) -> bool {
    let text = NO_SCANS.iter().fold(text.to_lowercase(), |text, word| text.replace(word, ""));
    words.iter().any(|word| text.contains(word))
}
