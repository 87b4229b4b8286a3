//! What stored reminders cost the service, and how punctual it is among them.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use jiff::{SignedDuration, Timestamp};
use jipsa_testkit::{Sandbox, StdioClient};
use serde_json::json;

use super::figure::{Amount, Figure, Target};
use super::idle::{IDLE, NO_TIME};
use super::service::Service;

const STORED: usize = 10_000;
const RINGS: usize = 20;

pub(super) fn run(jipsa: &Path) -> Result<()> {
    let user = Sandbox::new(jipsa);
    let mut other = StdioClient::start(&user, &[]);
    let mut set = |when: String| {
        let result = other.call("set_reminder", json!({"when": when}));
        ensure!(result["isError"] != true, "{result}");
        Ok(())
    };
    (1..=STORED).try_for_each(|hours| set(format!("PT{hours}H")))?;
    let mut service = Service::start(&user)?;
    let used = Amount(service.cpu_seconds_in(IDLE), " s");
    Figure::new(format!("Idle, with {STORED} reminders: processor time in 20 s"), used)
        .judge(NO_TIME);

    let (mut events, mut latest) = (service.events()?, Duration::ZERO);
    for _ in 0..RINGS {
        let due =
            Timestamp::from_second(Timestamp::now().as_second())? + SignedDuration::from_secs(2);
        set(due.to_string())?;
        events.next().context("nothing rang")?;
        latest = latest.max(due.duration_until(Timestamp::now()).try_into()?);
    }
    Figure::new(format!("The latest of {RINGS} reminders that another process set"), latest)
        .judge(Target::Under(1000.0));
    Ok(())
}
