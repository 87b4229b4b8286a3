use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use crate::job::{Job, Worker};
use crate::protocol::{Answer, Request, Task};
use crate::{
    Article, Document, Findings, Format, Imagery, Limits, Model, Section, Served, Skip, readers,
};

/// Plain text up to this size is decoded in the calling process. That takes linear time and no
/// parser, and the trip to the worker would cost more than the work.
const IN_PROCESS_SIZE: u64 = 1 << 20;

/// How many times longer work at a low priority may take, as a busy computer gives it little time.
const BACKGROUND_PATIENCE: u32 = 15;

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

/// How a page is to be recognized.
#[derive(Clone, Copy)]
pub struct Recognition<'a> {
    /// The files of the model.
    pub model: &'a Model,
    /// Whether the worker gives way to all other programs, from then on.
    pub is_background: bool,
    /// The page is given up as [`Skip::Unavailable`] as soon as this says no.
    pub is_wanted: &'a dyn Fn() -> bool,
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
        self.examine(path, u64::MAX)?.into_text()
    }

    /// The text of the file's first `size` bytes, whatever it has gained since it had that many, and
    /// the pages that need OCR. It has at least one of these.
    pub fn examine(&mut self, path: &Path, size: u64) -> Result<Findings, Skip> {
        let limits = Limits { file_size: size.min(self.limits.file_size), ..self.limits };
        let format = Format::of(path)
            .ok_or_else(|| Skip::unreadable("there is no reader for this kind of file"))?;
        if self.size_of(path)? <= IN_PROCESS_SIZE && format.is_plain() {
            return readers::read_file(path, format, limits, &self.language);
        }
        let task = Task::Read { format, language: self.language.clone() };
        match self.ask_worker(path, limits, task, &|| true)? {
            Answer::Read(findings) => Ok(findings),
            _ => Err(out_of_turn()),
        }
    }

    /// The text of a file of these bytes, if its format [is plain](Format::is_plain).
    pub fn extract_plain(&self, bytes: Vec<u8>, format: Format) -> Result<Document, Skip> {
        if !format.is_plain() {
            return Err(Skip::unreadable("this kind of file needs a parser"));
        }
        readers::read_bytes(bytes, format, self.limits, &self.language)
    }

    /// The text of what a web server gave, which has been saved at `path`.
    ///
    /// It is given up as [`Skip::Unavailable`] as soon as it no longer `is_wanted`.
    pub fn extract_download(
        &mut self,
        path: &Path,
        served: Served,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Article, Skip> {
        let task = Task::Download { served, language: self.language.clone() };
        match self.ask_worker(path, self.limits, task, is_wanted)? {
            Answer::Download(article) => Ok(article),
            _ => Err(out_of_turn()),
        }
    }

    /// Whether a picture shows a scan or a photo. From then on the worker has a low priority.
    ///
    /// It is given up as [`Skip::Unavailable`] as soon as it no longer `is_wanted`.
    pub fn judge(&mut self, path: &Path, is_wanted: &dyn Fn() -> bool) -> Result<Imagery, Skip> {
        self.size_of(path)?;
        match self.ask_worker(path, self.background_limits(), Task::Judge, is_wanted)? {
            Answer::Judge(imagery) => Ok(imagery),
            _ => Err(out_of_turn()),
        }
    }

    /// The text that OCR finds on a page of a PDF or a picture, if it finds any.
    pub fn recognize(
        &mut self,
        path: &Path,
        page: u32,
        how: Recognition<'_>,
    ) -> Result<Option<Section>, Skip> {
        let Recognition { model, is_background, is_wanted } = how;
        self.size_of(path)?;
        let limits = if is_background { self.background_limits() } else { self.limits };
        let task = Task::Recognize { page, model: model.clone(), is_background };
        match self.ask_worker(path, limits, task, is_wanted)? {
            Answer::Recognize(section) => Ok(section),
            _ => Err(out_of_turn()),
        }
    }

    /// Ends the worker and so gives its memory back. The next file that needs one starts another.
    pub fn rest(&mut self) {
        self.worker = None;
    }

    /// The process id of the worker, if one has been started.
    pub fn worker_id(&self) -> Option<u32> {
        self.worker.as_ref().map(Worker::id)
    }

    /// The size of a file that is fit to be read.
    fn size_of(&self, path: &Path) -> Result<u64, Skip> {
        let metadata = fs::metadata(path).map_err(Skip::unavailable)?;
        // Opening a named pipe would wait for a writer.
        if !metadata.is_file() {
            return Err(Skip::unreadable("not a regular file"));
        }
        if metadata.len() > self.limits.file_size {
            return Err(Skip::exceeds("the file", self.limits.file_size));
        }
        Ok(metadata.len())
    }

    fn background_limits(&self) -> Limits {
        Limits { time: self.limits.time.saturating_mul(BACKGROUND_PATIENCE), ..self.limits }
    }

    fn ask_worker(
        &mut self,
        path: &Path,
        limits: Limits,
        task: Task,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Answer, Skip> {
        let path = path::absolute(path).map_err(Skip::unavailable)?.into_os_string();
        let request = &Request { path, limits, task };
        // A worker that died while idle says nothing about this file.
        let accepted = self.worker.take().and_then(|worker| Job::submit(worker, request).ok());
        let job = match accepted {
            Some(job) => job,
            None => Worker::start(&self.program, &self.args)
                .and_then(|worker| Job::submit(worker, request))
                .map_err(|cause| {
                    let program = self.program.display();
                    Skip::Unavailable(format!("the worker {program} didn't start: {cause}"))
                })?,
        };
        let (outcome, worker) = job.finish(is_wanted);
        self.worker = worker;
        outcome
    }
}

fn out_of_turn() -> Skip {
    Skip::unavailable("the worker answered another question")
}
