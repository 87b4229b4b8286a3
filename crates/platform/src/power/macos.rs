//! The battery as `pmset` reports it.

use super::{Battery, Flow};

#[cfg(target_os = "macos")]
pub(super) fn battery() -> Option<Battery> {
    let pmset = std::process::Command::new("/usr/bin/pmset").args(["-g", "batt"]).output();
    read(&String::from_utf8_lossy(&pmset.ok()?.stdout))
}

/// The index asks too often to start a process each time.
#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
pub(super) fn is_on_battery() -> bool {
    /// What the estimate is when the power has no end.
    const UNLIMITED: f64 = -2.0;

    #[link(name = "IOKit", kind = "framework")]
    unsafe extern "C" {
        safe fn IOPSGetTimeRemainingEstimate() -> f64;
    }

    IOPSGetTimeRemainingEstimate() != UNLIMITED
}

fn read(report: &str) -> Option<Battery> {
    let line = report.lines().find(|line| line.contains("InternalBattery"))?;
    let mut fields = line.split(';').map(str::trim);
    let percent = fields.next()?.split_whitespace().next_back()?.strip_suffix('%')?.parse().ok()?;
    let minutes = |estimate: &str| {
        let (hours, minutes) = estimate.split(' ').next()?.split_once(':')?;
        Some(hours.parse::<u32>().ok()? * 60 + minutes.parse::<u32>().ok()?)
    };
    let flow = match fields.next()? {
        "discharging" => Flow::Draining { minutes_left: fields.next().and_then(minutes) },
        "charging" | "finishing charge" => Flow::Charging,
        _ => Flow::Resting,
    };
    Some(Battery { percent, flow })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_gives_the_charge_and_where_it_is_going() {
        let flow = |state| {
            let line = format!(" -InternalBattery-0 (id=123)\t64%; {state} present: true");
            let battery = read(&format!("Now drawing from 'Battery Power'\n{line}\n")).unwrap();
            assert_eq!(battery.percent, 64);
            battery.flow
        };
        assert_eq!(flow("discharging; 3:05 remaining"), Flow::Draining { minutes_left: Some(185) });
        assert_eq!(flow("discharging; (no estimate)"), Flow::Draining { minutes_left: None });
        assert_eq!(flow("charging; 0:40 remaining"), Flow::Charging);
        assert_eq!(flow("AC attached; not charging"), Flow::Resting);
        assert_eq!(read("Now drawing from 'AC Power'\n"), None);
    }
}
