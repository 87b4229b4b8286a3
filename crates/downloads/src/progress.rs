/// How far getting a model ready has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// Another process is preparing the same model.
    Waiting,
    /// A file is arriving. The weights come last and dwarf the rest.
    Downloading {
        /// Its name in the repository.
        file: &'static str,
        /// The bytes so far.
        done: u64,
        /// Its size in bytes.
        total: u64,
    },
    /// The model is being converted, which takes a few seconds.
    Converting,
}
