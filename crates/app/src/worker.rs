use std::ffi::OsStr;
use std::path::Path;
use std::process::ExitCode;

use jipsa_platform::desktop::Clipboard;

/// A job for which the program starts itself again, so that a crash or the memory that the job
/// takes ends with that process, or so that the job outlives the program.
///
/// An executable asks [`Worker::called`] first of all: a worker has no environment and no home.
#[derive(Debug, Clone, Copy)]
pub enum Worker {
    Extract,
    Embed,
    Clipboard,
}

impl Worker {
    /// The worker that a process's first argument calls for.
    pub fn called(argument: &OsStr) -> Option<Self> {
        [Self::Extract, Self::Embed, Self::Clipboard]
            .into_iter()
            .find(|worker| argument == worker.argument())
    }

    /// Does the job that the parent gives it on standard input.
    pub fn serve(self) -> ExitCode {
        let outcome = match self {
            Self::Extract => jipsa_extract::serve(),
            Self::Embed => jipsa_embed::serve(),
            Self::Clipboard => Clipboard::keep(),
        };
        outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    }

    pub(crate) fn command(self, executable: &Path) -> jipsa_index::Worker {
        jipsa_index::Worker { program: executable.to_owned(), args: vec![self.argument().into()] }
    }

    pub(crate) fn clipboard(executable: &Path) -> Clipboard {
        Clipboard { keeper: (executable.to_owned(), Self::Clipboard.argument().into()) }
    }

    fn argument(self) -> &'static str {
        match self {
            Self::Extract => "extract-worker",
            Self::Embed => "embed-worker",
            Self::Clipboard => "clipboard-worker",
        }
    }
}
