//! Reads the Start menu, the list of Store apps and the registry.

use std::path::{Path, PathBuf};
use std::{iter, ptr};

use windows::Win32::System::ApplicationInstallationAndServicing::{
    INSTALLSTATE_LOCAL, MsiGetComponentPathW, MsiGetShortcutTargetW,
};
use windows::Win32::System::Com::{CoTaskMemFree, IPersistFile, STGM_READ};
use windows::Win32::System::Environment::ExpandEnvironmentStringsW;
use windows::Win32::UI::Shell::{
    ASSOCF_IS_PROTOCOL, ASSOCSTR_EXECUTABLE, AssocQueryStringW, BHID_EnumItems,
    FOLDERID_AppsFolder, FOLDERID_CommonPrograms, FOLDERID_CommonStartup, FOLDERID_Programs,
    FOLDERID_Startup, IEnumShellItems, IShellItem, IShellLinkW, KF_FLAG_DEFAULT,
    SHGetKnownFolderItem, SHGetKnownFolderPath, SIGDN, SIGDN_NORMALDISPLAY,
    SIGDN_PARENTRELATIVEPARSING, ShellLink,
};
use windows::core::{GUID, HSTRING, Interface, PCWSTR, PWSTR, Result, w};
use windows_registry::{CURRENT_USER, LOCAL_MACHINE};

use super::com::{self, written};
use super::shell;
use crate::desktop::windows::menu::{APPS_FOLDER, Menu, Shortcut, StoreApp};
use crate::desktop::windows::{Location, Target};

const APP_PATHS: &str = r"Software\Microsoft\Windows\CurrentVersion\App Paths";

/// A list that can't be read costs only its own programs.
pub(super) fn menu() -> Menu {
    let folders = [FOLDERID_Programs, FOLDERID_CommonPrograms];
    let links = folders.iter().filter_map(known_folder).flat_map(|folder| links_below(&folder));
    // A program's shortcut in there tells it to start out of sight.
    let startup = [FOLDERID_Startup, FOLDERID_CommonStartup].map(|id| known_folder(&id));
    let links = links.filter(|link| !startup.iter().flatten().any(|it| link.starts_with(it)));
    Menu {
        shortcuts: links.filter_map(|path| shortcut(path).ok()).collect(),
        store_apps: store_apps().unwrap_or_default(),
        app_paths: app_paths(),
        default_browser: default_browser(),
    }
}

/// What the program at this path starts.
pub(super) fn target(path: &Path) -> Target {
    let text = path.to_string_lossy();
    match text.strip_prefix(APPS_FOLDER) {
        Some(id) => Target { app_id: Some(id.to_owned()), ..Target::default() },
        None if is_link(path) => link_target(path).unwrap_or_default(),
        None => Target { file: Some(location(&text)), ..Target::default() },
    }
}

fn links_below(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().filter(crate::files::is_shown);
    let links = entries.flat_map(|entry| match entry.file_type() {
        Ok(kind) if kind.is_dir() => links_below(&entry.path()),
        _ => vec![entry.path()],
    });
    links.filter(|path| is_link(path)).collect()
}

fn is_link(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lnk"))
}

fn shortcut(path: PathBuf) -> Result<Shortcut> {
    let shown_name = name(&shell::item(&path)?, SIGDN_NORMALDISPLAY)?;
    let shown_name = shown_name.trim_end_matches(".lnk").to_owned();
    Ok(Shortcut { shown_name, target: link_target(&path)?, path })
}

fn link_target(path: &Path) -> Result<Target> {
    let (link, path) = (com::create::<IShellLinkW>(&ShellLink)?, HSTRING::from(path));
    // SAFETY: the path outlives the call, buffers carry their lengths, and the details of the
    // target that a null pointer declines are optional.
    unsafe {
        link.cast::<IPersistFile>()?.Load(&path, STGM_READ)?;
        let plain = || written(|buffer, _| link.GetPath(buffer, ptr::null_mut(), 0).is_ok());
        Ok(Target {
            file: advertised(&path).or_else(plain).as_deref().map(location),
            arguments: written(|buffer, _| link.GetArguments(buffer).is_ok()).unwrap_or_default(),
            app_id: link.cast().ok().as_ref().and_then(com::app_id),
        })
    }
}

