//! The volume as AppleScript reports it, and the keys that stand for media commands.

use crate::desktop::{MediaCommand, Volume};

/// Numbered as in `IOKit/hidsystem/ev_keymap.h`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    PlayPause = 16,
    Next = 17,
    Previous = 18,
}

/// One key both plays and pauses, and no program may ask which is due. Whether the output is in
/// use stands in for that: it errs on the side of pressing nothing for `Play`.
pub(super) fn key(command: MediaCommand, is_sounding: bool) -> Option<Key> {
    match command {
        MediaCommand::Play => (!is_sounding).then_some(Key::PlayPause),
        MediaCommand::Pause => is_sounding.then_some(Key::PlayPause),
        MediaCommand::PlayPause => Some(Key::PlayPause),
        MediaCommand::Next => Some(Key::Next),
        MediaCommand::Previous => Some(Key::Previous),
    }
}

/// Reads the result of `get volume settings`. An output such as HDMI has no volume.
pub(super) fn volume(settings: &str) -> Option<Volume> {
    let field = |name| settings.split(',').find_map(|field| field.trim().strip_prefix(name));
    let percent = field("output volume:")?.parse().ok()?;
    Some(Volume { percent, muted: field("output muted:") == Some("true") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pausing_silence_starts_nothing() {
        assert_eq!(key(MediaCommand::Pause, false), None);
        assert_eq!(key(MediaCommand::Pause, true), Some(Key::PlayPause));
        assert_eq!(key(MediaCommand::Play, true), None);
    }

    #[test]
    fn the_volume_is_that_of_the_output() {
        let speakers = "output volume:31, input volume:75, alert volume:100, output muted:true\n";
        assert_eq!(volume(speakers), Some(Volume { percent: 31, muted: true }));
        assert_eq!(volume("output volume:missing value, input volume:75"), None);
    }
}
