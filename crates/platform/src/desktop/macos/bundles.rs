//! Application bundles, and their translated names.

use std::collections::HashSet;
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use jipsa_locales::{Lang, Words};
use plist::{Dictionary, Value};

use crate::desktop::Program;
use crate::desktop::SYSTEMS;

static BUNDLE_FOLDERS: Words = SYSTEMS.list("bundle folders");

/// Deep enough for `/Applications/Maker/Suite/Program.app`.
const DEPTH: usize = 3;

/// The programs at or below these places. Of two copies, the first found counts.
pub(super) fn installed(places: &[PathBuf]) -> Vec<Program> {
    let mut seen = HashSet::new();
    let bundles = places.iter().flat_map(|place| bundles(place, DEPTH));
    bundles.filter_map(program).filter(|program| seen.insert(program.id.clone())).collect()
}

fn bundles(place: &Path, depth: usize) -> Vec<PathBuf> {
    if place.extension().is_some_and(|extension| extension == "app") {
        return vec![place.to_owned()];
    }
    let Some(depth) = depth.checked_sub(1) else { return Vec::new() };
    let entries = place.read_dir().into_iter().flatten().flatten();
    entries.flat_map(|entry| bundles(&entry.path(), depth)).collect()
}

fn program(path: PathBuf) -> Option<Program> {
    // The second is the layout of an iPad's app.
    let (info, resources) =
        [("Contents", "Contents/Resources"), ("WrappedBundle", "WrappedBundle")]
            .into_iter()
            .find_map(|(top, resources)| {
                Some((dictionary(&path.join(top).join("Info.plist"))?, path.join(resources)))
            })?;
    let name = path.file_stem()?.to_str()?.to_owned();
    let translated = |lang| {
        let own = names(&translation(&resources, lang)?).next()?;
        (own != name).then_some((lang, own))
    };
    Some(Program {
        id: info.get("CFBundleIdentifier")?.as_string()?.to_owned(),
        other_names: names(&info).filter(|other| *other != name).collect(),
        categories: is_browser(&info).then(|| "WebBrowser".to_owned()).into_iter().collect(),
        translated_names: Lang::ALL
            .into_iter()
            .filter(|it| *it != Lang::En)
            .filter_map(translated)
            .collect(),
        name,
        path,
    })
}

fn names(info: &Dictionary) -> impl Iterator<Item = String> {
    let keys = ["CFBundleDisplayName", "CFBundleName"].into_iter();
    keys.filter_map(|key| info.get(key)?.as_string()).map(String::from)
}

fn is_browser(info: &Dictionary) -> bool {
    fn list<'a>(of: Option<&'a Dictionary>, key: &str) -> &'a [Value] {
        of.and_then(|of| of.get(key)?.as_array()).map_or(&[], Vec::as_slice)
    }
    let kinds = list(Some(info), "CFBundleURLTypes").iter();
    let schemes = kinds.flat_map(|kind| list(kind.as_dictionary(), "CFBundleURLSchemes"));
    // Players and download managers take web addresses too, but no local pages.
    schemes.filter(|scheme| matches!(scheme.as_string(), Some("https" | "file"))).count() > 1
}

/// Apple's own programs keep all languages in one table, and the others have a file for each.
fn translation(resources: &Path, lang: Lang) -> Option<Dictionary> {
    let in_table = dictionary(&resources.join("InfoPlist.loctable"))
        .and_then(|mut table| table.remove(lang.code())?.into_dictionary());
    let in_folder = |folder| strings(&resources.join(folder).join("InfoPlist.strings"));
    in_table.or_else(|| BUNDLE_FOLDERS.of(lang).find_map(in_folder))
}

fn dictionary(path: &Path) -> Option<Dictionary> {
    Value::from_file(path).ok()?.into_dictionary()
}

/// A property list, or else lines of `"key" = "value";` in UTF-8 or UTF-16.
fn strings(path: &Path) -> Option<Dictionary> {
    dictionary(path).or_else(|| {
        let bytes = fs::read(path).ok()?;
        // In braces those lines are a property list of the oldest kind, which knows only ASCII.
        let escape = |unit: u16| match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => char::from(byte).to_string(),
            _ => format!(r"\U{unit:04x}"),
        };
        let lines: String =
            encoding_rs::UTF_8.decode(&bytes).0.encode_utf16().map(escape).collect();
        Value::from_reader_ascii(Cursor::new(format!("{{{lines}\n}}"))).ok()?.into_dictionary()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table<const N: usize>(pairs: [(&str, Value); N]) -> Value {
        Dictionary::from_iter(pairs).into()
    }

    /// Returns the bundle's folder of resources.
    fn install(folder: &Path, bundle: &str, id: &str) -> PathBuf {
        let resources = folder.join(bundle).join("Contents/Resources");
        fs::create_dir_all(resources.join("ko.lproj")).unwrap();
        let info = table([("CFBundleIdentifier", id.into())]);
        info.to_file_xml(resources.with_file_name("Info.plist")).unwrap();
        resources
    }

    fn listed(folder: &Path) -> Vec<String> {
        let label = |it: Program| {
            format!("{} {}", it.name, it.translated_names.into_values().collect::<String>())
        };
        let mut labels: Vec<_> = installed(&[folder.to_owned()]).into_iter().map(label).collect();
        labels.sort();
        labels
    }

    #[test]
    fn korean_names_are_read_from_every_kind_of_file() {
        let folder = tempfile::tempdir().unwrap();
        let resources = |name: &str| install(folder.path(), &format!("{name}.app"), name);
        let strings = |name: &str| resources(name).join("ko.lproj/InfoPlist.strings");
        let named = |name: &str| table([("CFBundleDisplayName", name.into())]);

        let languages = table([("de", named("Rechner")), ("ko", named("계산기"))]);
        languages.to_file_binary(resources("Calculator").join("InfoPlist.loctable")).unwrap();
        named("한글").to_file_binary(strings("Hwp")).unwrap();
        let text = "\u{feff}/* 이름 */\n\"CFBundleName\" = \"카카오톡\";";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write(strings("KakaoTalk"), utf16).unwrap();
        fs::write(strings("Melon"), "CFBundleDisplayName = \"멜론\"; // 끝").unwrap();
        fs::write(strings("Torn"), "\"CFBundleName\" = \"찢").unwrap();

        let expected =
            ["Calculator 계산기", "Hwp 한글", "KakaoTalk 카카오톡", "Melon 멜론", "Torn "];
        assert_eq!(listed(folder.path()), expected);
    }

    #[test]
    fn a_makers_folder_is_entered_and_a_bundle_is_not() {
        let folder = tempfile::tempdir().unwrap();
        install(folder.path(), "Utilities/Terminal.app", "com.apple.Terminal");
        install(folder.path(), "Code.app", "com.microsoft.VSCode");
        install(folder.path(), "Code.app/Helper.app", "com.microsoft.VSCode.helper");
        fs::create_dir(folder.path().join("Empty.app")).unwrap();
        assert_eq!(listed(folder.path()), ["Code ", "Terminal "]);
    }
}
