//! Where the computer's power comes from.

/// Whether the computer is draining its battery. One that can't tell is taken to be plugged in.
pub fn is_on_battery() -> bool {
    os::is_on_battery()
}

#[cfg(target_os = "linux")]
mod os {
    use std::fs;
    use std::path::Path;

    pub(super) fn is_on_battery() -> bool {
        is_draining(Path::new("/sys/class/power_supply"))
    }

    fn is_draining(supplies: &Path) -> bool {
        supplies.read_dir().into_iter().flatten().flatten().any(|supply| {
            let says = |name, value| {
                fs::read_to_string(supply.path().join(name)).is_ok_and(|it| it.trim() == value)
            };
            // A mouse has a battery too.
            says("type", "Battery") && says("status", "Discharging") && !says("scope", "Device")
        })
    }

    #[test]
    fn only_the_computers_own_battery_counts() {
        let supplies = tempfile::tempdir().unwrap();
        let add = |name, status, scope| {
            let folder = supplies.path().join(name);
            fs::create_dir(&folder).unwrap();
            for (file, value) in [("type", "Battery"), ("status", status), ("scope", scope)] {
                fs::write(folder.join(file), format!("{value}\n")).unwrap();
            }
            is_draining(supplies.path())
        };
        assert!(!add("mouse", "Discharging", "Device"));
        assert!(!add("BAT0", "Charging", "System"));
        assert!(add("BAT1", "Discharging", "System"));
    }
}

#[cfg(target_os = "macos")]
#[allow(unsafe_code)]
mod os {
    /// What the estimate is when the power has no end.
    const UNLIMITED: f64 = -2.0;

    #[link(name = "IOKit", kind = "framework")]
    unsafe extern "C" {
        safe fn IOPSGetTimeRemainingEstimate() -> f64;
    }

    pub(super) fn is_on_battery() -> bool {
        IOPSGetTimeRemainingEstimate() != UNLIMITED
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod os {
    use windows::Win32::System::Power::{GetSystemPowerStatus, SYSTEM_POWER_STATUS};

    const UNPLUGGED: u8 = 0;

    pub(super) fn is_on_battery() -> bool {
        let mut status = SYSTEM_POWER_STATUS::default();
        // SAFETY: the call only fills in the status.
        unsafe { GetSystemPowerStatus(&mut status) }.is_ok() && status.ACLineStatus == UNPLUGGED
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
mod os {
    pub(super) fn is_on_battery() -> bool {
        false
    }
}
