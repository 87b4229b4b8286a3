//! The battery as the taskbar shows it.

use super::{Battery, Flow};

const UNPLUGGED: u8 = 0;
const CHARGING: u8 = 8;
/// It is also set when the state is unknown.
const NO_BATTERY: u8 = 128;

#[cfg(windows)]
#[allow(unsafe_code)]
pub(super) fn battery() -> Option<Battery> {
    use windows::Win32::System::Power::{GetSystemPowerStatus, SYSTEM_POWER_STATUS};

    let mut status = SYSTEM_POWER_STATUS::default();
    // SAFETY: the call only fills in the status.
    unsafe { GetSystemPowerStatus(&mut status) }.ok()?;
    read(status.ACLineStatus, status.BatteryFlag, status.BatteryLifePercent, status.BatteryLifeTime)
}

fn read(line: u8, flags: u8, percent: u8, seconds_left: u32) -> Option<Battery> {
    let flow = match line {
        UNPLUGGED => {
            Flow::Draining { minutes_left: (seconds_left != u32::MAX).then_some(seconds_left / 60) }
        }
        _ if flags & CHARGING != 0 => Flow::Charging,
        _ => Flow::Resting,
    };
    (flags & NO_BATTERY == 0 && percent <= 100).then_some(Battery { percent, flow })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_windows_does_not_know_is_not_passed_on() {
        let flow = |line, flags, seconds| Some(read(line, flags, 50, seconds)?.flow);
        assert_eq!(flow(0, 1, 5400), Some(Flow::Draining { minutes_left: Some(90) }));
        assert_eq!(flow(0, 1, u32::MAX), Some(Flow::Draining { minutes_left: None }));
        assert_eq!(flow(1, 9, u32::MAX), Some(Flow::Charging));
        assert_eq!(flow(1, 1, u32::MAX), Some(Flow::Resting));
        assert_eq!([flow(1, 128, 0), flow(255, 255, 0)], [None, None]);
        assert_eq!(read(1, 1, 255, 0), None);
    }
}
