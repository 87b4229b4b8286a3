//! Core Audio's devices.

#![allow(unsafe_code)]

use std::ptr::{self, NonNull};

use objc2_core_audio::{
    AudioObjectGetPropertyData, AudioObjectPropertyAddress, AudioObjectSetPropertyData,
    kAudioDevicePropertyDeviceIsRunningSomewhere, kAudioDevicePropertyMute,
    kAudioDevicePropertyStreams, kAudioHardwarePropertyDefaultOutputDevice,
    kAudioHardwarePropertyDevices, kAudioObjectPropertyElementMain,
    kAudioObjectPropertyScopeGlobal, kAudioObjectPropertyScopeInput, kAudioObjectSystemObject,
};

const SYSTEM: u32 = kAudioObjectSystemObject.cast_unsigned();
const MOST_VALUES: usize = 256;

/// Whether any program is using the default output.
pub(super) fn is_sounding() -> bool {
    let is_running = |&output: &u32| {
        values(output, global(kAudioDevicePropertyDeviceIsRunningSomewhere))
            .iter()
            .any(|it| *it != 0)
    };
    values(SYSTEM, global(kAudioHardwarePropertyDefaultOutputDevice)).iter().any(is_running)
}

/// A device that has no such switch is never muted.
pub(super) fn microphones_muted() -> Vec<bool> {
    microphones().map(|device| values(device, input(kAudioDevicePropertyMute)) == [1]).collect()
}

/// Whether it worked shows in [`microphones_muted`].
pub(super) fn set_microphones_muted(muted: bool) {
    let (address, value) = (input(kAudioDevicePropertyMute), u32::from(muted));
    for device in microphones() {
        let value = NonNull::from(&value).cast();
        // SAFETY: the value has four bytes, and there is no qualifier.
        unsafe { AudioObjectSetPropertyData(device, (&address).into(), 0, ptr::null(), 4, value) };
    }
}

fn microphones() -> impl Iterator<Item = u32> {
    let devices = values(SYSTEM, global(kAudioHardwarePropertyDevices)).into_iter();
    devices.filter(|&device| !values(device, input(kAudioDevicePropertyStreams)).is_empty())
}

fn global(selector: u32) -> AudioObjectPropertyAddress {
    AudioObjectPropertyAddress {
        mSelector: selector,
        mScope: kAudioObjectPropertyScopeGlobal,
        mElement: kAudioObjectPropertyElementMain,
    }
}

fn input(selector: u32) -> AudioObjectPropertyAddress {
    AudioObjectPropertyAddress { mScope: kAudioObjectPropertyScopeInput, ..global(selector) }
}

/// The numbers in a property, which has none if the object lacks it.
fn values(object: u32, address: AudioObjectPropertyAddress) -> Vec<u32> {
    let mut values = [0_u32; MOST_VALUES];
    let mut size = size_of_val(&values) as u32;
    let (into, room) = (NonNull::from(&mut values).cast(), NonNull::from(&mut size));
    // SAFETY: the values are writable for `size` bytes, and there is no qualifier.
    let status = unsafe {
        AudioObjectGetPropertyData(object, (&address).into(), 0, ptr::null(), room, into)
    };
    values.into_iter().take(if status == 0 { size as usize / 4 } else { 0 }).collect()
}
