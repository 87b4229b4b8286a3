//! Windows. `system` makes the calls, and the rest judges what they return.

#![cfg_attr(not(windows), allow(dead_code))]

mod menu;
mod running;
#[cfg(windows)]
mod system;

#[cfg(windows)]
pub(super) use self::system::Windows;
#[cfg(windows)]
pub(crate) use self::system::current_path;

/// What a shortcut or a Store app starts, as far as the system says.
#[derive(Debug, Clone, Default)]
struct Target {
    file: Option<Location>,
    arguments: String,
    /// The id by which the taskbar groups its windows.
    app_id: Option<String>,
}

/// A path in lower case, since the same file is spelled in many ways.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Location(String);

impl Location {
    fn new(path: &str) -> Self {
        Self(path.to_lowercase())
    }

    /// With its closing backslash.
    fn folder(&self) -> &str {
        &self.0[..self.0.rfind('\\').map_or(0, |at| at + 1)]
    }

    fn name(&self) -> &str {
        &self.0[self.folder().len()..]
    }

    fn stem_and_extension(&self) -> (&str, &str) {
        self.name().rsplit_once('.').unwrap_or((self.name(), ""))
    }
}

#[cfg(test)]
impl Target {
    fn command(file: &str, arguments: &str) -> Self {
        Self { file: Some(Location::new(file)), arguments: arguments.into(), app_id: None }
    }
}
