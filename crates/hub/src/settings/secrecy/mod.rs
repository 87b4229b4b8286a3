//! Finding the secrets that are written into an entry. Their names and shapes are `jipsa_secrets`'.

mod plain;
mod slot;
mod tokens;
mod within;

use jipsa_secrets::may_name_a_secret;

use self::plain::is_plain;
pub(super) use self::plain::is_public;
use self::slot::Slot;
use self::within::{conceal_parts, split_scheme};
use super::destination::launch_length;
use super::variables::{self, Mention, Piece};
use super::{Entry, Place};
use crate::Variables;

type Replace<'a> = &'a mut dyn FnMut(&str, &str) -> String;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// The user has to see what would run, so only what looks like a secret is hidden.
    Showing,
    /// It leaves the computer, so only what is plainly no secret is kept.
    Sharing,
}

/// Puts `replace(label, secret)` in the place of each secret. Variables stay, being no secrets, but
/// a default may be one. For sharing it is dropped, and the names of those variables are given.
pub(crate) fn conceal(
    entry: &mut Entry,
    purpose: Purpose,
    mut replace: impl FnMut(&str, &str) -> String,
) -> Vec<String> {
    let (launch, args) = (launch_length(entry), entry.args.clone());
    let (mut index, mut bared) = (0, Vec::new());
    for (place, text) in entry.texts_mut() {
        let slot = match place {
            Place::Command | Place::Cwd => continue,
            Place::Argument => {
                index += 1;
                Slot::of_argument(&args, index - 1, launch)
            }
            Place::Header(name) => Slot::of_header(name),
            Place::Env(name) => Slot::named(name, text),
            Place::ClientSecret => Slot::secret("client_secret"),
            Place::OAuth => Slot { is_name: true, ..Slot::UNLABELLED },
            Place::Url => Slot::UNLABELLED,
        };
        let (head, value) = text.split_at(slot.head);
        let is_strict = purpose == Purpose::Sharing && !slot.is_name;
        // A webhook's address is itself the key, and an address in a variable often is one.
        let is_wary = is_strict || matches!(place, Place::Env(_)) || value.contains("hook");
        let mut conceal = |replace: Replace<'_>| {
            conceal_value(&slot, value, purpose, is_wary, &mut bared, replace)
        };
        let mut leaves_doubt =
            || !is_plain_around_variables(&slot, place, &conceal(&mut |_, _| "${X}".to_owned()));
        let value = match is_strict && leaves_doubt() {
            true => replace(slot.label, value),
            false => conceal(&mut replace),
        };
        *text = format!("{head}{value}");
    }
    bared
}

fn is_plain_around_variables(slot: &Slot<'_>, place: Place<'_>, text: &str) -> bool {
    // What stands for a variable must be plain itself: in an address a letter, elsewhere a folder.
    let filler = match text.contains("://") {
        true => "x",
        false if place == Place::Url => "x://x",
        false => "/",
    };
    let filled = variables::rewrite(text, &Variables::new(), |_| filler.to_owned());
    is_plain(slot.label, split_scheme(&filled).1)
}

fn conceal_value(
    slot: &Slot<'_>,
    value: &str,
    purpose: Purpose,
    is_wary: bool,
    bared: &mut Vec<String>,
    replace: Replace<'_>,
) -> String {
    let pieces = variables::pieces(value, &Variables::new());
    let is_whole = slot.is_secret && pieces.len() == 1;
    let write = |piece| match piece {
        Piece::Literal(text) if is_whole => conceal_whole(slot.label, text, replace),
        Piece::Literal(text) => conceal_parts(slot.label, text, is_wary, replace),
        Piece::Hidden(hidden) => replace(slot.label, hidden.written),
        Piece::Variable(mention) => {
            let secret = mention.default.filter(|_| !is_harmless(mention, slot.is_secret, purpose));
            match (purpose, secret) {
                (Purpose::Showing, None) => mention.written.to_owned(),
                (Purpose::Showing, Some(secret)) => {
                    let head = &mention.written[..mention.written.len() - secret.len() - 1];
                    format!("{head}{}}}", replace(mention.name, secret))
                }
                (Purpose::Sharing, None) => mention.to_string(),
                (Purpose::Sharing, Some(_)) => {
                    bared.push(mention.name.to_owned());
                    Mention { default: None, ..mention }.to_string()
                }
            }
        }
    };
    pieces.into_iter().map(write).collect()
}

/// Whether a variable's default, if it has one, is no secret.
fn is_harmless(mention: Mention<'_>, is_secret: bool, purpose: Purpose) -> bool {
    let is_secret = is_secret || may_name_a_secret(mention.name);
    let pieces = variables::pieces(mention.default.unwrap_or_default(), &Variables::new());
    pieces.into_iter().all(|piece| match piece {
        Piece::Literal(text) if is_secret => text.is_empty(),
        Piece::Literal(text) => {
            conceal_parts("", text, false, &mut |_, _| String::new()) == text
                && (purpose == Purpose::Showing || is_plain(mention.name, text))
        }
        Piece::Variable(inner) => is_harmless(inner, is_secret, purpose),
        Piece::Hidden(_) => false,
    })
}

fn conceal_whole(label: &str, text: &str, replace: Replace<'_>) -> String {
    match split_scheme(text) {
        (_, "" | "true" | "false") => text.to_owned(),
        (scheme, secret) => format!("{scheme}{}", replace(label, secret)),
    }
}
