use std::ffi::OsStr;
use std::path::Path;
use std::process::ExitCode;

/// A job for which the program starts itself again, so that a crash or the memory that the job
/// takes ends with that process.
///
/// An executable asks [`Worker::called`] first of all: a worker has no environment and no home.
#[derive(Debug, Clone, Copy)]
pub enum Worker {
    Extract,
    Embed,
}

impl Worker {
    /// The worker that a process's first argument calls for.
    pub fn called(argument: &OsStr) -> Option<Self> {
        [Self::Extract, Self::Embed].into_iter().find(|worker| argument == worker.argument())
    }

    /// Answers the parent on standard input and output, until it is gone.
    pub fn serve(self) -> ExitCode {
        let outcome = match self {
            Self::Extract => jipsa_extract::serve(),
            Self::Embed => jipsa_embed::serve(),
        };
        outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    }

    pub(crate) fn command(self, executable: &Path) -> jipsa_index::Worker {
        jipsa_index::Worker { program: executable.to_owned(), args: vec![self.argument().into()] }
    }

    fn argument(self) -> &'static str {
        match self {
            Self::Extract => "extract-worker",
            Self::Embed => "embed-worker",
        }
    }
}
