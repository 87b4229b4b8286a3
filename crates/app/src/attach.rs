use std::path::Path;

use jipsa_agent::Attachment;
use jipsa_messages::{Problem, problem};
use jipsa_store::file;

use crate::App;

impl App {
    /// The most text that an attachment may hold, in bytes.
    pub const LARGEST_ATTACHMENT: usize = 8 << 20;

    /// Reads a file as an attachment.
    pub fn attach_file(&self, path: &Path) -> Result<Attachment, Problem> {
        let path = self.environment.cwd.join(path);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let size = path.metadata().map_err(|cause| file::unreadable(&path, cause))?.len();
        within_limit(&name, size.try_into().unwrap_or(usize::MAX))?;
        let text = file::read_text(&path)?.unwrap_or_default();
        Ok(Attachment { name, path: Some(path.display().to_string()), text })
    }

    /// Takes pasted or piped text as an attachment.
    pub fn attach_bytes(&self, name: &str, bytes: &[u8]) -> Result<Attachment, Problem> {
        within_limit(name, bytes.len())?;
        let text = file::decode(name.as_ref(), bytes)?;
        Ok(Attachment { name: name.to_owned(), path: None, text })
    }
}

fn within_limit(name: &str, bytes: usize) -> Result<(), Problem> {
    if bytes > App::LARGEST_ATTACHMENT {
        return Err(problem!(
            "attachment_too_large",
            name = name,
            megabytes = App::LARGEST_ATTACHMENT >> 20
        ));
    }
    Ok(())
}
