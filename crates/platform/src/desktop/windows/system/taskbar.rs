//! The windows that the user sees as programs.

use std::ptr;

use windows::Win32::Foundation::{HWND, LPARAM, WPARAM};
use windows::Win32::Graphics::Dwm::{DWMWA_CLOAKED, DwmGetWindowAttribute};
use windows::Win32::UI::Input::KeyboardAndMouse::{INPUT, INPUT_MOUSE, SendInput};
use windows::Win32::UI::Shell::PropertiesSystem::SHGetPropertyStoreForWindow;
use windows::Win32::UI::Shell::{IVirtualDesktopManager, VirtualDesktopManager};
use windows::Win32::UI::WindowsAndMessaging::{
    EnumWindows, GW_OWNER, GWL_EXSTYLE, GWL_STYLE, GetForegroundWindow, GetLastActivePopup,
    GetShellWindow, GetWindow, GetWindowLongW, GetWindowThreadProcessId, IsIconic, IsWindow,
    IsWindowVisible, PostMessageW, SW_RESTORE, SetForegroundWindow, ShowWindowAsync,
    WINDOW_LONG_PTR_INDEX, WM_CLOSE, WS_DISABLED, WS_EX_TOOLWINDOW,
};
use windows::core::BOOL;

use super::com;
use crate::desktop::windows::running::Window;
use crate::desktop::{Result, soon};

pub(super) fn windows() -> Result<Vec<Window>> {
    extern "system" fn note(window: HWND, list: LPARAM) -> BOOL {
        // SAFETY: this is the list below, which nothing else uses meanwhile.
        unsafe { (*(list.0 as *mut Vec<HWND>)).push(window) };
        true.into()
    }
    let mut all = Vec::<HWND>::new();
    // SAFETY: `note` is called only during the call, with the pointer that it expects.
    unsafe { EnumWindows(Some(note), LPARAM(&raw mut all as isize)) }?;
    Ok(all.into_iter().filter(|&window| is_listed(window)).map(describe).collect())
}

/// Does what a click on the close button does, which is nothing while a dialog blocks the window.
pub(super) fn close(handle: usize) -> Result<()> {
    let window = HWND(ptr::without_provenance_mut(handle));
    if has_style(window, GWL_STYLE, WS_DISABLED.0) {
        return Ok(());
    }
    // SAFETY: the message holds no pointer, and a stale handle only makes a call fail.
    unsafe {
        match PostMessageW(Some(window), WM_CLOSE, WPARAM(0), LPARAM(0)) {
            Err(error) if IsWindow(Some(window)).as_bool() => Err(error.into()),
            _ => Ok(()),
        }
    }
}

/// Does what a click in the taskbar does. Returns whether it worked.
pub(super) fn raise(handle: usize) -> Result<bool> {
    let window = HWND(ptr::without_provenance_mut(handle));
    // Only the process that had the last input may choose the window in front.
    let no_movement = INPUT { r#type: INPUT_MOUSE, ..INPUT::default() };
    // SAFETY: the input has its size, and a stale handle only makes a call fail.
    unsafe {
        if IsIconic(window).as_bool() {
            ShowWindowAsync(window, SW_RESTORE).ok().ok();
        }
        SendInput(&[no_movement], size_of::<INPUT>() as i32);
        // Its dialog, if it has one open.
        let front = GetLastActivePopup(window);
        SetForegroundWindow(front).ok().ok();
        soon(|| Ok([window, front].contains(&GetForegroundWindow())))
    }
}

/// Closing the desktop or the taskbar would offer to shut down, and closing a dialog would answer it.
fn is_listed(window: HWND) -> bool {
    // SAFETY: a stale handle only makes a call fail.
    let is_main = unsafe {
        IsWindowVisible(window).as_bool()
            && window != GetShellWindow()
            && !GetWindow(window, GW_OWNER).is_ok_and(|owner| IsWindowVisible(owner).as_bool())
    };
    is_main && !has_style(window, GWL_EXSTYLE, WS_EX_TOOLWINDOW.0) && !is_dormant(window)
}

/// The frame of a suspended Store app is cloaked, but so is any window on another virtual desktop.
fn is_dormant(window: HWND) -> bool {
    let mut cloaked = 0_u32;
    // SAFETY: the attribute has four bytes, and a stale handle only makes a call fail.
    unsafe {
        DwmGetWindowAttribute(window, DWMWA_CLOAKED, (&raw mut cloaked).cast(), 4).ok();
        cloaked != 0
            && com::create::<IVirtualDesktopManager>(&VirtualDesktopManager)
                .and_then(|desktops| desktops.IsWindowOnCurrentVirtualDesktop(window))
                .map_or(true, BOOL::as_bool)
    }
}

fn has_style(window: HWND, kind: WINDOW_LONG_PTR_INDEX, style: u32) -> bool {
    // SAFETY: a stale handle only makes the call fail.
    unsafe { GetWindowLongW(window, kind) }.cast_unsigned() & style != 0
}

fn describe(window: HWND) -> Window {
    let mut pid = 0;
    // SAFETY: `pid` outlives the call, and a stale handle only makes a call fail.
    let properties = unsafe {
        GetWindowThreadProcessId(window, Some(&mut pid));
        SHGetPropertyStoreForWindow(window)
    };
    Window { handle: window.0.addr(), pid, app_id: properties.ok().as_ref().and_then(com::app_id) }
}
