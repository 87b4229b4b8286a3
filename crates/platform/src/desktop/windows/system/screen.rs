//! What all the monitors show.

use std::path::PathBuf;

use windows::Win32::Graphics::Gdi::{
    BITMAPINFO, BITMAPINFOHEADER, BitBlt, CAPTUREBLT, CreateCompatibleBitmap, CreateCompatibleDC,
    DIB_RGB_COLORS, DeleteDC, GetDC, GetDIBits, ReleaseDC, SRCCOPY, SelectObject,
};
use windows::Win32::System::Com::CoTaskMemFree;
use windows::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE, SetThreadDpiAwarenessContext,
};
use windows::Win32::UI::Shell::{FOLDERID_Screenshots, KF_FLAG_DONT_VERIFY, SHGetKnownFolderPath};
use windows::Win32::UI::WindowsAndMessaging::{
    GetSystemMetrics, SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN, SM_XVIRTUALSCREEN, SM_YVIRTUALSCREEN,
};
use windows::core::Owned;

use crate::desktop::{Error, Result, picture};

/// It changes how its thread measures the screen, and so needs one of its own.
pub(super) fn capture() -> Result<Vec<u8>> {
    // SAFETY: no call is given a pointer.
    let [left, top, width, height] = unsafe {
        // Or else a scaled monitor would be cut off.
        SetThreadDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE);
        [SM_XVIRTUALSCREEN, SM_YVIRTUALSCREEN, SM_CXVIRTUALSCREEN, SM_CYVIRTUALSCREEN]
            .map(|metric| GetSystemMetrics(metric))
    };
    let (columns, rows) = (width.unsigned_abs(), height.unsigned_abs());
    let mut pixels = vec![0_u8; 4 * columns as usize * rows as usize];
    let header = BITMAPINFOHEADER {
        biSize: size_of::<BITMAPINFOHEADER>() as u32,
        biWidth: width,
        // The top row first.
        biHeight: -height,
        biPlanes: 1,
        biBitCount: 32,
        ..Default::default()
    };
    let mut format = BITMAPINFO { bmiHeader: header, ..Default::default() };
    // SAFETY: `pixels` has room for what `format` describes, and each handle is freed once.
    let is_whole = unsafe {
        let screen = GetDC(None);
        let copy = CreateCompatibleDC(Some(screen));
        let bitmap = Owned::new(CreateCompatibleBitmap(screen, width, height));
        let earlier = SelectObject(copy, (*bitmap).into());
        let copied =
            BitBlt(copy, 0, 0, width, height, Some(screen), left, top, SRCCOPY | CAPTUREBLT);
        SelectObject(copy, earlier);
        let into = Some(pixels.as_mut_ptr().cast());
        let read = GetDIBits(copy, *bitmap, 0, rows, into, &mut format, DIB_RGB_COLORS);
        DeleteDC(copy).ok().ok();
        ReleaseDC(None, screen);
        copied.is_ok() && read == height
    };
    if is_whole { picture::png(columns, rows, &pixels) } else { Err(Error::NoScreen) }
}

/// Where Windows puts its own screenshots.
pub(super) fn folder() -> Option<PathBuf> {
    // SAFETY: the text is ours, and is freed after its only use.
    unsafe {
        let text = SHGetKnownFolderPath(&FOLDERID_Screenshots, KF_FLAG_DONT_VERIFY, None).ok()?;
        let path = text.to_hstring().to_os_string();
        CoTaskMemFree(Some(text.0.cast()));
        Some(path.into())
    }
}
