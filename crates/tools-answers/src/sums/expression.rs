//! A sum in figures and signs. Only these reach fend, whose own language also has functions that call
//! themselves, dice and texts.

use std::fmt;

use jipsa_messages::{Lang, Problem, clip, problem};

use super::Unit;
use super::figure::grouped;

pub(super) const MOST_TOKENS: usize = 200;
const DEEPEST: usize = 12;
const TO: &str = "to";
/// After a percentage, these say that it is paid on top, so that there is a total.
const EXTRAS: [&str; 2] = ["tip", "tax"];
const FUNCTIONS: &str =
    "abs acos asin atan cbrt ceil cos exp floor ln log log10 log2 round sin sqrt tan";
const OTHER_WORDS: [&str; 4] = ["e", "mod", "pi", TO];

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Expression(pub(crate) Vec<Token>);

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Token {
    Number(String),
    /// A unit, a function or a constant.
    Word(String),
    Sign(char),
}

impl Expression {
    /// `None` if the text has anything but numbers, signs and words in Latin letters.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let text = text.trim_end_matches(['=', '?', ' ']).replace("**", "^");
        let (mut rest, mut tokens) = (text.trim(), Vec::new());
        while !rest.is_empty() {
            let (token, after) = Token::read(rest)?;
            tokens.push(token);
            rest = after.trim_start();
        }
        for at in 1..tokens.len() {
            if let [Token::Sign('%'), Token::Number(_) | Token::Sign('(')] = tokens[at - 1..=at] {
                tokens[at - 1] = Token::word("mod");
            }
        }
        // In "5 in to cm" it is a unit.
        let has_to = tokens.iter().any(|token| token.is(TO));
        if let Some(last) = tokens.iter_mut().rev().skip(1).find(|it| it.is("in") || it.is("as")) {
            *last = Token::word(if has_to { "inch" } else { TO });
        }
        (!tokens.is_empty()).then_some(Self(tokens))
    }

    pub(crate) fn check_size(text: &str) -> Result<(), Problem> {
        let depths = text.chars().scan(0_usize, |depth, sign| {
            *depth = (*depth + usize::from(sign == '(')).saturating_sub(usize::from(sign == ')'));
            Some(*depth)
        });
        if text.len() > 5 * MOST_TOKENS || depths.max() > Some(DEEPEST) {
            return Err(Self::too_long());
        }
        Ok(())
    }

    pub(super) fn too_long() -> Problem {
        problem!(TooLarge: "sum_too_long", tokens = MOST_TOKENS, depth = DEEPEST)
    }

    pub(crate) fn unreadable(text: &str) -> Problem {
        problem!(Invalid: "sum_unreadable", text = clip(text, 80))
    }

    /// Whether Jipsa knows all of its words, and not only fend.
    pub(crate) fn is_familiar(&self) -> bool {
        self.units().iter().all(|word| Unit::of(word).is_some())
    }

    /// Its units, each once.
    pub(crate) fn units(&self) -> Vec<&str> {
        let mut units = Vec::new();
        for unit in self.0.iter().filter_map(Token::unit) {
            if !units.contains(&unit) {
                units.push(unit);
            }
        }
        units
    }

    /// What is worked out, and the unit that the result is wanted in.
    pub(crate) fn halves(&self) -> (&[Token], &[Token]) {
        let to = self.0.iter().rposition(|token| token.is(TO));
        to.map_or((&self.0, &[]), |at| (&self.0[..at], &self.0[at + 1..]))
    }

    /// For "84 * 15% tip", what is paid in all.
    pub(crate) fn total(&self) -> Option<Self> {
        let extra = self.0.iter().position(Token::is_extra)?;
        let times = self.0[..extra].iter().rposition(|token| *token == Token::Sign('*'))?;
        let mut total = self.clone();
        total.0.remove(extra);
        total.0[times] = Token::Sign('+');
        Some(total)
    }

    /// Without the brackets that change nothing.
    pub(super) fn tidied(mut self) -> Self {
        let mut opened = Vec::new();
        for at in 0..self.0.len() {
            match self.0[at] {
                Token::Sign('(') => opened.push(at),
                Token::Sign(')') => {
                    let Some(start) = opened.pop() else { break };
                    let (before, inner) = (self.0[..start].last(), &self.0[start + 1..at]);
                    let is_all = before.is_none() && self.0.get(at + 1).is_none_or(|it| it.is(TO));
                    let is_single = match inner {
                        [Token::Number(_)] | [Token::Number(_), Token::Sign('%')] => true,
                        [Token::Number(_), unit] => unit.unit().is_some(),
                        _ => false,
                    };
                    if is_all || is_single && !before.is_some_and(Token::is_function) {
                        self.0.remove(at);
                        self.0.remove(start);
                        return self.tidied();
                    }
                }
                _ => {}
            }
        }
        self
    }

    /// What is worked out, as a person reads it.
    pub(crate) fn caption(&self, lang: Lang) -> String {
        let (mut tokens, mut pieces) = (self.halves().0.iter().peekable(), Vec::new());
        while let Some(token) = tokens.next() {
            let text = match token {
                Token::Number(number) => match tokens.next_if(|next| next.unit().is_some()) {
                    Some(unit) => Unit::after(&grouped(number), &unit.to_string(), lang),
                    None => grouped(number),
                },
                _ if token.is_extra() => continue,
                Token::Word(word) if word == "sqrt" => "√".to_owned(),
                Token::Word(word) => Unit::after("", word, lang),
                Token::Sign('*') => "×".to_owned(),
                Token::Sign('/') => "÷".to_owned(),
                Token::Sign(sign) => sign.to_string(),
            };
            pieces.push((token, text));
        }
        spaced(pieces)
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&spaced(self.0.iter().map(|token| (token, token.to_string()))))
    }
}

