//! From the words of a sum to its expression.
//!
//! The patterns in `sums.rules` write the expression themselves, as a row of `[sum=…]` tags. A tag is
//! a token, or one of the steps in [`Writer::take`].

use std::sync::LazyLock;

use jipsa_language::{Fraction, Grammar, Number, Section, Slots, Text};
use jipsa_locales::files;

use super::Token::Sign;
use super::{Expression, Figure, Token, Unit, solve};

/// For a tool's argument, which a model or another agent may have put in words.
static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let files = [files!("units.rules"), files!("sums.rules")].concat();
    Grammar::new([Section { files, intents: vec!["calculate"] }])
});

/// What a sum's words may refer to.
#[derive(Clone, Copy)]
pub(crate) struct Background<'a> {
    pub(crate) sentence: &'a Text<'a>,
    /// The user's own currency, unless the words name one with a `[home=…]` tag.
    pub(crate) currency: &'a str,
    /// The sum just before, with its result.
    pub(crate) last: Option<(&'a Expression, Option<&'a Figure>)>,
}

/// The expression of a text that is nothing but a sum.
pub(crate) fn read(text: &str, currency: &str) -> Option<Expression> {
    let sentence = &GRAMMAR.read(text).ok()?;
    let background = Background { sentence, currency, last: None };
    sentence.parses("sum").iter().find_map(|slots| expression(slots, background))
}

/// `None` if the words refer to nothing, or their units don't fit together. Another reading may then
/// take "pounds" for money, or "ounces" for fluid ones.
pub(crate) fn expression(slots: &Slots<'_>, background: Background<'_>) -> Option<Expression> {
    let sentence = background.sentence.as_str();
    // The patterns skip punctuation, and so this factorial.
    if sentence.contains(")!") || splits_a_number(slots, background.sentence) {
        return None;
    }
    let currency = slots.get("home").unwrap_or(background.currency);
    let background = Background { currency, ..background };
    let mut numbers = slots.all("number").zip(slots.spans::<Number>());
    let mut fractions = slots.spans::<Fraction>();
    let mut writer = Writer { tokens: Vec::new(), at: 0, background };
    let mut tags = slots.all("sum").peekable();
    while let Some(tag) = tags.next() {
        match tag {
            // What is shared after a tip is all that is paid.
            "result" if tags.peek() == Some(&"over") => {
                writer.take("total").or_else(|| writer.take(tag))
            }
            "number" => {
                let (typed, Number(value)) = numbers.next()?;
                writer.write(
                    in_digits(typed, sentence).or_else(|| Expression::read(&value.to_string()))?.0,
                )
            }
            "fraction" => writer.write(Expression::read(&as_ratio(fractions.next()?.0)?)?.0),
            _ => writer.take(tag),
        }?;
    }
    Some(Expression(writer.tokens).tidied()).filter(fits_together)
}

struct Writer<'a> {
    tokens: Vec<Token>,
    /// Where the next token goes.
    at: usize,
    background: Background<'a>,
}

