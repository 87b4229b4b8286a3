use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use crate::protocol::Request;
use crate::worker::Worker;
use crate::{Document, Format, Limits, Skip, readers};

/// Plain text up to this size is decoded in the calling process. That takes linear time and no
/// parser, and the trip to the worker would cost more than the work.
const IN_PROCESS_SIZE: u64 = 1 << 20;

/// Reads files, one at a time, through a worker process that it keeps alive.
///
/// The worker starts when a file first needs it, is replaced after a crash or a passed limit, and
/// ends with the extractor or its process.
#[derive(Debug)]
pub struct Extractor {
    program: PathBuf,
    args: Vec<OsString>,
    limits: Limits,
    language: String,
    worker: Option<Worker>,
}

impl Extractor {
    /// An extractor whose worker is `program` run with `args`, which must call
    /// [`serve`](crate::serve). The worker's environment holds only what starting a program takes.
    pub fn new(program: PathBuf, args: Vec<OsString>, limits: Limits) -> Self {
        Self { program, args, limits, language: String::new(), worker: None }
    }

    /// Names the user's language, such as `ko` or `ja-JP`, as a hint for [`decode`](crate::decode).
    pub fn with_language(self, language: &str) -> Self {
        Self { language: language.to_owned(), ..self }
    }

    /// The text of the file at `path`, which has at least one section.
    pub fn extract(&mut self, path: &Path) -> Result<Document, Skip> {
        self.extract_up_to(path, u64::MAX)
    }

    /// The text of the file's first `size` bytes, whatever it has gained since it had that many.
    pub fn extract_up_to(&mut self, path: &Path, size: u64) -> Result<Document, Skip> {
        let format = Format::of(path)
            .ok_or_else(|| Skip::unreadable("there is no reader for this kind of file"))?;
        let metadata = fs::metadata(path).map_err(Skip::unavailable)?;
        // Opening a named pipe would wait for a writer.
        if !metadata.is_file() {
            return Err(Skip::unreadable("not a regular file"));
        }
        if metadata.len() > self.limits.file_size {
            return Err(Skip::exceeds("the file", self.limits.file_size));
        }
        let limits = Limits { file_size: size.min(self.limits.file_size), ..self.limits };
        if format.is_plain() && metadata.len() <= IN_PROCESS_SIZE {
            return readers::read_file(path, format, limits, &self.language);
        }
        let path = path::absolute(path).map_err(Skip::unavailable)?;
        self.ask_worker(&Request::new(path, format, limits, self.language.clone()))
    }

    /// The text of a file of these bytes, if its format [is plain](Format::is_plain).
    pub fn extract_plain(&self, bytes: Vec<u8>, format: Format) -> Result<Document, Skip> {
        if !format.is_plain() {
            return Err(Skip::unreadable("this kind of file needs a parser"));
        }
        readers::read_bytes(bytes, format, self.limits, &self.language)
    }

    /// Ends the worker and so gives its memory back. The next file that needs one starts another.
    pub fn rest(&mut self) {
        self.worker = None;
    }

    /// The process id of the worker, if one has been started.
    pub fn worker_id(&self) -> Option<u32> {
        self.worker.as_ref().map(Worker::id)
    }

    fn ask_worker(&mut self, request: &Request) -> Result<Document, Skip> {
        // A worker that died while idle says nothing about this file.
        let accepted = self.worker.take().and_then(|worker| worker.submit(request).ok());
        let job = match accepted {
            Some(job) => job,
            None => Worker::start(&self.program, &self.args)
                .and_then(|worker| worker.submit(request))
                .map_err(|cause| {
                    let program = self.program.display();
                    Skip::Unavailable(format!("the worker {program} didn't start: {cause}"))
                })?,
        };
        let (outcome, worker) = job.finish();
        self.worker = worker;
        outcome
    }
}
