//! Pressing the keyboard's media keys.

#![allow(unsafe_code)]

use std::ptr::{self, NonNull};

use objc2::rc::autoreleasepool;
use objc2_app_kit::{NSEvent, NSEventModifierFlags, NSEventType};
use objc2_core_audio::{
    AudioObjectGetPropertyData, AudioObjectPropertyAddress,
    kAudioDevicePropertyDeviceIsRunningSomewhere, kAudioHardwarePropertyDefaultOutputDevice,
    kAudioObjectPropertyElementMain, kAudioObjectPropertyScopeGlobal, kAudioObjectSystemObject,
};
use objc2_core_graphics::{
    CGEvent, CGEventTapLocation, CGPreflightPostEventAccess, CGRequestPostEventAccess,
};
use objc2_foundation::NSPoint;

use crate::desktop::macos::sound::Key;
use crate::desktop::{Error, Result, failed};

const AUXILIARY_CONTROL_BUTTONS: i16 = 8;
const DOWN: u16 = 0xA00;
const UP: u16 = 0xB00;

pub(super) fn are_permitted() -> bool {
    CGPreflightPostEventAccess()
}

/// Without the permission a key would be dropped in silence. The system asks for it once.
pub(super) fn press(key: Key) -> Result<()> {
    if !CGRequestPostEventAccess() {
        return Err(Error::KeysNotPermitted);
    }
    let post = |state: u16| {
        let event = NSEvent::otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2(
            NSEventType::SystemDefined,
            NSPoint::ZERO,
            NSEventModifierFlags(state.into()),
            0.0,
            0,
            None,
            AUXILIARY_CONTROL_BUTTONS,
            (key as isize) << 16 | state as isize,
            -1,
        );
        let event = event.and_then(|event| event.CGEvent()).ok_or_else(|| failed("NSEvent"))?;
        CGEvent::post(CGEventTapLocation::HIDEventTap, Some(&event));
        Ok(())
    };
    autoreleasepool(|_| [DOWN, UP].into_iter().try_for_each(post))
}

/// Whether any program is using the default output.
pub(super) fn is_sounding() -> bool {
    property(kAudioObjectSystemObject.cast_unsigned(), kAudioHardwarePropertyDefaultOutputDevice)
        .and_then(|output| property(output, kAudioDevicePropertyDeviceIsRunningSomewhere))
        .is_some_and(|is_running| is_running != 0)
}

fn property(object: u32, selector: u32) -> Option<u32> {
    let address = AudioObjectPropertyAddress {
        mSelector: selector,
        mScope: kAudioObjectPropertyScopeGlobal,
        mElement: kAudioObjectPropertyElementMain,
    };
    let (mut value, mut size) = (0_u32, 4);
    let (into, size) = (NonNull::from(&mut value).cast(), NonNull::from(&mut size));
    // SAFETY: the value is writable for `size` bytes, and there is no qualifier.
    let status = unsafe {
        AudioObjectGetPropertyData(object, (&address).into(), 0, ptr::null(), size, into)
    };
    (status == 0).then_some(value)
}
