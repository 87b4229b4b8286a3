//! The moments of a video that a text names.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use jipsa_locales::{WordFile, Words, words};
use jipsa_toolbox::{Part, Thing};
use regex::Regex;

use super::{Cards, Cited, Mention};

static CLOCK: WordFile = words!("clock.txt");
static BEFORE_HOUR: Words = CLOCK.list("before");
static AFTER_HOUR: Words = CLOCK.list("after");
/// What may stand between the times of one citation.
const BETWEEN: [char; 4] = [',', '~', '–', '-'];

pub(super) fn mentions(part: &Part, cards: &Cards<'_>) -> Vec<Mention> {
    let captions = cards.texts.iter().filter_map(|&(thing, text)| match thing {
        Thing::Video { id } => Some((id, text)),
        _ => None,
    });
    let (watched, captions): (BTreeSet<_>, Vec<_>) = captions.unzip();
    if watched.is_empty() {
        return Vec::new();
    }
    // A caption's own time stands in brackets, and any other is what somebody said.
    let heard = captions.iter().flat_map(|text| times(text));
    let heard: BTreeSet<_> = heard.map(|time| (time.second, time.before.ends_with('['))).collect();
    let video = |before: &str| match &part.about {
        Some(Thing::Video { id }) => Some(id),
        _ if watched.len() == 1 => watched.first().copied(),
        _ => {
            let titled = cards.videos.iter().filter(|video| watched.contains(&video.id));
            let named = titled.filter_map(|video| Some((before.rfind(&video.title)?, &video.id)));
            named.max().map(|(_, id)| id)
        }
    };
    let mention = |time: Time<'_>| {
        let (is_marked, is_spoken) =
            [true, false].map(|it| heard.contains(&(time.second, it))).into();
        let id = video(time.before).filter(|_| time.is_in_video(is_marked, is_spoken))?.clone();
        let place = time.before.len()..part.text.len() - time.after.len();
        Some((place, Cited::Video { id, second: time.second }))
    };
    times(&part.text).filter_map(mention).collect()
}

/// `01:35`, with the text around it.
struct Time<'a> {
    before: &'a str,
    second: u64,
    after: &'a str,
}

fn times(text: &str) -> impl Iterator<Item = Time<'_>> {
    static TIME: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new("([0-9]{1,2}:)?[0-9]{1,3}:[0-5][0-9]").ok());
    TIME.iter().flat_map(|time| time.find_iter(text)).filter_map(|found| {
        let (before, after) = (&text[..found.start()], &text[found.end()..]);
        let is_longer = before.ends_with(|c: char| c.is_ascii_digit() || c == ':')
            || after.trim_start_matches(':').starts_with(|c: char| c.is_ascii_digit());
        let numbers = found.as_str().split(':').filter_map(|digits| digits.parse::<u64>().ok());
        let second = numbers.fold(0, |sum, number| sum * 60 + number);
        (!is_longer).then_some(Time { before, second, after })
    })
}

impl Time<'_> {
    /// Whether it is a place in a video, rather than a time of day, a score or a verse.
    fn is_in_video(&self, is_marked: bool, is_spoken: bool) -> bool {
        let is_of_times = |c: char| c.is_ascii_digit() || " :".contains(c) || BETWEEN.contains(&c);
        let (before, after) = (self.before.trim_end(), self.after.trim_start());
        let next_word = after.split([' ', ',', ')', '\n']).next().unwrap_or_default();
        if self.before.trim_end_matches(is_of_times).ends_with('[') {
            return true;
        } else if BEFORE_HOUR.has_end_of(before)
            || AFTER_HOUR.has_ignoring_case(next_word.trim_end_matches('.'))
        {
            return false;
        }
        // A model is told to cite as (title, MM:SS), and may name a moment between two captions.
        let is_enclosed = before.rfind('(') > before.rfind(')');
        let is_citation = is_enclosed
            && (before.ends_with('(') || before.ends_with(BETWEEN))
            && (after.starts_with(')') || after.starts_with(BETWEEN));
        if is_citation { is_marked || !is_spoken } else { is_marked && !is_spoken }
    }
}
