//! Commands for a media player, and what is known of their effect.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MediaCommand {
    Play,
    Pause,
    PlayPause,
    Next,
    Previous,
}

/// What came of a [`MediaCommand`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Playback {
    /// Its name, if the system tells it.
    pub player: Option<String>,
    pub response: Response,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Response {
    /// The player did as it was told.
    Obeyed,
    /// The player took the command, and did not change.
    Unchanged,
    /// A media key was pressed, and the system doesn't say what that did.
    KeyPressed,
    /// Nothing was playing, so nothing was paused.
    AlreadySilent,
    /// Some program is using the sound output, which the key for playing might have paused.
    OutputInUse,
}

impl MediaCommand {
    /// Gives a player this command with `send`, and sees by `is_playing` whether it obeys.
    #[cfg(not(target_os = "macos"))]
    pub(super) fn deliver(
        self,
        send: impl FnOnce() -> super::Result<()>,
        is_playing: impl Fn() -> super::Result<bool>,
    ) -> super::Result<Response> {
        let should_play = match (self, is_playing()?) {
            (Self::Next | Self::Previous, _) => return send().map(|()| Response::Obeyed),
            (Self::Pause, false) => return Ok(Response::AlreadySilent),
            (Self::Play, true) => return Ok(Response::Obeyed),
            (_, was_playing) => !was_playing,
        };
        send()?;
        let has_obeyed = super::soon(|| Ok(is_playing()? == should_play))?;
        Ok(if has_obeyed { Response::Obeyed } else { Response::Unchanged })
    }
}

#[cfg(all(test, not(target_os = "macos")))]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_player_is_believed_only_once_it_has_changed() {
        let pause = |was_playing, obeys: bool| {
            let is_playing = Cell::new(was_playing);
            let send = || {
                is_playing.set(!obeys);
                Ok(())
            };
            MediaCommand::Pause.deliver(send, || Ok(is_playing.get())).unwrap()
        };
        assert_eq!(pause(true, true), Response::Obeyed);
        assert_eq!(pause(true, false), Response::Unchanged);
        assert_eq!(pause(false, false), Response::AlreadySilent);
    }
}