/// The executable behind a shortcut of Windows Installer's, which itself names only an icon.
fn advertised(link: &HSTRING) -> Option<String> {
    let (mut product, mut component) = ([0; 39], [0; 39]);
    let (product, component) = (PWSTR(product.as_mut_ptr()), PWSTR(component.as_mut_ptr()));
    // SAFETY: each code has the 39 characters asked for, and `length` is that of the buffer.
    unsafe {
        (MsiGetShortcutTargetW(link, Some(product), None, Some(component)) == 0).then_some(())?;
        written(|buffer, length| {
            let buffer = Some(PWSTR(buffer.as_mut_ptr()));
            MsiGetComponentPathW(product, component, buffer, Some(length)) == INSTALLSTATE_LOCAL
        })
    }
}

/// Spelled as a running process would be: with no link or short name in it.
fn location(path: &str) -> Location {
    // A share that is out of reach would hold up the whole list.
    let is_local = crate::paths::host(path.as_ref()).is_none();
    let real = is_local.then(|| crate::paths::canonical(path.as_ref()).ok()).flatten();
    Location::new(real.as_deref().and_then(Path::to_str).unwrap_or(path))
}

fn store_apps() -> Result<Vec<StoreApp>> {
    // SAFETY: both ids are constants.
    let items: IEnumShellItems = unsafe {
        let folder: IShellItem = SHGetKnownFolderItem(&FOLDERID_AppsFolder, KF_FLAG_DEFAULT, None)?;
        folder.BindToHandler(None, &BHID_EnumItems)?
    };
    let next = || {
        let mut item = [None];
        // SAFETY: the count is optional when one item is asked for.
        unsafe { items.Next(&mut item, None) }.ok()?;
        item[0].take()
    };
    let app = |item: IShellItem| {
        // The folder also holds what the shortcuts stand for, under ids of other forms.
        let id = name(&item, SIGDN_PARENTRELATIVEPARSING).ok().filter(|id| id.contains('!'))?;
        Some(StoreApp { id, shown_name: name(&item, SIGDN_NORMALDISPLAY).ok()? })
    };
    Ok(iter::from_fn(next).filter_map(app).collect())
}

fn app_paths() -> Vec<String> {
    let mut paths = Vec::new();
    for list in [CURRENT_USER, LOCAL_MACHINE].iter().filter_map(|root| root.open(APP_PATHS).ok()) {
        let path = |name| expand(&list.open(name).ok()?.get_hstring("").ok()?);
        paths.extend(list.keys().into_iter().flatten().filter_map(path));
    }
    let unquoted = paths.iter().map(|path| path.trim_matches('"').to_owned());
    unquoted.filter(|path| Path::new(path).is_absolute() && Path::new(path).is_file()).collect()
}

/// The `PATH` of a program that is started now, with what was installed since this one was.
pub(crate) fn current_path() -> Option<String> {
    let system =
        LOCAL_MACHINE.open(r"System\CurrentControlSet\Control\Session Manager\Environment");
    let keys = [system, CURRENT_USER.open("Environment")].into_iter().flatten();
    let paths = keys.filter_map(|key| expand(&key.get_hstring("Path").ok()?));
    paths.reduce(|system, own| format!("{};{own}", system.trim_end_matches(';')))
}

fn expand(text: &HSTRING) -> Option<String> {
    // SAFETY: the text outlives the call, and the buffer carries its length.
    written(|buffer, _| unsafe { ExpandEnvironmentStringsW(text, Some(buffer)) } != 0)
}

fn default_browser() -> Option<Location> {
    let path = written(|buffer, length| {
        let (what, buffer) = (ASSOCSTR_EXECUTABLE, Some(PWSTR(buffer.as_mut_ptr())));
        // SAFETY: `length` is that of the buffer.
        unsafe {
            AssocQueryStringW(ASSOCF_IS_PROTOCOL, what, w!("https"), PCWSTR::null(), buffer, length)
        }
        .is_ok()
    });
    path.as_deref().map(location)
}

fn known_folder(id: &GUID) -> Option<PathBuf> {
    // SAFETY: the id outlives the call, and the text is the caller's to free.
    Some(unsafe { take(SHGetKnownFolderPath(id, KF_FLAG_DEFAULT, None).ok()?) }.into())
}

fn name(item: &IShellItem, form: SIGDN) -> Result<String> {
    // SAFETY: the text is the caller's to free.
    unsafe { item.GetDisplayName(form).map(|text| take(text)) }
}

/// # Safety
///
/// `text` ends in a NUL, comes from COM's allocator and is not used again.
unsafe fn take(text: PWSTR) -> String {
    // SAFETY: as the caller promised.
    unsafe {
        let copy = String::from_utf16_lossy(text.as_wide());
        CoTaskMemFree(Some(text.as_ptr().cast()));
        copy
    }
}
