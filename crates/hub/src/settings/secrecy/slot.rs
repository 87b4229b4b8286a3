//! What the flag, header or variable that a value is given to says of it.

use jipsa_secrets::may_name_a_secret;

use super::plain::{is_descriptive, is_path, is_plain};

/// The flags with which a bridge such as `mcp-remote` takes a header.
const HEADER_FLAGS: [&str; 3] = ["--header", "--headers", "-H"];
/// One letter says little, but programs often take a key or a password after these.
const KEY_FLAGS: [&str; 5] = ["-k", "-t", "-a", "-s", "-w"];
const USER_FLAGS: [&str; 4] = ["-u", "-U", "--user", "--username"];

pub(super) struct Slot<'a> {
    /// The length of a label within the text itself, as in `-H "Name: value"`.
    pub(super) head: usize,
    pub(super) label: &'a str,
    pub(super) is_secret: bool,
    /// It is a public name: of the program, of an OAuth client, or of a variable to pass on.
    pub(super) is_name: bool,
}

impl<'a> Slot<'a> {
    pub(super) const UNLABELLED: Self =
        Self { head: 0, label: "secret", is_secret: false, is_name: false };

    pub(super) fn secret(label: &'a str) -> Self {
        Self { label, is_secret: true, ..Self::UNLABELLED }
    }

    /// The value of a variable or a flag.
    pub(super) fn named(label: &'a str, value: &str) -> Self {
        let is_webhook = label.to_lowercase().contains("hook") && value.contains("://");
        Self { label, is_secret: is_webhook || may_name_a_secret(label), ..Self::UNLABELLED }
    }

    /// Nearly every header in a server's settings is there to carry a credential.
    pub(super) fn of_header(name: &'a str) -> Self {
        let plain =
            ["accept", "content-type", "user-agent", "version", "region", "toolsets", "readonly"];
        let is_plain = plain.iter().any(|plain| name.to_lowercase().ends_with(plain));
        Self { label: name, is_secret: !is_plain, ..Self::UNLABELLED }
    }

    /// `launch` is how many of the arguments are a launcher's own.
    pub(super) fn of_argument(args: &'a [String], at: usize, launch: usize) -> Self {
        let text = args[at].as_str();
        let flag = at.checked_sub(1).map(|before| args[before].as_str());
        let flag =
            flag.filter(|it| it.starts_with('-') && !it.contains('=') && !text.starts_with('-'));
        if let Some((name, head)) = header_in(flag.unwrap_or_default(), text) {
            return Self { head, ..Self::of_header(name) };
        }
        // To `npx` a `-p` is a package, and to `node` it is code, which must be seen.
        if at >= launch
            && let Some(slot) = Self::of_short_flag(flag.unwrap_or_default(), text, &args[launch..])
        {
            return slot;
        }
        let is_assignment = text.contains('=') && at + 1 != launch;
        let slot = flag.map_or(Self::UNLABELLED, |flag| Self::named(flag, text));
        Self { is_name: at < launch && !is_assignment && !text.contains([' ', '?']), ..slot }
    }

    /// `-p PASSWORD`, `-pPASSWORD`, `-u USER:PASSWORD` and the like, among a program's `args`.
    fn of_short_flag(flag: &'a str, text: &str, args: &[String]) -> Option<Self> {
        let has_user = args.iter().any(|it| USER_FLAGS.contains(&it.as_str()));
        let is_port = |it: &str| !has_user && it.split(':').all(|it| it.parse::<u16>().is_ok());
        let is_password = |it: &&str| !it.is_empty() && !is_port(it) && !is_path(it);
        let password = match flag {
            "-p" | "-P" => Some(text).filter(is_password),
            _ if KEY_FLAGS.contains(&flag) => {
                return (!is_plain(flag, text)).then(|| Self::secret(flag));
            }
            _ if USER_FLAGS.contains(&flag) && !text.contains("://") => {
                Some(text.split_once(':')?.1)
            }
            _ if is_word_flag(text) => None,
            _ => text.strip_prefix("-p").map(|it| it.trim_start_matches('=')).filter(is_password),
        };
        Some(Self { head: text.len() - password?.len(), ..Self::secret("password") })
    }
}

/// Go's programs spell `-port` and `-password` with one dash.
fn is_word_flag(text: &str) -> bool {
    let name = text.split('=').next().unwrap_or_default();
    is_descriptive(name)
        || may_name_a_secret(name) && name.bytes().all(|it| it == b'-' || it.is_ascii_lowercase())
}

/// The name of the header that an argument gives, and where its value starts.
fn header_in<'a>(flag: &str, argument: &'a str) -> Option<(&'a str, usize)> {
    let attached = argument.split_once('=').filter(|(flag, _)| HEADER_FLAGS.contains(flag));
    let header = attached.map(|(_, it)| it).or(HEADER_FLAGS.contains(&flag).then_some(argument))?;
    let (name, value) = header.split_once([':', '='])?;
    let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    is_name.then_some((name, argument.len() - value.trim_start().len()))
}
