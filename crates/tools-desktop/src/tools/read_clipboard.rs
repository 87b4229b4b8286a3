use jipsa_messages::{Problem, message, problem};
use jipsa_secrets::{HIDDEN, conceal};
use jipsa_toolbox::{Call, Done, Effect, Intent, Tool};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Host, desktop_problem};

/// In characters.
pub(super) const LONGEST_TEXT: usize = 1_000_000;

/// Gives the text that the user last copied.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReadClipboard {}

#[derive(Deserialize, Serialize, JsonSchema)]
pub(crate) struct Copied {
    /// Empty if the clipboard holds no text.
    pub(super) text: String,
}

impl Tool for ReadClipboard {
    const NAME: &'static str = "read_clipboard";
    const EFFECTS: &[Effect] = &[Effect::PrivateRead];
    const INTENTS: &[Intent<Host>] = &[("read_clipboard", |_, _, _| Ok(vec![Self {}.into()]))];
    type Host = Host;
    type Output = Copied;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Copied>, Problem> {
        let text = host.clipboard.text().map_err(desktop_problem)?;
        if text.chars().nth(LONGEST_TEXT).is_some() {
            return Err(problem!(TooLarge: "clipboard_too_long", limit = LONGEST_TEXT));
        }
        Ok(told(text, call))
    }

    fn concealed(copied: &Copied, call: &Call) -> Option<Done<Copied>> {
        Some(told(copied.without_secrets()?, call))
    }
}

impl Copied {
    /// `None` if it has none.
    pub(super) fn without_secrets(&self) -> Option<String> {
        let text =
            if may_be_a_password(&self.text) { HIDDEN.into() } else { conceal(&self.text, "") };
        (text != self.text).then(|| text.into_owned())
    }
}

fn told(text: String, call: &Call) -> Done<Copied> {
    let said = match text.as_str() {
        "" => message!("clipboard_empty"),
        text => message!("clipboard_holds", text = text),
    };
    call.done(Copied { text }, &said)
}

/// A password is copied without its label, so a lone word needs fewer signs here than in a file.
fn may_be_a_password(text: &str) -> bool {
    let word = text.trim();
    let has = |test: fn(&u8) -> bool| word.as_bytes().iter().any(test);
    let is_place = word.contains("://") || word.starts_with(['/', '~']) || word.contains(":\\");
    let is_mail = word.split_once('@').is_some_and(|(_, host)| host.contains('.'));
    let inner_capitals = word.bytes().skip(1).filter(u8::is_ascii_uppercase).count();
    (6..=128).contains(&word.len())
        && word.bytes().all(|byte| byte.is_ascii_graphic())
        && has(u8::is_ascii_alphabetic)
        && (has(u8::is_ascii_digit) || inner_capitals > 2 && has(u8::is_ascii_lowercase))
        && !is_place
        && !is_mail
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_word_that_could_be_a_password_is_concealed() {
        let concealed = |text: &str| Copied { text: text.into() }.without_secrets();
        for password in ["heron4411", "Tr0ub4dor\n", "xKpWmRtqLs"] {
            assert_eq!(concealed(password).as_deref(), Some(HIDDEN), "{password}");
        }
        let plain = ["serendipity", "YouTube", "010-1234-5678", "kim99@mail.example", "gate B12"];
        for text in plain.into_iter().chain(["https://a.example/1", "/tmp/a1.txt", ""]) {
            assert_eq!(concealed(text), None, "{text}");
        }
        assert_eq!(concealed("Wi-Fi password: heron4411").unwrap(), "Wi-Fi password: ***");
    }
}
