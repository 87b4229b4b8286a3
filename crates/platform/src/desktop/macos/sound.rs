//! The volume as AppleScript reports it, and the keys that stand for media commands.

use crate::desktop::{MediaCommand, Response, Volume};

/// Numbered as in `IOKit/hidsystem/ev_keymap.h`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    PlayPause = 16,
    Next = 17,
    Previous = 18,
}

/// One key both plays and pauses, and no program may ask which is due. An output that nothing uses
/// is surely silent, but a paused player may still hold it. So what a key did is never known.
pub(super) fn key(command: MediaCommand, is_output_in_use: bool) -> (Option<Key>, Response) {
    let key = match (command, is_output_in_use) {
        (MediaCommand::Play, true) => return (None, Response::OutputInUse),
        (MediaCommand::Pause, false) => return (None, Response::AlreadySilent),
        (MediaCommand::Play | MediaCommand::Pause | MediaCommand::PlayPause, _) => Key::PlayPause,
        (MediaCommand::Next, _) => Key::Next,
        (MediaCommand::Previous, _) => Key::Previous,
    };
    (Some(key), Response::KeyPressed)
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
    fn pausing_silence_starts_nothing_and_no_key_is_said_to_have_worked() {
        assert_eq!(key(MediaCommand::Pause, false), (None, Response::AlreadySilent));
        assert_eq!(key(MediaCommand::Pause, true), (Some(Key::PlayPause), Response::KeyPressed));
        assert_eq!(key(MediaCommand::Play, true), (None, Response::OutputInUse));
        assert_eq!(key(MediaCommand::Next, true), (Some(Key::Next), Response::KeyPressed));
    }

    #[test]
    fn the_volume_is_that_of_the_output() {
        let speakers = "output volume:31, input volume:75, alert volume:100, output muted:true\n";
        assert_eq!(volume(speakers), Some(Volume { percent: 31, muted: true }));
        assert_eq!(volume("output volume:missing value, input volume:75"), None);
    }
}
