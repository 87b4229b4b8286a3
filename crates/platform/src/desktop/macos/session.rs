//! The login session, as the system's commands describe it.

use std::path::{Path, PathBuf};

/// Reads what `ioreg` says of the root. Users who were switched away from are listed too, as locked.
pub(super) fn is_locked(registry: &str) -> bool {
    let mut sessions = registry.split(['{', '}']);
    sessions.any(|session| {
        session.contains(r#""kCGSSessionOnConsoleKey"=Yes"#)
            && session.contains(r#""CGSSessionScreenIsLocked"=Yes"#)
    })
}

/// The folder that the Screenshot app's setting stands for.
pub(super) fn screenshots_folder(setting: &str, home: &Path) -> PathBuf {
    let path = Path::new(setting.trim());
    home.join(path.strip_prefix("~").unwrap_or(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_session_on_the_screen_counts_as_locked() {
        let away = r#"{"kCGSSessionOnConsoleKey"=No,"CGSSessionScreenIsLocked"=Yes}"#;
        let open = r#"{"kCGSSessionOnConsoleKey"=Yes}"#;
        let locked = r#"{"CGSSessionScreenIsLocked"=Yes,"kCGSSessionOnConsoleKey"=Yes}"#;
        assert!(!is_locked(&format!(r#""IOConsoleUsers" = ({away},{open})"#)));
        assert!(is_locked(&format!(r#""IOConsoleUsers" = ({away},{locked})"#)));
    }

    #[test]
    fn the_screenshots_folder_may_start_at_home() {
        let folder = |setting| screenshots_folder(setting, Path::new("/Users/me"));
        assert_eq!(folder("~/Shots\n"), Path::new("/Users/me/Shots"));
        assert_eq!(folder("/Volumes/Work\n"), Path::new("/Volumes/Work"));
    }
}
