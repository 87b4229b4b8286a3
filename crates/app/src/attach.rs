use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jipsa_agent::Attachment;
use jipsa_extract::{Extractor, Format, Limits, Location, Section, Skip, without_inline_data};
use jipsa_messages::{Problem, problem};
use jipsa_store::file;
use jipsa_tools_files::no_text;
use jipsa_tools_images::Image;
use schemars::JsonSchema;
use serde::Serialize;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::{App, Worker};

/// What became of a file that a front end has only the bytes of.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Upload {
    /// For a command's `attachments`. No copy is kept.
    Document { text: String },
    /// `path` is for `edit_local_image`, if a copy was kept. That is erased with the conversations
    /// that use it, or at the service's next start if none does.
    Picture { path: Option<PathBuf> },
}

impl App {
    /// The most text that an attachment may hold, in bytes.
    pub const LARGEST_ATTACHMENT: usize = 8 << 20;

    /// The most that those of one turn may hold together.
    const ALL_ATTACHMENTS: usize = 4 * Self::LARGEST_ATTACHMENT;

    /// A turn's attachments, of which none is read once there is too much.
    pub fn gather(
        attachments: impl Iterator<Item = Result<Attachment, Problem>>,
    ) -> Result<Vec<Attachment>, Problem> {
        let mut bytes = 0;
        let count = |attachment: Result<Attachment, _>| {
            bytes += attachment.as_ref().map_or(0, |it| it.text.len());
            if bytes > Self::ALL_ATTACHMENTS {
                let megabytes = Self::ALL_ATTACHMENTS >> 20;
                return Err(problem!(TooLarge: "attachments_too_large", megabytes = megabytes));
            }
            attachment
        };
        attachments.map(count).collect()
    }

    /// Reads a file as an attachment: a document's text, or any other file as it is written but
    /// for inline data.
    pub fn attach_file(&self, path: &Path) -> Result<Attachment, Problem> {
        let path = self.setup.environment.cwd.join(path);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let text = self.text_of(&path, &name)?;
        let has_same_size = path.metadata().is_ok_and(|it| it.len() == text.len() as u64);
        let inexact =
            !has_same_size || !fs::read(&path).is_ok_and(|bytes| bytes == text.as_bytes());
        Ok(Attachment { name, path: Some(path.display().to_string()), text, inexact })
    }

    /// Takes pasted or piped text as an attachment.
    pub fn attach_bytes(&self, name: &str, bytes: &[u8]) -> Result<Attachment, Problem> {
        let text = self.decode(name, bytes)?;
        Ok(Attachment {
            name: name.to_owned(),
            path: None,
            inexact: text.as_bytes() != bytes,
            text,
        })
    }

    /// Reads a dropped file. Of its name, only the extension reaches the disk.
    pub fn upload(&self, name: &str, bytes: &[u8], keep: bool) -> Result<Upload, Problem> {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension);
        let extension =
            extension.filter(|it| it.len() < 16 && it.chars().all(char::is_alphanumeric));
        let path = self.setup.home.received().join(Uuid::new_v4().simple().to_string());
        let path = path.with_extension(extension.unwrap_or_default());
        file::write(&path, bytes)?;
        let upload = if Image::is_one(bytes) {
            Image::read(&path).map(|_| Upload::Picture { path: keep.then(|| path.clone()) })
        } else {
            self.text_of(&path, name).map(|text| Upload::Document { text })
        };
        if !matches!(upload, Ok(Upload::Picture { path: Some(_) })) {
            fs::remove_file(&path).map_err(|cause| file::unwritable(&path, cause))?;
        }
        upload
    }

    /// Removes the uploads of at least this age that no turn or routine uses.
    pub fn remove_unsent_pictures(&self, age: Duration) -> Result<(), Problem> {
        let is_old = |path: &Path| {
            let written = path.metadata().and_then(|it| it.modified());
            written.is_ok_and(|written| written.elapsed().unwrap_or_default() >= age)
        };
        self.store.remove_stray_files(|path| is_old(path) && is_upload(path))
    }

    fn text_of(&self, path: &Path, name: &str) -> Result<String, Problem> {
        let unreadable = |cause| file::unreadable(path, cause);
        let file = File::open(path).map_err(unreadable)?;
        let text = match Format::of(path) {
            Some(format) if !format.is_plain() && format != Format::Markdown => {
                self.extract(path).map_err(|reason| no_text(name, &reason))?
            }
            _ => {
                let mut bytes = Vec::new();
                // One byte more than is allowed is enough to refuse it.
                let mut start = file.take(Self::LARGEST_ATTACHMENT as u64 + 1);
                start.read_to_end(&mut bytes).map_err(unreadable)?;
                self.decode(name, &bytes)?
            }
        };
        within_limit(name, text.len()).map(|()| text)
    }

    fn extract(&self, path: &Path) -> Result<String, Skip> {
        let worker = Worker::Extract.command(&self.setup.environment.executable);
        let extractor = Extractor::new(worker.program, worker.args, Limits::default());
        let mut document = extractor.with_language(self.text_language()).extract(path)?;
        // A sheet's name says what its rows are, such as passwords.
        for Section { location, text, .. } in &mut document.sections {
            if let Some(Location::Sheet(name) | Location::Attachment(name)) = location {
                text.insert_str(0, &format!("# {name}\n"));
            }
        }
        Ok(document.text())
    }

    fn decode(&self, name: &str, bytes: &[u8]) -> Result<String, Problem> {
        within_limit(name, bytes.len())?;
        let text = jipsa_extract::decode(bytes, self.text_language());
        Ok(without_inline_data(text.map_err(|reason| no_text(name, &reason))?).into_owned())
    }

    fn text_language(&self) -> &str {
        self.setup.environment.text_language(self.setup.settings.lang)
    }
}

/// An upload has a random name. What a server sent is named by its digest, which may look like one.
fn is_upload(path: &Path) -> bool {
    let name = path.file_stem().and_then(|stem| Uuid::try_parse(stem.to_str()?).ok());
    name.filter(|name| name.get_version_num() == 4).is_some_and(|name| {
        fs::read(path).is_ok_and(|bytes| !Sha256::digest(bytes).starts_with(name.as_bytes()))
    })
}

fn within_limit(name: &str, bytes: usize) -> Result<(), Problem> {
    if bytes > App::LARGEST_ATTACHMENT {
        return Err(problem!(
            TooLarge: "attachment_too_large",
            name = name,
            megabytes = App::LARGEST_ATTACHMENT >> 20
        ));
    }
    Ok(())
}
