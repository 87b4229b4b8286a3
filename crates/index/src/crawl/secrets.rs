//! What programs keep their secrets in, which is never indexed and never read out. A person's own
//! notes of theirs are indexed, and concealed from everyone else.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use jipsa_locales::Words;
use jipsa_platform::files;
use unicode_normalization::UnicodeNormalization;

use crate::filters::has_extension;
use crate::terms::SEARCH;

/// Folders of credentials, which can't be indexed even on request.
const STORES: [&str; 7] =
    [".aws", ".azure", ".docker", ".gnupg", ".kube", ".password-store", ".ssh"];

/// Entries that mark a browser's profile, a `pass` store or a GnuPG home.
pub(super) const PROFILE_MARKERS: [&str; 4] =
    ["key4.db", "Login Data", ".gpg-id", "private-keys-v1.d"];

const EXTENSIONS: [&str; 19] = [
    "1pif",
    "1pux",
    "agilekeychain",
    "env",
    "jks",
    "kdb",
    "kdbx",
    "keychain",
    "keychain-db",
    "keyring",
    "keystore",
    "opvault",
    "p12",
    "p8",
    "pem",
    "pfx",
    "ppk",
    "psafe3",
    "tfvars",
];

const NAMES: [&str; 15] = [
    "_netrc",
    "application_default_credentials.json",
    "credentials",
    "credentials.csv",
    "credentials.json",
    "credentials.toml",
    "kaggle.json",
    "logins.json",
    "passwords.csv",
    "rootkey.csv",
    "secrets.json",
    "secrets.toml",
    "secrets.yaml",
    "secrets.yml",
    "wallet.dat",
];

const PREFIXES: [&str; 9] = [
    "1passwordexport",
    "bitwarden_export",
    "client_secret.",
    "client_secret_",
    "lastpass_export",
    "id_dsa",
    "id_ecdsa",
    "id_ed25519",
    "id_rsa",
];

/// How clouds name the credentials that they export.
const SUFFIXES: [&str; 3] = ["_accesskeys.csv", "_credentials.csv", "recovery-codes.txt"];
static EXPORTS: Words = SEARCH.list("exported passwords");

pub(super) fn is_store(name: &OsStr) -> bool {
    STORES.iter().any(|store| name.eq_ignore_ascii_case(store))
        || ["agilekeychain", "opvault"].iter().any(|it| has_extension(name.as_ref(), it))
}

pub(super) fn is_profile(folder: &Path) -> bool {
    PROFILE_MARKERS.iter().any(|marker| folder.join(marker).exists())
}

/// Whether `folder` or any folder above it holds credentials.
pub(crate) fn is_in_store(folder: &Path) -> bool {
    folder.iter().any(is_store) || folder.ancestors().any(is_profile)
}

/// Whether a file is a key, a password store or a set of credentials by its name.
pub(crate) fn is_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    // macOS stores Hangul letter by letter.
    let name = without_copy_number(name.nfc().collect());
    NAMES.contains(&name.as_str())
        || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        || SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
        || EXPORTS.has_end_of(&name)
        || EXTENSIONS.iter().any(|extension| has_extension(path, extension))
        || has_extension(path, "key") && !is_keynote(path)
}

/// A browser saves a second `passwords.csv` as `passwords (1).csv`.
fn without_copy_number(name: String) -> String {
    let plain = name.rsplit_once('(').and_then(|(stem, rest)| {
        let (number, extension) = rest.split_once(')')?;
        number.parse::<u16>().ok().map(|_| format!("{}{extension}", stem.trim_end()))
    });
    plain.unwrap_or(name)
}

/// Whether a text is a table of logins as a password manager or a cloud exports it, under any name.
fn is_login_export(text: &str) -> bool {
    let header = text.lines().next().unwrap_or_default();
    let header = header[..header.floor_char_boundary(500)].to_lowercase();
    let has = |names: &[&str]| {
        header.split([',', ';', '\t']).any(|field| names.contains(&field.trim_matches(['"', ' '])))
    };
    has(&["password", "login_password"])
        && has(&["username", "login_username"])
        && has(&["url", "login_uri"])
        || has(&["secret access key"])
}

/// Keynote shares its extension with private keys, but its files are zip archives.
fn is_keynote(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.metadata().is_ok_and(|it| it.is_file() && !files::is_placeholder(&it))
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == *b"PK\x03\x04"
}

/// Cuts private keys and exported logins out of a text, and returns how many bytes they took.
pub(crate) fn remove_keys(text: &mut String) -> usize {
    if is_login_export(text) {
        return std::mem::take(text).len();
    }
    let keys: Vec<_> = jipsa_secrets::private_keys(text).collect();
    keys.into_iter().rev().map(|key| text.drain(key).as_str().len()).sum()
}