impl Writer<'_> {
    fn take(&mut self, tag: &str) -> Option<()> {
        let last = self.background.last;
        let halves = last.map(|(sum, _)| sum.halves());
        let text = match tag {
            // What is said later may belong earlier: "subtract 3 from 10".
            "front" | "end" => {
                self.at = if tag == "front" { 0 } else { self.tokens.len() };
                return Some(());
            }
            // A word that makes no difference: "a cup of flour in tablespoons".
            "drop" => {
                self.at = self.at.checked_sub(1)?;
                self.tokens.remove(self.at);
                return Some(());
            }
            // Brackets around all so far: "add 2 and 3, then multiply by 4".
            "group" => {
                self.tokens.insert(0, Sign('('));
                self.at = self.tokens.len();
                ")"
            }
            "count" => {
                &self.tokens.iter().filter(|it| matches!(it, Token::Number(_))).count().to_string()
            }
            "counterpart" => self.counterpart()?,
            "height" => &height(self.background.sentence.as_str())?,
            // The parts of the sum before.
            "result" => &match last? {
                (sum, Some(figure)) if !figure.is_rounded() || !sum.halves().1.is_empty() => {
                    format!("({} {})", figure.value, figure.unit)
                }
                (sum, _) => {
                    let source = sum.halves().0.iter().filter(|token| !token.is_extra());
                    format!("({})", Expression(source.cloned().collect()))
                }
            },
            // That sum again, with what is written so far in place of its like: "what about 20%?"
            "instead" => {
                let (mut tokens, new) = (last?.0.0.clone(), std::mem::take(&mut self.tokens));
                let is_alike = |pair: (&Token, &Token)| {
                    pair.0 == pair.1 || matches!(pair, (Token::Number(_), Token::Number(_)))
                };
                let mut places = tokens.windows(new.len().max(1));
                let at = places.rposition(|old| old.iter().zip(&new).all(is_alike))?;
                tokens.splice(at..at + new.len(), new);
                self.at = 0;
                return self.write(tokens);
            }
            "total" => &format!("({})", last?.0.total()?),
            "source" => return self.write(halves?.0.to_vec()),
            "target" => return self.write(halves.filter(|(_, to)| !to.is_empty())?.1.to_vec()),
            "amount" => &halves?.0.iter().find(|it| matches!(it, Token::Number(_)))?.to_string(),
            "unit" => halves?.0.iter().find_map(Token::unit)?,
            "plus" => "+",
            "minus" => "-",
            "times" => "*",
            "over" => "/",
            "power" => "^",
            "percent" => "%",
            "factorial" => "!",
            "open" => "(",
            "close" => ")",
            token => token,
        };
        self.write(Expression::read(text)?.0)
    }

    fn write(&mut self, tokens: Vec<Token>) -> Option<()> {
        let at = self.at;
        self.at += tokens.len();
        self.tokens.splice(at..at, tokens);
        Some(())
    }

    /// What the first unit is usually turned into. Foreign money becomes the user's own.
    fn counterpart(&self) -> Option<&'static str> {
        let unit = self.tokens.iter().find_map(Token::unit)?;
        if !Unit::is_currency(unit) {
            return Unit::of(unit)?.counterpart;
        }
        let own = Unit::all().map(|(key, _)| key).find(|key| *key == self.background.currency)?;
        [own, "USD", "EUR"].into_iter().find(|other| *other != unit)
    }
}

fn fits_together(sum: &Expression) -> bool {
    let (units, (source, target)) = (sum.units(), sum.halves());
    let has_unit = |tokens: &[Token]| tokens.iter().any(|token| token.unit().is_some());
    if units.len() < 2 || !has_unit(source) {
        return !has_unit(target);
    }
    // Its numbers have no say in this, and could take long.
    let small = |token: &Token| match token {
        Token::Number(_) => Token::Number("2".to_owned()),
        Sign('^' | '!') => Sign('*'),
        Sign('-') => Sign('+'),
        other => other.clone(),
    };
    let rates =
        Vec::from_iter(units.iter().filter(|it| Unit::is_currency(it)).map(|it| (*it, 1.0)));
    solve(&Expression(sum.0.iter().map(small).collect()), &rates, &|| false).is_ok()
}

/// A number that was typed in digits, which a float might round. It gets back the marks that the
/// patterns skip: the point of ".5", and the factorial of "5!".
fn in_digits(typed: &str, sentence: &str) -> Option<Expression> {
    let start = offset(typed, sentence)?;
    let (before, after) = (sentence.get(..start)?, sentence.get(start + typed.len()..)?);
    let is_word_end = |c: char| c.is_alphanumeric() || c == '.';
    let has_point = before.strip_suffix('.').is_some_and(|it| !it.ends_with(is_word_end));
    let is_exclaimed =
        sentence.contains(char::is_alphabetic) && after.trim_matches(['!', '?']).is_empty();
    let point = if has_point { "." } else { "" };
    let factorial = if after.starts_with('!') && !is_exclaimed { "!" } else { "" };
    let number = Expression::read(&format!("{point}{typed}{factorial}"))?;
    matches!(number.0[..], [Token::Number(_)] | [Token::Number(_), Sign('!')]).then_some(number)
}

