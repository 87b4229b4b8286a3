//! The kernel's list of power supplies.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Battery, Flow};

/// Each driver counts either in watts or in amperes: what is left, what fits, and what flows.
const GAUGES: [[&str; 3]; 2] =
    [["energy_now", "energy_full", "power_now"], ["charge_now", "charge_full", "current_now"]];

pub(super) fn battery(supplies: &Path) -> Option<Battery> {
    let mut own: Vec<_> = supplies.read_dir().ok()?.flatten().map(|it| it.path()).collect();
    // A mouse has a battery too.
    own.retain(|it| says(it, "type", "Battery") && !says(it, "scope", "Device"));
    own.retain(|it| !says(it, "present", "0") && text(it, "status").is_some());
    let gauge = |which: usize| GAUGES.iter().find_map(|names| sum(&own, names[which]));
    let percent = match own.len() {
        0 => return None,
        1 => sum(&own, "capacity"),
        _ => None,
    };
    let percent = percent
        .or_else(|| (100 * gauge(0)?).checked_div(gauge(1)?))
        .or_else(|| Some(sum(&own, "capacity")? / own.len() as u64))?;
    let is = |status| own.iter().any(|it| says(it, "status", status));
    let flow = if is("Discharging") {
        let minutes = |[left, _, rate]: &[&str; 3]| {
            (60 * sum(&own, left)?).checked_div(sum(&own, rate)?)?.try_into().ok()
        };
        Flow::Draining { minutes_left: GAUGES.iter().find_map(minutes) }
    } else if is("Charging") {
        Flow::Charging
    } else {
        Flow::Resting
    };
    Some(Battery { percent: percent.min(100) as u8, flow })
}

/// Some drivers give a draining current a sign.
fn sum(batteries: &[PathBuf], name: &str) -> Option<u64> {
    batteries.iter().map(|it| text(it, name)?.parse().ok().map(i64::unsigned_abs)).sum()
}

fn says(supply: &Path, name: &str, value: &str) -> bool {
    text(supply, name).is_some_and(|it| it == value)
}

fn text(supply: &Path, name: &str) -> Option<String> {
    Some(fs::read_to_string(supply.join(name)).ok()?.trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_computers_own_batteries_count_by_their_sizes() {
        let supplies = tempfile::tempdir().unwrap();
        let add = |name, files: &str| {
            let folder = supplies.path().join(name);
            fs::create_dir(&folder).unwrap();
            for (file, value) in files.split(' ').filter_map(|it| it.split_once('=')) {
                fs::write(folder.join(file), format!("{value}\n")).unwrap();
            }
            battery(supplies.path()).map(|battery| (battery.percent, battery.flow))
        };
        assert_eq!(add("AC", "type=Mains online=1"), None);
        assert_eq!(add("mouse", "type=Battery scope=Device status=Discharging capacity=5"), None);
        let small =
            "type=Battery status=Charging capacity=90 energy_now=18 energy_full=20 power_now=0";
        assert_eq!(add("BAT0", small), Some((90, Flow::Charging)));
        let large = "type=Battery status=Discharging capacity=15 energy_now=12 energy_full=80 power_now=-20";
        assert_eq!(add("BAT1", large), Some((30, Flow::Draining { minutes_left: Some(90) })));
    }
}
