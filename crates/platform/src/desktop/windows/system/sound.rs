//! The volume, the microphones, and the media session that the system's own controls show.

use std::ptr;

use windows::Media::Control::{
    GlobalSystemMediaTransportControlsSessionManager as Sessions,
    GlobalSystemMediaTransportControlsSessionPlaybackStatus as Status,
};
use windows::Win32::Media::Audio::Endpoints::IAudioEndpointVolume;
use windows::Win32::Media::Audio::{
    DEVICE_STATE_ACTIVE, IMMDeviceEnumerator, MMDeviceEnumerator, eCapture, eConsole, eRender,
};
use windows::Win32::System::Com::CLSCTX_ALL;

use super::com;
use crate::desktop::{Error, MediaCommand, Playback, Result, Volume, failed};

pub(super) fn volume() -> Result<Volume> {
    let output = output()?;
    // SAFETY: neither call takes an argument.
    let (level, muted) = unsafe { (output.GetMasterVolumeLevelScalar()?, output.GetMute()?) };
    Ok(Volume { percent: (level * 100.0).round() as u8, muted: muted.as_bool() })
}

pub(super) fn set_volume(percent: u8) -> Result<()> {
    // SAFETY: the event's context is optional.
    Ok(unsafe { output()?.SetMasterVolumeLevelScalar(f32::from(percent) / 100.0, ptr::null()) }?)
}

pub(super) fn set_muted(muted: bool) -> Result<()> {
    // SAFETY: the event's context is optional.
    Ok(unsafe { output()?.SetMute(muted, ptr::null()) }?)
}

pub(super) fn microphones_muted() -> Result<Vec<bool>> {
    // SAFETY: the call takes no argument.
    microphones()?.iter().map(|input| Ok(unsafe { input.GetMute() }?.as_bool())).collect()
}

pub(super) fn set_microphones_muted(muted: bool) -> Result<()> {
    // SAFETY: the event's context is optional.
    Ok(microphones()?.iter().try_for_each(|input| unsafe { input.SetMute(muted, ptr::null()) })?)
}

/// Waits for its answers, and so is not for a single-threaded apartment.
pub(super) fn control_player(command: MediaCommand) -> Result<Playback> {
    let sessions = Sessions::RequestAsync()?.join()?;
    let session = sessions.GetCurrentSession().map_err(|_| Error::NoPlayer)?;
    let player = session.SourceAppUserModelId()?.to_string();
    let request = || match command {
        MediaCommand::Play => session.TryPlayAsync(),
        MediaCommand::Pause => session.TryPauseAsync(),
        MediaCommand::PlayPause => session.TryTogglePlayPauseAsync(),
        MediaCommand::Next => session.TrySkipNextAsync(),
        MediaCommand::Previous => session.TrySkipPreviousAsync(),
    };
    let send = || match request()?.join()? {
        true => Ok(()),
        false => Err(failed(format!("{player}: {command:?}"))),
    };
    let is_playing = || Ok(session.GetPlaybackInfo()?.PlaybackStatus()? == Status::Playing);
    let response = command.deliver(send, is_playing)?;
    Ok(Playback { player: Some(player), response })
}

fn output() -> windows::core::Result<IAudioEndpointVolume> {
    let devices: IMMDeviceEnumerator = com::create(&MMDeviceEnumerator)?;
    // SAFETY: neither call is given a pointer.
    unsafe { devices.GetDefaultAudioEndpoint(eRender, eConsole)?.Activate(CLSCTX_ALL, None) }
}

fn microphones() -> windows::core::Result<Vec<IAudioEndpointVolume>> {
    let devices: IMMDeviceEnumerator = com::create(&MMDeviceEnumerator)?;
    // SAFETY: no call is given a pointer.
    unsafe {
        let inputs = devices.EnumAudioEndpoints(eCapture, DEVICE_STATE_ACTIVE)?;
        (0..inputs.GetCount()?).map(|at| inputs.Item(at)?.Activate(CLSCTX_ALL, None)).collect()
    }
}
