//! What every use of COM needs.

use std::{panic, thread};

use windows::Win32::Storage::EnhancedStorage::PKEY_AppUserModel_ID;
use windows::Win32::System::Com::{
    CLSCTX_ALL, COINIT_APARTMENTTHREADED, COINIT_DISABLE_OLE1DDE, CoCreateInstance, CoInitializeEx,
    CoUninitialize,
};
use windows::Win32::UI::Shell::PropertiesSystem::IPropertyStore;
use windows::core::{GUID, Interface};

use crate::desktop::Result;

/// Runs `work` on a thread of its own. The shell wants a single-threaded apartment, and the
/// caller's thread may be in another, or go on to block where an apartment must not.
pub(super) fn in_apartment<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let enter = || {
        // SAFETY: the thread is new, and so in no apartment yet.
        unsafe { CoInitializeEx(None, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE) }.ok()?;
        let outcome = work();
        // SAFETY: no object of the apartment is left, as the outcome is `Send` and those are not.
        unsafe { CoUninitialize() };
        outcome
    };
    thread::scope(|scope| scope.spawn(enter).join())
        .unwrap_or_else(|cause| panic::resume_unwind(cause))
}

pub(super) fn create<T: Interface>(class: &GUID) -> windows::core::Result<T> {
    // SAFETY: the id outlives the call, which fails if the class lacks the interface.
    unsafe { CoCreateInstance(class, None, CLSCTX_ALL) }
}

/// The id that a shortcut or a window has been given, if any.
pub(super) fn app_id(properties: &IPropertyStore) -> Option<String> {
    // SAFETY: the key outlives the call, and the value frees itself.
    let value = unsafe { properties.GetValue(&PKEY_AppUserModel_ID) }.ok()?;
    Some(value.to_string()).filter(|id| !id.is_empty())
}

/// The text that `fill` writes into a buffer, if it succeeds and writes any.
pub(super) fn written(fill: impl FnOnce(&mut [u16], &mut u32) -> bool) -> Option<String> {
    const LENGTH: u16 = 2048;
    let mut buffer = [0; LENGTH as usize];
    fill(&mut buffer, &mut LENGTH.into()).then_some(())?;
    let text = buffer.split(|&unit| unit == 0).next().filter(|text| !text.is_empty())?;
    Some(String::from_utf16_lossy(text))
}
