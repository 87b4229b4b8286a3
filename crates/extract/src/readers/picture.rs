//! Pictures, and the pages of a PDF that are pictures.

use std::path::Path;

use jipsa_ocr::{Engine, Error, Model, Picture, PictureFile, Purpose};

use super::{guarded, load, pdf};
use crate::draft::Draft;
use crate::{Findings, Format, Imagery, Limits, Location, Section, Skip};

/// What a picture's name and header say of it.
pub(super) fn examine(path: &Path) -> Result<Findings, Skip> {
    let (pictured, imagery) = match guarded(|| Purpose::of(path).map_err(skip))? {
        Purpose::Icon => return Err(Skip::NoText("the picture is too small to hold text".into())),
        Purpose::Photo => (vec![1], Imagery::Photo),
        Purpose::Document(pages) => (pages, Imagery::Scan),
        Purpose::Unknown => (vec![1], Imagery::Unknown),
    };
    Ok(Findings { pictured, imagery, ..Findings::default() })
}

/// What a picture's pixels say of it.
pub(crate) fn judge(path: &Path, limits: Limits) -> Result<Imagery, Skip> {
    let is_photo = guarded(|| Ok(pixels(path, 1, limits)?.0.is_photo()))?;
    Ok(if is_photo { Imagery::Photo } else { Imagery::Scan })
}

/// Recognizes pages, and keeps its model loaded from one to the next.
#[derive(Default)]
pub(crate) struct Recognizer(Option<(Model, Engine)>);

impl Recognizer {
    /// The text on a page, if there is any.
    pub(crate) fn page(
        &mut self,
        path: &Path,
        page: u32,
        model: Model,
        limits: Limits,
    ) -> Result<Option<Section>, Skip> {
        let engine = self.engine(model)?;
        guarded(|| {
            let (picture, location) = pixels(path, page, limits)?;
            let mut draft = Draft::new(limits.text_size);
            draft.begin(location);
            pdf::write_recognized(engine.read(&picture).map_err(skip)?, &mut draft)?;
            Ok(draft.finish().sections.pop())
        })
    }

    fn engine(&mut self, model: Model) -> Result<&Engine, Skip> {
        let loaded = match self.0.take() {
            Some(loaded) if loaded.0 == model => loaded,
            _ => {
                let engine = guarded(|| Engine::load(&model).map_err(skip));
                (model, engine.map_err(|it| Skip::NoRecognizer(it.detail().to_owned()))?)
            }
        };
        Ok(&self.0.insert(loaded).1)
    }
}

fn pixels(path: &Path, page: u32, limits: Limits) -> Result<(Picture, Option<Location>), Skip> {
    if Format::of(path) == Some(Format::Pdf) {
        return Ok((pdf::render(load(path, limits)?, page)?, Some(Location::Page(page))));
    }
    let file = PictureFile::open(path).map_err(skip)?;
    let location = (file.pages().len() > 1).then_some(Location::Page(page));
    Ok((file.page(page, limits.pixels).map_err(skip)?, location))
}

fn skip(error: Error) -> Skip {
    match error {
        Error::Io(cause) => Skip::unavailable(cause),
        Error::Picture(cause) => Skip::Unreadable(cause),
        Error::TooLarge(_) => Skip::TooLarge(error.to_string()),
        Error::Model(cause) => Skip::NoRecognizer(cause),
    }
}
