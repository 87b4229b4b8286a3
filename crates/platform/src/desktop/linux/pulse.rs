//! The volume and the microphones, through `pactl`, which PulseAudio and PipeWire both answer.

use std::io::ErrorKind;
use std::process::Command;

use super::{Error, Result, Volume, failed};

const SINK: &str = "@DEFAULT_SINK@";

pub(super) fn volume() -> Result<Volume> {
    let report = pactl(&["get-sink-volume", SINK])?;
    let loudest_channel = report
        .split_whitespace()
        .filter_map(|word| word.strip_suffix('%')?.parse::<u8>().ok())
        .max();
    Ok(Volume {
        percent: loudest_channel.ok_or_else(|| failed(format!("pactl: {}", report.trim())))?,
        muted: pactl(&["get-sink-mute", SINK])?.contains("yes"),
    })
}

pub(super) fn set_volume(percent: u8) -> Result<()> {
    pactl(&["set-sink-volume", SINK, &format!("{percent}%")]).map(drop)
}

pub(super) fn set_muted(muted: bool) -> Result<()> {
    pactl(&["set-sink-mute", SINK, if muted { "1" } else { "0" }]).map(drop)
}

pub(super) fn microphones_muted() -> Result<Vec<bool>> {
    let is_muted = |number: &String| Ok(pactl(&["get-source-mute", number])?.contains("yes"));
    microphones()?.iter().map(is_muted).collect()
}

pub(super) fn set_microphones_muted(muted: bool) -> Result<()> {
    let set = |number: &String| pactl(&["set-source-mute", number, if muted { "1" } else { "0" }]);
    microphones()?.iter().try_for_each(|number| set(number).map(drop))
}

/// Their numbers. A monitor only repeats an output, but counts if programs record it by default.
fn microphones() -> Result<Vec<String>> {
    let sources = pactl(&["list", "short", "sources"])?;
    let default = pactl(&["get-default-source"])?;
    let microphone = |line: &str| {
        let mut columns = line.split('\t');
        let (number, name) = (columns.next()?, columns.next()?);
        (!name.ends_with(".monitor") || name == default.trim()).then(|| number.to_owned())
    };
    Ok(sources.lines().filter_map(microphone).collect())
}

fn pactl(arguments: &[&str]) -> Result<String> {
    // Its output is translated unless the locale is C.
    let output = Command::new("pactl").args(arguments).env("LC_ALL", "C").output();
    match output {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
        Ok(output) => Err(match String::from_utf8_lossy(&output.stderr).trim() {
            said if said.contains("Connection failure") => Error::NoSoundServer,
            said if said.contains("No such entity") => Error::NoSoundDevice,
            said => failed(format!("pactl: {said}")),
        }),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(Error::MissingCommand("pactl".into()))
        }
        Err(error) => Err(failed(error)),
    }
}
