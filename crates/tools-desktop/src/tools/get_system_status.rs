use jipsa_language::Slots;
use jipsa_messages::Problem;
use jipsa_platform::capacity::{self, Space};
use jipsa_platform::desktop::{KnownFolder, Volume};
use jipsa_platform::power::{self, Flow};
use jipsa_toolbox::{Call, Calls, Context, Done, Effect, Intent, Tool, given, variant};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::gauges::{self, Gauge};
use crate::{Host, desktop_problem};

/// Tells this computer's battery, free disk space and memory. `about` picks one for the reply.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GetStatus {
    /// The last three are looked at only when they are asked about.
    about: Option<Topic>,
    /// On Windows, the letter of the disk to tell of first.
    #[schemars(length(max = 3))]
    drive: Option<String>,
}

#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Topic {
    Battery,
    Disks,
    Memory,
    Processor,
    Volume,
    Microphone,
}

#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Status {
    /// `null` if the computer has none.
    battery: Option<Battery>,
    /// The one with the user's home comes first.
    disks: Vec<Disk>,
    memory: Option<Bytes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    processor_percent: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    volume: Option<u8>,
    /// Of the sound or the microphone, whichever was asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    muted: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
struct Battery {
    percent: u8,
    charging: bool,
    plugged_in: bool,
    minutes_left: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
struct Disk {
    path: String,
    #[serde(flatten)]
    bytes: Bytes,
}

#[derive(Serialize, JsonSchema)]
struct Bytes {
    total_bytes: u64,
    free_bytes: u64,
}

impl Tool for GetStatus {
    const NAME: &'static str = "get_system_status";
    const EFFECTS: &[Effect] = &[Effect::Read];
    const INTENTS: &[Intent<Host>] = &[("system_status", status)];
    type Host = Host;
    type Output = Status;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Status>, Problem> {
        let home = host.desktop.folder(KnownFolder::Home).unwrap_or_default();
        let (battery, mut disks, memory) =
            (power::battery(), capacity::disks(&home), capacity::memory());
        let mut status = Status {
            battery: battery.map(Into::into),
            disks: disks.iter().map(Into::into).collect(),
            memory: memory.map(Into::into),
            ..Status::default()
        };
        if let Some(drive) = given(&self.drive).map(str::to_uppercase) {
            disks.sort_by_key(|disk| !disk.path.to_string_lossy().starts_with(&drive));
        }
        let gauges: Vec<Gauge> = match self.about {
            None => {
                let battery = battery.map(|it| gauges::battery(Some(it))).into_iter();
                battery
                    .chain(disks.iter().map(gauges::disk))
                    .chain(memory.map(gauges::memory))
                    .collect()
            }
            Some(Topic::Battery) => vec![gauges::battery(battery)],
            Some(Topic::Disks) => disks.iter().map(gauges::disk).collect(),
            Some(Topic::Memory) => memory.map(gauges::memory).into_iter().collect(),
            Some(Topic::Processor) => {
                status.processor_percent = capacity::processor_load();
                status.processor_percent.map(gauges::processor).into_iter().collect()
            }
            Some(Topic::Volume) => {
                let volume @ Volume { percent, muted } =
                    host.desktop.volume().map_err(desktop_problem)?;
                (status.volume, status.muted) = (Some(percent), Some(muted));
                vec![gauges::volume(volume)]
            }
            Some(Topic::Microphone) => {
                let muted = !host.microphones_muted()?.contains(&false);
                status.muted = Some(muted);
                vec![gauges::microphone(muted)]
            }
        };
        Ok(Done::new(status, [gauges::show(&gauges, call.lang)?]))
    }
}

fn status(slots: &Slots<'_>, _: &Host, _: &Context<'_>) -> Calls {
    let drive = slots.get("drive").map(String::from);
    Ok(vec![GetStatus { about: variant(slots, "about"), drive }.into()])
}

impl From<power::Battery> for Battery {
    fn from(power::Battery { percent, flow }: power::Battery) -> Self {
        let (plugged_in, minutes_left) = match flow {
            Flow::Draining { minutes_left } => (false, minutes_left),
            Flow::Charging | Flow::Resting => (true, None),
        };
        Self { percent, charging: flow == Flow::Charging, plugged_in, minutes_left }
    }
}

impl From<&capacity::Disk> for Disk {
    fn from(disk: &capacity::Disk) -> Self {
        Self { path: disk.path.display().to_string(), bytes: disk.space.into() }
    }
}

impl From<Space> for Bytes {
    fn from(Space { total, free }: Space) -> Self {
        Self { total_bytes: total, free_bytes: free }
    }
}
