use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What reading one file may cost. Past any of these, the file is
/// [`Skip::TooLarge`](crate::Skip::TooLarge).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Bytes on disk.
    pub file_size: u64,
    /// Bytes unpacked from a compressed container.
    pub unpacked_size: u64,
    /// Bytes of extracted text, as UTF-8.
    pub text_size: u64,
    /// Time on the clock for the worker to answer.
    pub time: Duration,
    /// Bytes of memory that the worker holds.
    pub memory: u64,
    /// Pixels of one picture.
    pub pixels: u64,
    /// Pages of one file that are worth recognizing. The caller keeps to this.
    pub pages: u32,
}

impl Default for Limits {
    /// Room for a deck full of photos, a book of thousands of pages or a sheet of a million rows.
    fn default() -> Self {
        Self {
            file_size: 1 << 30,
            unpacked_size: 1 << 30,
            text_size: 128 << 20,
            time: Duration::from_secs(120),
            memory: 2 << 30,
            pixels: 100_000_000,
            pages: 100,
        }
    }
}
