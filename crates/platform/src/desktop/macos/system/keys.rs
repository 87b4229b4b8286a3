//! Pressing the keyboard's media keys.

use objc2::rc::autoreleasepool;
use objc2_app_kit::{NSEvent, NSEventModifierFlags, NSEventType};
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
