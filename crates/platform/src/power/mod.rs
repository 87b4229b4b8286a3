//! Where the computer's power comes from.

// What each system's answer means is tested on every system.
#[cfg(any(target_os = "linux", test))]
mod linux;
#[cfg(any(target_os = "macos", test))]
mod macos;
#[cfg(any(windows, test))]
mod windows;

/// The computer's own batteries, taken together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Battery {
    pub percent: u8,
    pub flow: Flow,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Charging,
    /// It is plugged in, and full or kept from charging.
    Resting,
    Draining {
        minutes_left: Option<u32>,
    },
}

/// `None` if the computer has none.
pub fn battery() -> Option<Battery> {
    cfg_select! {
        target_os = "linux" => linux::battery("/sys/class/power_supply".as_ref()),
        target_os = "macos" => macos::battery(),
        windows => windows::battery(),
        _ => None,
    }
}

/// Whether the computer is draining its battery. One that can't tell is taken to be plugged in.
pub fn is_on_battery() -> bool {
    cfg_select! {
        target_os = "macos" => macos::is_on_battery(),
        _ => battery().is_some_and(|battery| matches!(battery.flow, Flow::Draining { .. })),
    }
}
