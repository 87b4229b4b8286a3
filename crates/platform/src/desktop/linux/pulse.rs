//! The default output's volume, through `pactl`, which PulseAudio and PipeWire both answer.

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

fn pactl(arguments: &[&str]) -> Result<String> {
    // Its output is translated unless the locale is C.
    let output = Command::new("pactl").args(arguments).env("LC_ALL", "C").output();
    match output {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into()),
        Ok(output) => {
            Err(failed(format!("pactl: {}", String::from_utf8_lossy(&output.stderr).trim())))
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            Err(Error::MissingCommand("pactl".into()))
        }
        Err(error) => Err(failed(error)),
    }
}
