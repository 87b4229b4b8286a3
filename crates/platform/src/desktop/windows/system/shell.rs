//! Starting and showing things as Explorer does.

use std::ffi::OsStr;
use std::os::windows::io::{FromRawHandle, OwnedHandle};
use std::path::{self, Path};

use windows::Win32::Foundation::ERROR_NO_ASSOCIATION;
use windows::Win32::UI::Shell::{
    ApplicationActivationManager, IApplicationActivationManager, ILFree, IShellItem,
    IShellItemArray, SEE_MASK_CLASSNAME, SEE_MASK_FLAG_NO_UI, SEE_MASK_NOASYNC,
    SEE_MASK_NOCLOSEPROCESS, SHCreateItemFromParsingName, SHCreateShellItemArrayFromShellItem,
    SHELLEXECUTEINFOW, SHGetIDListFromObject, SHOpenFolderAndSelectItems, ShellExecuteExW,
};
use windows::Win32::UI::WindowsAndMessaging::SW_SHOWNORMAL;
use windows::core::{HSTRING, PCWSTR, w};

use super::com;
use crate::desktop::windows::menu::APPS_FOLDER;
use crate::desktop::{Error, Result, failed};

/// Returns the process, if a new one was started.
pub(super) fn launch(program: &Path, file: Option<&Path>) -> Result<Option<OwnedHandle>> {
    let Some(file) = file else { return execute(program.as_ref(), None, None) };
    let store_app = program.to_str().and_then(|path| path.strip_prefix(APPS_FOLDER));
    // A desktop program from the Store refuses this, and takes an argument like any other.
    if store_app.is_some_and(|id| activate(id, file).is_ok()) {
        return Ok(None);
    }
    execute(program.as_ref(), Some(&quoted(file)), None)
}

pub(super) fn open(target: &OsStr) -> Result<()> {
    let opened = match Path::new(target) {
        // Not told that it is a folder, the shell would run a `reports.cmd` beside `reports`.
        // It also takes no forward slashes.
        folder if folder.is_absolute() && folder.is_dir() => {
            execute(path::absolute(folder).map_err(failed)?.as_ref(), None, Some(w!("folder")))
        }
        _ => execute(target, None, None),
    };
    opened.map(drop)
}

pub(super) fn reveal(path: &Path) -> Result<()> {
    // SAFETY: the list is ours, and is freed after its only use.
    unsafe {
        let list = SHGetIDListFromObject(&item(path)?)?;
        let shown = SHOpenFolderAndSelectItems(list, None, 0);
        ILFree(Some(list));
        Ok(shown?)
    }
}

pub(super) fn item(path: &Path) -> windows::core::Result<IShellItem> {
    // SAFETY: the path outlives the call.
    unsafe { SHCreateItemFromParsingName(&HSTRING::from(path), None) }
}

fn execute(
    target: &OsStr,
    arguments: Option<&HSTRING>,
    class: Option<PCWSTR>,
) -> Result<Option<OwnedHandle>> {
    let target = HSTRING::from(target);
    let mut request = SHELLEXECUTEINFOW {
        cbSize: size_of::<SHELLEXECUTEINFOW>() as u32,
        // The thread ends right afterwards, and errors are ours to tell.
        fMask: SEE_MASK_NOASYNC
            | SEE_MASK_NOCLOSEPROCESS
            | SEE_MASK_FLAG_NO_UI
            | class.map_or(0, |_| SEE_MASK_CLASSNAME),
        lpFile: PCWSTR(target.as_ptr()),
        lpParameters: arguments.map_or(PCWSTR::null(), |arguments| PCWSTR(arguments.as_ptr())),
        lpClass: class.unwrap_or(PCWSTR::null()),
        nShow: SW_SHOWNORMAL.0,
        ..Default::default()
    };
    // SAFETY: the request has its size, and its texts outlive the call.
    match unsafe { ShellExecuteExW(&mut request) } {
        Err(error) if error.code() == ERROR_NO_ASSOCIATION.to_hresult() => Err(Error::NoHandler),
        Err(error) => Err(error.into()),
        Ok(()) if request.hProcess.is_invalid() => Ok(None),
        // SAFETY: with `SEE_MASK_NOCLOSEPROCESS` the handle is ours to close.
        Ok(()) => Ok(Some(unsafe { OwnedHandle::from_raw_handle(request.hProcess.0) })),
    }
}

fn activate(store_app: &str, file: &Path) -> windows::core::Result<u32> {
    let manager: IApplicationActivationManager = com::create(&ApplicationActivationManager)?;
    // SAFETY: the id and the files outlive the calls.
    unsafe {
        let files: IShellItemArray = SHCreateShellItemArrayFromShellItem(&item(file)?)?;
        manager.ActivateForFile(&HSTRING::from(store_app), &files, w!("open"))
    }
}

/// No path holds a quote, but the backslash that ends `C:\` would escape ours.
fn quoted(path: &Path) -> HSTRING {
    let end = if path.as_os_str().as_encoded_bytes().ends_with(br"\") { r#"\""# } else { "\"" };
    ["\"".as_ref(), path.as_os_str(), end.as_ref()].join(OsStr::new("")).into()
}
