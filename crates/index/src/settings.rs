use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jipsa_embed::{Cache, Embedder, Model, Source};
use jipsa_extract::{Extractor, Limits};

use crate::Ocr;
use crate::scope::{is_within, resolve};

/// Everything that an [`Index`](crate::Index) needs to know about the world.
#[derive(Debug, Clone)]
pub struct Settings {
    /// Where the index is kept. It is created when first written, and never indexed itself.
    pub folder: PathBuf,
    /// More files and folders that are never indexed or read, such as the product's settings.
    /// A folder inside one can still be put on the list.
    pub private: Vec<PathBuf>,
    /// The user's home folder, which hides nothing even if its own name is hidden.
    pub user_folder: Option<PathBuf>,
    /// A command that calls [`jipsa_extract::serve`].
    pub extractor: Worker,
    /// What reading one file may cost.
    pub limits: Limits,
    /// The user's language, such as `ko`, as a hint for text in a legacy encoding.
    pub language: String,
    /// The model for search by meaning, or `None` for names and words alone.
    pub embedding: Option<Embedding>,
    /// How scans and pictures are read, or `None` if they are not.
    pub ocr: Option<Ocr>,
}

/// The command line of a worker process.
#[derive(Debug, Clone)]
pub struct Worker {
    /// The executable.
    pub program: PathBuf,
    /// Its arguments.
    pub args: Vec<OsString>,
}

/// How text becomes vectors.
#[derive(Debug, Clone)]
pub struct Embedding {
    /// A command that calls [`jipsa_embed::serve`].
    pub worker: Worker,
    /// The model.
    pub source: Source,
    /// The model that it replaces, whose vectors are searched until it has its own.
    pub former: Option<Source>,
    /// Where the models are kept.
    pub cache: Cache,
    /// How long an unused model stays in memory. A minute suits a conversation.
    pub idle: Duration,
    /// Tells whether the watcher should leave long work for later, as on battery.
    pub should_rest: fn() -> bool,
}

impl Settings {
    /// A reader of files, which starts its worker when it first needs one.
    pub fn extractor(&self) -> Extractor {
        let Worker { program, args } = self.extractor.clone();
        Extractor::new(program, args, self.limits).with_language(&self.language)
    }

    /// The user's home folder, spelled as the crawl would meet it.
    pub(crate) fn home(&self) -> Option<PathBuf> {
        self.user_folder.as_deref().map(resolve)
    }

    /// Whether `path` is off limits in the indexed folder `root`.
    pub(crate) fn is_private(&self, path: &Path, root: &Path) -> bool {
        let was_chosen = |private: &Path| root != private && is_within(root, private);
        let mut private = self.private.iter().map(|private| resolve(private));
        is_within(path, &resolve(&self.folder))
            || private.any(|private| is_within(path, &private) && !was_chosen(&private))
    }

    /// The paths that are off limits, spelled as the crawl would meet them.
    pub(crate) fn private_paths(&self) -> Vec<PathBuf> {
        self.private.iter().chain([&self.folder]).map(|path| resolve(path)).collect()
    }
}

impl Embedding {
    /// The model, if it is ready for use. This never downloads.
    pub fn cached_model(&self) -> Option<Model> {
        Model::cached(&self.source, &self.cache)
    }

    /// An embedder, which starts its worker when it first needs one.
    pub fn embedder(&self, model: Model) -> Embedder {
        let Worker { program, args } = self.worker.clone();
        Embedder::new(program, args, model)
    }
}