/// Joins the tokens' texts, with spaces where a person would put them.
fn spaced<'a>(pieces: impl IntoIterator<Item = (&'a Token, String)>) -> String {
    let (mut all, mut clings, mut is_after_value) = (String::new(), true, false);
    let mut pieces = pieces.into_iter().peekable();
    while let Some((token, text)) = pieces.next() {
        let is_before_bracket = matches!(pieces.peek(), Some((Token::Sign('('), _)));
        if !clings && (!is_after_value || !matches!(token, Token::Sign(')' | '%' | '!' | '^'))) {
            all.push(' ');
        }
        all.push_str(&text);
        clings = matches!(token, Token::Sign('(' | '^'))
            || token.is_function() && is_before_bracket
            || *token == Token::Sign('-') && !is_after_value;
        is_after_value =
            !token.is(TO) && !matches!(token, Token::Sign('(' | '+' | '-' | '*' | '/' | '^'));
    }
    all
}

impl Token {
    pub(crate) fn word(word: &str) -> Self {
        Self::Word(word.to_owned())
    }

    pub(crate) fn is(&self, word: &str) -> bool {
        matches!(self, Self::Word(own) if own == word)
    }

    pub(super) fn is_extra(&self) -> bool {
        EXTRAS.iter().any(|word| self.is(word))
    }

    /// Any word that is nothing else is taken for a unit.
    pub(crate) fn unit(&self) -> Option<&str> {
        let Self::Word(word) = self else { return None };
        (!self.is_function() && !self.is_extra() && !OTHER_WORDS.contains(&word.as_str()))
            .then_some(word)
    }

    fn is_function(&self) -> bool {
        FUNCTIONS.split(' ').any(|name| self.is(name))
    }

    /// The first token of a text, and the rest.
    fn read(text: &str) -> Option<(Self, &str)> {
        let first = text.chars().next()?;
        if first.is_ascii_digit() || first == '.' {
            let (typed, rest) = text.split_at(number_length(text));
            let is_grouped = typed
                .split(',')
                .skip(1)
                .all(|group| group.find(|c: char| !c.is_ascii_digit()).unwrap_or(group.len()) == 3);
            let plain = typed.replace(',', "");
            // fend takes a leading zero for a mistake, and needs one before a point.
            let number = plain.trim_start_matches('0');
            let zero = if number.starts_with(|c: char| c.is_ascii_digit()) { "" } else { "0" };
            return (is_grouped && plain.parse::<f64>().is_ok())
                .then(|| (Self::Number(format!("{zero}{number}")), rest));
        }
        if first.is_ascii_alphabetic() {
            let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            let (word, rest) = text.split_at(end.unwrap_or(text.len()));
            let token = Self::word(word);
            // To fend, d20 is a die.
            let is_safe = !word.contains(|c: char| c.is_ascii_digit())
                || token.is_function()
                || Unit::of(word).is_some();
            return is_safe.then_some((token, rest));
        }
        let sign = match first {
            '×' => '*',
            '÷' => '/',
            '−' => '-',
            '+' | '-' | '*' | '/' | '^' | '(' | ')' | '%' | '!' => first,
            _ => return None,
        };
        Some((Self::Sign(sign), &text[first.len_utf8()..]))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(text) | Self::Word(text) => f.write_str(text),
            Self::Sign(sign) => write!(f, "{sign}"),
        }
    }
}

/// How far the number at the start of `text` goes, with its exponent.
fn number_length(text: &str) -> usize {
    let run = |text: &str, marks: &str| {
        text.find(|c: char| !c.is_ascii_digit() && !marks.contains(c)).unwrap_or(text.len())
    };
    let end = run(text, ",.");
    let exponent = text[end..].strip_prefix(['e', 'E']);
    let digits = exponent.map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
    match digits.map(|digits| (digits.len(), run(digits, ""))) {
        Some((left, count @ 1..)) => text.len() - left + count,
        _ => end,
    }
}
