//! The languages that Jipsa speaks, and the way to their files in `locales/`.
//!
//! A crate embeds only the files that it reads, so changing one rebuilds little.

pub mod keyboard;
pub mod korean;
mod lang;
mod words;

pub use lang::Lang;
pub use words::{Row, WordFile, Words};

/// One language's copy of a file.
#[derive(Debug, Clone, Copy)]
pub struct File {
    pub lang: Lang,
    /// From the project's root, for an error to name.
    pub path: &'static str,
    pub text: &'static str,
}

/// The [`File`] of this name in each language's folder: `files!("desktop.rules")`.
#[macro_export]
macro_rules! files {
    ($name:expr) => {
        [$crate::files!(En, "en", $name), $crate::files!(Ko, "ko", $name)]
    };
    ($lang:ident, $folder:literal, $name:expr) => {
        $crate::File {
            lang: $crate::Lang::$lang,
            path: concat!("locales/", $folder, "/", $name),
            text: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/../../locales/",
                $folder,
                "/",
                $name
            )),
        }
    };
}
