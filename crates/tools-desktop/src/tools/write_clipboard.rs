use jipsa_language::Slots;
use jipsa_messages::{Problem, clip, message, problem, without_object_particle};
use jipsa_toolbox::{
    Call, Calls, Context, Done, Effect, Intent, Miss, Part, Seen, Thing, Tool, View,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::read_clipboard::{Copied, LONGEST_TEXT, ReadClipboard};
use crate::{Host, desktop_problem};

/// So many bytes of the text are repeated in the reply.
const ECHO: usize = 120;
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// Copies a text, for the user to paste. An empty one clears the clipboard.
#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WriteClipboard {
    #[schemars(length(max = LONGEST_TEXT))]
    text: String,
}

impl Tool for WriteClipboard {
    const NAME: &'static str = "write_clipboard";
    const EFFECTS: &[Effect] = &[Effect::Action];
    const OPEN_WORLD: bool = false;
    const INTENTS: &[Intent<Host>] = &[
        ("copy_answer", copy_answer),
        ("copy_words", copy_words),
        ("clear_clipboard", |_, _, _| copying("")),
    ];
    type Host = Host;
    type Output = Copied;

    fn run(self, host: &Host, call: &Call) -> Result<Done<Copied>, Problem> {
        host.clipboard.set_text(&self.text).map_err(desktop_problem)?;
        Ok(told(self.text, call))
    }

    fn concealed(copied: &Copied, call: &Call) -> Option<Done<Copied>> {
        Some(told(copied.without_secrets()?, call))
    }
}

fn told(text: String, call: &Call) -> Done<Copied> {
    let said = match text.as_str() {
        "" => message!("clipboard_cleared"),
        text => message!("clipboard_written", text = clip(text, ECHO)),
    };
    call.done(Copied { text }, &said)
}

fn copying(text: &str) -> Calls {
    Ok(vec![WriteClipboard { text: text.to_owned() }.into()])
}

fn copy_answer(_: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    // What this very sentence will answer is not known yet.
    if !context.planned.is_empty() {
        return Err(Miss::Unsure);
    }
    let written = context.last::<WriteClipboard>().map(|(call, _)| call.text);
    let read = || Some(context.last::<ReadClipboard>()?.1?.text);
    match written.or_else(read).or_else(|| answer(context.seen.last()?)) {
        Some(text) if !text.is_empty() => copying(&text),
        _ => Err(Miss::Unclear(problem!("nothing_to_copy"))),
    }
}

/// What a turn told, as opposed to what it did: a sum without its question, or a page's address.
fn answer(turn: &Seen<'_>) -> Option<String> {
    let told = |part: &&Part| match (&part.view, &part.about) {
        (View::Answer { value, .. }, _) => Some(value.clone()),
        (_, Some(Thing::Address { url })) if !turn.is_answer => Some(url.clone()),
        (View::Prose { .. } | View::List { .. }, _) => Some(part.text.clone()),
        (View::Text, None | Some(Thing::Video { .. })) => Some(part.text.clone()),
        _ => None,
    };
    turn.reply.iter().filter_map(told).reduce(|all, next| all + "\n" + &next)
}

/// "Copy my address" describes a text, and "copy report.pdf" means a file.
fn copy_words(slots: &Slots<'_>, _: &Host, context: &Context<'_>) -> Calls {
    let typed = with_its_marks(context.sentence.as_str(), slots.get("text").ok_or(Miss::Unsure)?);
    if let Some(quoted) = unquoted(typed) {
        return copying(quoted);
    } else if slots.has("literally") {
        return copying(typed);
    }
    let text = without_object_particle(typed);
    let words = context.sentence.part(text);
    if is_for_pasting(text) {
        copying(text.trim_end_matches(['.', '!', '?']))
    } else if !slots.has("clipboard") || words.is("no-topic") {
        Err(Miss::Unsure)
    } else if words.contains("clip-described") || words.contains("clause") {
        Err(Miss::Near(copying(text)?, message!("clipboard_offer", text = text)))
    } else {
        copying(text)
    }
}

/// A slot's words with the quotes and punctuation that touch them, which the grammar skips.
fn with_its_marks<'a>(sentence: &'a str, words: &str) -> &'a str {
    let is_mark = |c| ".!?~…".contains(c) || QUOTES.iter().any(|it| c == it.0 || c == it.1);
    let span = jipsa_secrets::span(sentence, words);
    let start = sentence[..span.start].trim_end_matches(is_mark).len();
    let end = sentence.len() - sentence[span.end..].trim_start_matches(is_mark).len();
    &sentence[start..end]
}

/// What stands between quotes, if no more than a particle or a full stop follows.
fn unquoted(typed: &str) -> Option<&str> {
    let mut quoted = QUOTES.iter().filter_map(|it| typed.strip_prefix(it.0)?.rsplit_once(it.1));
    quoted.find(|(_, rest)| rest.chars().count() <= 1).map(|(inner, _)| inner)
}

/// A long number, a web address or a mail address can only be meant as it stands.
fn is_for_pasting(text: &str) -> bool {
    let is_number = text.chars().all(|c| c.is_ascii_digit() || "+-.,() ".contains(c));
    let is_address = text.contains("://") || text.find('@').is_some_and(|at| at > 0);
    is_number && text.len() > 3 || is_address && text.chars().all(|c| c.is_ascii_graphic())
}
