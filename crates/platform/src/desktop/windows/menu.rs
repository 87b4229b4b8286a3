//! One list of programs from the three that Windows keeps.

use std::collections::HashSet;
use std::path::PathBuf;

use jipsa_locales::Lang;
use jipsa_locales::korean::is_hangul;

use super::{Location, Target};
use crate::desktop::Program;

/// Followed by its id, this is the path of a Store app.
pub(super) const APPS_FOLDER: &str = r"shell:AppsFolder\";

/// What a shortcut to a program leads to, as opposed to one to its manual.
const RUNNABLE: [&str; 6] = ["bat", "cmd", "com", "cpl", "exe", "msc"];

#[derive(Default)]
pub(super) struct Menu {
    /// The Start menu's: the user's own, then everybody's.
    pub(super) shortcuts: Vec<Shortcut>,
    pub(super) store_apps: Vec<StoreApp>,
    /// The executables under the registry's App Paths, which the Run box knows by name.
    pub(super) app_paths: Vec<String>,
    pub(super) default_browser: Option<Location>,
}

pub(super) struct Shortcut {
    pub(super) path: PathBuf,
    /// In the user's language, while the file of one that came with Windows has an English name.
    pub(super) shown_name: String,
    pub(super) target: Target,
}

pub(super) struct StoreApp {
    /// Such as `Microsoft.WindowsNotepad_8wekyb3d8bbwe!App`.
    pub(super) id: String,
    pub(super) shown_name: String,
}

impl Menu {
    pub(super) fn programs(&self) -> Vec<Program> {
        let shortcuts = self.shortcuts.iter().filter(|shortcut| shortcut.starts_a_program());
        let mut seen = HashSet::new();
        shortcuts
            .map(|shortcut| shortcut.program(self.default_browser.as_ref()))
            .chain(self.store_apps.iter().map(StoreApp::program))
            .chain(self.app_paths.iter().filter_map(|path| self.unlisted(path)))
            .filter(|program| seen.insert(program.id.clone()))
            .collect()
    }

    /// The program of an executable that no other entry stands for.
    fn unlisted(&self, path: &str) -> Option<Program> {
        let file = Location::new(path);
        let is_listed = file.folder().contains(r"\windowsapps\")
            || self.shortcuts.iter().any(|shortcut| shortcut.command() == Some(&file));
        let (stem, _) = file.stem_and_extension();
        (!is_listed && !is_uninstaller(stem)).then(|| Program {
            id: file.0.clone(),
            name: stem.to_owned(),
            path: path.into(),
            ..Program::default()
        })
    }
}

impl Shortcut {
    fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// With arguments, the executable may be someone else's: an interpreter, a browser.
    fn command(&self) -> Option<&Location> {
        self.target.file.as_ref().filter(|_| self.target.arguments.is_empty())
    }

    /// Those that lead to no file, such as File Explorer, are parts of the shell.
    fn starts_a_program(&self) -> bool {
        let is_program = |(stem, extension)| RUNNABLE.contains(&extension) && !is_uninstaller(stem);
        !self.name().to_lowercase().contains("uninstall")
            && self.target.file.as_ref().map(Location::stem_and_extension).is_none_or(is_program)
    }

    fn program(&self, default_browser: Option<&Location>) -> Program {
        let name = self.name();
        let shown = Some(self.shown_name.clone()).filter(|shown| *shown != name);
        let korean_name = shown.clone().filter(|shown| shown.chars().any(is_hangul));
        let command = self.command().map(|file| file.stem_and_extension().0.to_owned());
        let is_browser = default_browser.is_some() && self.command() == default_browser;
        Program {
            id: self.path.display().to_string(),
            other_names: shown
                .filter(|_| korean_name.is_none())
                .into_iter()
                .chain(command)
                .collect(),
            categories: is_browser.then(|| "WebBrowser".to_owned()).into_iter().collect(),
            path: self.path.clone(),
            translated_names: korean_name.map(|it| (Lang::Ko, it)).into_iter().collect(),
            name,
        }
    }
}

impl StoreApp {
    fn program(&self) -> Program {
        // Its package's name is the only English that a translated app has.
        let package = self.id.split('_').next().unwrap_or_default();
        let product = package.rsplit('.').next().unwrap_or_default();
        let product = product.trim_start_matches("Microsoft").trim_start_matches("Windows");
        Program {
            id: self.id.clone(),
            name: self.shown_name.clone(),
            other_names: vec![product.to_owned()],
            path: format!("{APPS_FOLDER}{}", self.id).into(),
            ..Program::default()
        }
    }
}

fn is_uninstaller(stem: &str) -> bool {
    stem.contains("unins") || stem == "msiexec"
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shortcut(name: &str, shown_name: &str, file: &str, arguments: &str) -> Shortcut {
        let target = Target::command(file, arguments);
        Shortcut { path: format!("{name}.lnk").into(), shown_name: shown_name.into(), target }
    }

    fn names(menu: &Menu) -> Vec<String> {
        menu.programs().into_iter().map(|program| program.name).collect()
    }

    #[test]
    fn a_translated_program_keeps_its_english_name() {
        let id = "Microsoft.WindowsCalculator_8wekyb3d8bbwe!App";
        let menu = Menu {
            shortcuts: vec![shortcut("Paint", "그림판", r"C:\Windows\System32\MSPaint.exe", "")],
            store_apps: vec![StoreApp { id: id.into(), shown_name: "계산기".into() }],
            ..Menu::default()
        };
        let [paint, calculator] = menu.programs().try_into().unwrap();
        assert_eq!((paint.name.as_str(), &*paint.translated_names[&Lang::Ko]), ("Paint", "그림판"));
        assert_eq!(paint.other_names, ["mspaint"]);
        assert_eq!(calculator.name, "계산기");
        assert_eq!(calculator.other_names, ["Calculator"]);
    }

    #[test]
    fn uninstallers_and_manuals_are_no_programs() {
        let shortcuts = [
            ("카카오톡", r"C:\Kakao\KakaoTalk.exe", ""),
            ("카카오톡 제거", r"C:\Kakao\uninstall.exe", ""),
            ("Remove Node.js", r"C:\Windows\System32\msiexec.exe", "/x {1}"),
            ("Uninstall Zoom", r"C:\Zoom\Installer.exe", "/uninstall"),
            ("7-Zip Help", r"C:\7-Zip\7-zip.chm", ""),
        ];
        let shortcuts = shortcuts.map(|(name, file, rest)| shortcut(name, name, file, rest)).into();
        assert_eq!(names(&Menu { shortcuts, ..Menu::default() }), ["카카오톡"]);
    }

    #[test]
    fn app_paths_add_only_what_is_not_listed() {
        let app_paths = [
            r"c:\google\CHROME.EXE",
            r"C:\Program Files\WindowsApps\Microsoft.WindowsNotepad_11\Notepad.exe",
            r"C:\Tools\WinMerge.exe",
            r"C:\Tools\winmerge.exe",
        ];
        let chrome = r"C:\Google\chrome.exe";
        let menu = Menu {
            shortcuts: vec![shortcut("Google Chrome", "Google Chrome", chrome, "")],
            app_paths: app_paths.map(String::from).into(),
            default_browser: Some(Location::new(chrome)),
            ..Menu::default()
        };
        assert_eq!(names(&menu), ["Google Chrome", "winmerge"]);
        assert_eq!(menu.programs()[0].categories, ["WebBrowser"]);
    }
}
