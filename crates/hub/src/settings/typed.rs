//! Writing the values that the user typed for an entry's variables into it.

use jipsa_secrets::may_name_a_secret;

use super::secrecy::is_public;
use super::variables::{self, Hidden, Piece};
use super::{Entry, Place, address};
use crate::Variables;

/// How a typed value that may be secret is written.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Bare,
    Hidden,
}

impl Entry {
    /// Writes these values in the place of their variables. Each is used exactly as it was typed,
    /// and is masked as a whole unless it is plainly no secret.
    pub fn fill_in(&mut self, values: &Variables) {
        let filled = |spelling| {
            let mut entry = self.clone();
            for (place, text) in entry.texts_mut() {
                *text = fill(text, place, values, spelling);
            }
            entry
        };
        let texts = |mut entry: Self| Vec::from_iter(entry.texts_mut().map(|(_, it)| it.clone()));
        let (bare, mut hidden) = (filled(Spelling::Bare), filled(Spelling::Hidden));
        // The bare spelling is easier to read and to edit, so it is used where it is masked as well.
        let masks = texts(bare.masked()).into_iter().zip(texts(hidden.masked()));
        for (((place, text), bare), (bare_mask, mask)) in
            hidden.texts_mut().zip(texts(bare)).zip(masks)
        {
            if bare_mask == mask || matches!(place, Place::Command | Place::Cwd) {
                *text = bare;
            }
        }
        *self = hidden;
    }
}

fn fill(text: &str, place: Place<'_>, values: &Variables, spelling: Spelling) -> String {
    let mut filled = String::new();
    let mut rest = text;
    for piece in variables::pieces(text, values) {
        let mention = match piece {
            Piece::Variable(mention) => mention,
            Piece::Literal(text) | Piece::Hidden(Hidden { written: text }) => {
                rest = &rest[text.len()..];
                filled += text;
                continue;
            }
        };
        rest = &rest[mention.written.len()..];
        let Some(value) = values.get(mention.name).filter(|value| !value.is_empty()) else {
            filled += &mention.default.map_or(mention.written.to_owned(), |default| {
                let head = &mention.written[..mention.written.len() - default.len() - 1];
                format!("{head}{}}}", fill(default, place, values, spelling))
            });
            continue;
        };
        let is_secret = may_name_a_secret(mention.name);
        let mut before = variables::expand_known(&filled, values);
        // A variable that is set may hold the start of the address.
        if place == Place::Url && !before.is_empty() && !before.contains("://") {
            before.insert_str(0, "https://");
        }
        let escaped = address::escaped(value, &before, rest, is_secret);
        let could_expand =
            escaped.is_none() && (value.contains(['%', '}']) || value.contains("${"));
        let must_hide =
            spelling == Spelling::Hidden && (is_secret || !is_public(mention.name, value));
        let value = escaped.as_ref().unwrap_or(value);
        filled += &if could_expand || must_hide { Hidden::spell(value) } else { value.clone() };
    }
    filled
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::Written;
    use crate::exchange::{Shape, Values, export, is_same_server};

    fn filled(argument: &str, name: &str, value: &str) -> Entry {
        let mut entry = Entry::parse("s", &json!({"command": "db", "args": [argument]})).unwrap();
        entry.fill_in(&[(name.into(), value.into())].into());
        entry
    }

    #[test]
    fn a_typed_value_is_used_as_typed_and_wholly_masked() {
        for (argument, typed, used, shown) in [
            ("-p${V}", "Blue%sky%77", "-pBlue%sky%77", "-p***"),
            ("${V}", "a${HOME}b}", "a${HOME}b}", "***"),
            ("${V}", "${input:key}", "${input:key}", "***"),
            ("--door=${V}", "열려라 참깨", "--door=열려라 참깨", "--door=***"),
            ("Pwd=${V};Port=1", "ab;cd'ef", "Pwd=ab;cd'ef;Port=1", "Pwd=***;Port=1"),
            ("pg://kim:${V}@db/a", "p@s/w#d", "pg://kim:p%40s%2Fw%23d@db/a", "pg://kim:***@db/a"),
            ("http://h/?q=${V}", "a&b c%", "http://h/?q=a%26b%20c%25", "http://h/?q=***"),
            ("http://${V}/a", "127.0.0.1:81", "http://127.0.0.1:81/a", "http://127.0.0.1:81/a"),
            ("sqlite:///${V}", "/my db", "sqlite:////my db", "sqlite:////my db"),
            ("${NONE:-${V}}", "open%se%same", "open%se%same", "${NONE:-***}"),
        ] {
            let entry = filled(argument, "V", typed);
            let Ok(expanded) = entry.expanded("s", &Variables::new()) else { panic!("{typed}") };
            assert_eq!(expanded.args, [used]);
            assert_eq!(entry.masked().args, [shown]);
        }
    }

    #[test]
    fn an_export_has_the_value_itself_or_nothing_of_it() {
        let entry = filled("--door=${PW}", "PW", "50%off");
        let exported = |values| {
            let written = Written { name: "s".into(), json: json!(entry) };
            let document = export(vec![written], Shape::Common, values).document;
            Entry::parse("s", &document["mcpServers"]["s"]).unwrap()
        };
        assert_eq!(exported(Values::All).args, ["--door=50%off"]);
        assert_eq!(exported(Values::Plain).args, ["--door=${S_SECRET}"]);
        assert!(
            [Values::All, Values::Plain].iter().all(|it| is_same_server(&entry, &exported(*it)))
        );
    }
}
