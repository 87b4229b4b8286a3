//! Secrets that give themselves away, wherever they stand.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::shape::Shape;

/// No shape is shorter, so most arguments of a call are spared the compiling of the pattern.
const SHORTEST: usize = 12;

/// Each alternative's one group is the secret, and the rest is what gives it away.
const PATTERN: &str = r#"(?x-u)
    # Keys with their maker's prefix.
    \b( (?: sk[-_] | rk_(?:live|test)_ | gsk_ | gh[pousr]_ | github_pat_ | glpat- | xox[abprse]- | xapp- | hf_
          | npm_ | pypi- | dop_v1_ | shp(?:at|ss|ca)_ | whsec_ | GOCSPX- | ya29\. | SG\. | xai- | ntn_ | lin_api_
          | hvs\. | dckr_pat_ | tskey- | sq0(?:atp|csp)- | jipsa_ | AGE-SECRET-KEY- | [xyz]prv )
        [\w.=-]{8,}[\w=]
      | AIza[\w-]{16,} | (?:AKIA|ASIA)[A-Z0-9]{12,} | eyJ[\w-]{8,}\.[\w.-]{8,}[\w-]
      | \d{8,10}:AA[\w-]{20,} )
    # Credentials in an address or a header.
  | ://[^/:@\s]*: ([^/\s]+) @[\w\[]
  | https?:// ([\w-]{16,}) :?@
  | [?&\#] (?i: (?:\w+[_-])?(?:token|secret|sig|signature|passw(?:or)?d|pwd|auth) | (?:api[_-]?|access[_-]?)?key )
        = ([\w.%+/=~-]{6,})
  | (?: hooks\.slack\.com/\w+ | discord(?:app)?\.com/api/webhooks | webhook\.office\.com/\w+
      | hooks\.zapier\.com/hooks/catch ) / ([\w@/.-]{8,})
  | \b(?: Bearer | bearer | :\ ?Basic | :\ ?Token ) \ + ([\w.+/~-]{6,}=*)
  | \b(?:Set-)?Cookie:\ * ([\w.-]+=[!-~]{4,}(?:;\ ?[\w.-]+=[!-~]+)*)
    # Credentials on a command line.
  | \b(?: mysql\w* | mariadb | sshpass | mongo\w* | docker\ login | 7z | zip | unzip ) \b[\ -~]{0,80}?\ -[pP]\ ?['"]?([!-~&&[^'"-]][!-~&&[^'"]]{3,})
  | \ (?: -u | --user ) [\ =]['"]?[\w.@-]+: ([!-~&&[^'"/]][!-~&&[^'"]]{3,})
  | (?i:identified\ by)\ ' ([\ -~&&[^']]+)
    # A password in a call that signs in, and in an element.
  | \.login\([^,\n]{1,80},\ ?['"] ([\ -~&&[^'"]]{4,})
  | <[Pp]ass(?:word)?\ [\ -=?-~]{1,60}> ([!-;=-~]{4,}) </
    # Lines of a cookie jar and of a pgpass file, and hashes of passwords.
  | \t(?:TRUE|FALSE)\t\d+\t[!-~]+\t ([\ -~]+)
  | :\d{4,5}:[\w*-]+:[A-Za-z][\w.-]*: ([!-~]{4,})
  | (\$(?: 2[abxy] | [156y] | apr1 | argon2id? )\$[!-~]{16,})
    # A BitLocker key, a 1Password secret key, a product key, and a wallet's private key.
  | \b( \d{6}(?:[-\ ]\d{6}){7} | A3(?:-[A-Z0-9]{5,6}){5,6} | [A-Z0-9]{5}(?:-[A-Z0-9]{5}){4}
      | [5KL][1-9A-HJ-NP-Za-km-z]{50,51} )\b
    # The private half of a Korean resident's number, and the password in a Wi-Fi code.
  | \b\d\d[01]\d[0-3]\d- ([1-4]\d{6}) \b
  | WIFI:[\ -~]{0,80}?\bP: ([\ -:<-~]+)
"#;

#[expect(clippy::expect_used, reason = "a constant, which every test compiles")]
static TELLTALES: LazyLock<Regex> = LazyLock::new(|| Regex::new(PATTERN).expect("a valid pattern"));

/// The places of the secrets that need no label: keys with a known prefix, credentials in an
/// address, a header or a command, and private keys.
pub fn telltales(text: &str) -> impl Iterator<Item = Range<usize>> {
    let shaped = (text.len() >= SHORTEST).then(|| TELLTALES.captures_iter(text.as_bytes()));
    let secrets = shaped.into_iter().flatten().filter_map(|found| {
        let secret = found.iter().skip(1).flatten().next()?.range();
        let value = text.get(secret.clone())?;
        // "sk-learn-tutorial" and "Bearer tokens" are words. A password in an address may be one.
        let is_made_up = value.contains(|c: char| c.is_ascii_digit())
            || value.bytes().skip(1).any(|byte| byte.is_ascii_uppercase())
            || value.split(['-', '_']).any(|run| run.len() >= 16)
            || text[..secret.start].ends_with([':', '=', '\t', '\'', '"']);
        (is_made_up && Shape::of(value) != Shape::Blank).then_some(secret)
    });
    secrets.chain(private_keys(text))
}

/// The places of armoured private keys. A mention of the armour, with no key after it, is none.
pub fn private_keys(text: &str) -> impl Iterator<Item = Range<usize>> {
    const BEGIN: &str = "-----BEGIN ";
    /// Shorter than any line of a real key, and longer than any word.
    const KEY_LINE: usize = 24;
    /// Room for the headers of an encrypted or PGP key.
    const HEADERS: usize = 400;

    let mut reached = 0;
    memchr::memmem::find_iter(text.as_bytes(), BEGIN).filter_map(move |start| {
        let head = &text[start + BEGIN.len()..text.floor_char_boundary(start + HEADERS)];
        let (label, body) = head.split_once("-----").filter(|_| start >= reached)?;
        let is_base64 = |c: char| c.is_ascii_alphanumeric() || c == '+' || c == '/';
        let has_key = body.split(|c| !is_base64(c)).any(|run| run.len() >= KEY_LINE);
        if !has_key || !label.contains("PRIVATE KEY") && !label.contains("Static key") {
            return None;
        }
        let after = text[start..].split_once("-----END ").and_then(|it| it.1.split_once("-----"));
        reached = text.len() - after.map_or(0, |(_, after)| after.len());
        Some(start..reached)
    })
}