/// Whether two of a reading's numbers are one: "1억 2천 빼면" takes nothing from 1억.
fn splits_a_number(slots: &Slots<'_>, sentence: &Text<'_>) -> bool {
    let all = sentence.as_str();
    slots.all("number").zip(slots.all("number").skip(1)).any(|(first, second)| {
        let ends = offset(first, all).zip(offset(second, all));
        let both = ends.and_then(|(start, next)| all.get(start..next + second.len()));
        let is_adjacent = |both: &&str| both[first.len()..].trim_start() == second;
        both.filter(is_adjacent).is_some_and(|both| sentence.part(both).is("number"))
    })
}

/// Where a slot's words start in their sentence.
fn offset(words: &str, sentence: &str) -> Option<usize> {
    words.as_ptr().addr().checked_sub(sentence.as_ptr().addr())
}

/// 5'11, whose apostrophe the patterns skip.
fn height(sentence: &str) -> Option<String> {
    sentence.split_whitespace().find_map(|word| {
        let (feet, inches) =
            word.trim_end_matches(['"', '”', '\'', '’']).split_once(['\'', '’'])?;
        let inches = inches.trim_end_matches(|c: char| !c.is_ascii_digit());
        Some(format!("({} ft + {} inch)", feet.parse::<u8>().ok()?, inches.parse::<u8>().ok()?))
    })
}

/// "0.5", or "(1/3)" for what no decimal says exactly.
fn as_ratio(share: f64) -> Option<String> {
    if (share * 1000.0).fract() == 0.0 {
        return Some(share.to_string());
    }
    let mut ratios = (2..=10_000).map(f64::from).map(|below| ((share * below).round(), below));
    let (above, below) = ratios.find(|(above, below)| (above / below - share).abs() < 1e-12)?;
    Some(format!("({above}/{below})"))
}

/// What figures with nothing but dashes or slashes between them may be, other than a sum.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    /// 3/15 and 9-11.
    DayOrRange,
    /// 2027-01-04 and 010-1234-5678.
    DateOrPhone,
}

pub(crate) fn doubt(sentence: &str) -> Option<Doubt> {
    let runs = sentence.split(|c: char| !c.is_ascii_digit() && !"-/.+*^(".contains(c));
    let doubts = runs.filter_map(|run| {
        let sign = ['-', '/'].into_iter().find(|sign| run.contains(*sign))?;
        let parts = Vec::from_iter(run.trim_end_matches('.').split(sign));
        let numbers: Vec<u64> =
            parts.iter().map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let lengths = Vec::from_iter(parts.iter().map(|part| part.len()));
        let is_padded = parts.iter().any(|part| part.len() > 1 && part.starts_with('0'));
        match (sign, &numbers[..], &lengths[..]) {
            _ if is_padded => Some(Doubt::DateOrPhone),
            (_, [_, 1..=12, 1..=31], [4, ..])
            | (_, [1..=31, 1..=31, _], [_, _, 4])
            | (_, [1..=12, 1..=31, 20..=99] | [20..=40, 1..=12, 13..=31], _)
            | ('-', _, [2..=4, 2..=4, 4] | [_, _, _, 4] | [6, 7]) => Some(Doubt::DateOrPhone),
            ('-', [100..=999 | 1500..=1899, last], [_, 4]) if last % 100 != 0 => {
                Some(Doubt::DateOrPhone)
            }
            ('-', [first, last], _) if first < last => Some(Doubt::DayOrRange),
            ('/', [month @ 1..=12, day @ 1..=31], _) if month % day != 0 && *day > 12 => {
                Some(Doubt::DayOrRange)
            }
            ('/', [24, 7], _) => Some(Doubt::DayOrRange),
            _ => None,
        }
    });
    doubts.max()
}
