//! Environment variables in settings, in the spellings that other clients use.

use crate::Variables;

/// Expands `%NAME%`, `${NAME}`, `${env:NAME}` and `${NAME:-default}`, once.
/// The error is the name of a variable that is not set.
pub(crate) fn expand<'a>(text: &'a str, variables: &Variables) -> Result<String, &'a str> {
    let mut expanded = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(['$', '%']) {
        let (before, from) = rest.split_at(start);
        expanded.push_str(before);
        let Some((Mention { name, default }, after)) = mention(from, variables) else {
            expanded.push_str(&from[..1]);
            rest = &from[1..];
            continue;
        };
        let value = lookup(name, variables).filter(|value| !value.is_empty() || default.is_none());
        expanded.push_str(value.or(default).ok_or(name)?);
        rest = after;
    }
    Ok(expanded + rest)
}

struct Mention<'a> {
    name: &'a str,
    default: Option<&'a str>,
}

/// The variable that `text` starts with, and what follows it.
fn mention<'a>(text: &'a str, variables: &Variables) -> Option<(Mention<'a>, &'a str)> {
    if let Some((inside, after)) = text.strip_prefix("${").and_then(|text| text.split_once('}')) {
        let inside = inside.strip_prefix("env:").unwrap_or(inside);
        let (name, default) = inside.split_once(":-").map_or((inside, None), |(n, d)| (n, Some(d)));
        return is_name(name).then_some((Mention { name, default }, after));
    }
    let (name, after) = text.strip_prefix('%')?.split_once('%')?;
    // `%ED%95%9C` is an escaped letter, and `%Y%m` a date format, unless such a variable is set.
    let is_escape = name.len() < 3 || is_hex_pair(name) && is_hex_pair(after);
    let is_variable = is_name(name) && (!is_escape || lookup(name, variables).is_some());
    is_variable.then_some((Mention { name, default: None }, after))
}

fn lookup<'v>(name: &str, variables: &'v Variables) -> Option<&'v str> {
    let same = |own: &str| own == name || cfg!(windows) && own.eq_ignore_ascii_case(name);
    variables.iter().find(|(own, _)| same(own)).map(|(_, value)| value.as_str())
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_()".contains(c))
}

fn is_hex_pair(text: &str) -> bool {
    text.as_bytes().get(..2).is_some_and(|pair| pair.iter().all(u8::is_ascii_hexdigit))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(text: &str) -> Result<String, &str> {
        let variables = [("KEY", "k"), ("EMPTY", ""), ("NESTED", "${KEY}")];
        expand(text, &variables.map(|(name, value)| (name.into(), value.into())).into())
    }

    #[test]
    fn every_spelling_expands() {
        let text = "%KEY% ${KEY} ${env:KEY} ${KEY:-x} ${NONE:-x} ${EMPTY:-y} ${NESTED}";
        assert_eq!(expanded(text).unwrap(), "k k k k x y ${KEY}");
    }

    #[test]
    fn an_unset_variable_is_named() {
        assert_eq!(expanded("Bearer %TOKEN%"), Err("TOKEN"));
        assert_eq!(expanded("%DB_PASSWORD%"), Err("DB_PASSWORD"));
        assert_eq!(expanded("a${env:TOKEN}"), Err("TOKEN"));
    }

    #[test]
    fn other_signs_stay() {
        for text in ["/%ED%95%9C%EA%B8%80?q=%20a%20", "caf%C3%A9s%20x", "100% $5 $KEY", "%Y%m%d"] {
            assert_eq!(expanded(text).unwrap(), text);
        }
    }
}
