//! The pieces that results are told in.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use jipsa_index::{Lack, Landmark, Location, TablePart};
use jipsa_messages::{Cure, Lang, Message, message};
use jipsa_toolbox::{FileCard, Part};
use serde::{Serialize, Serializer};

/// What the lines under a numbered one start with.
pub(crate) const INDENT: &str = "   ";

/// `1. name · detail · detail`, with the path below.
pub(crate) fn entry(number: usize, name: &str, details: &[Option<&str>], path: &str) -> String {
    format!("{number}. {}", file(name, details, path))
}

/// An entry without a number, since a guess can't be opened by one.
pub(crate) fn guess(card: &FileCard, lang: Lang) -> String {
    let away = away(card.away, lang);
    let details = [card.modified.as_deref().map(date), away.as_deref()];
    format!("?  {}", file(&card.name, &details, &card.path))
}

fn file(name: &str, details: &[Option<&str>], path: &str) -> String {
    let head: Vec<_> = [Some(name)].iter().chain(details).flatten().copied().collect();
    format!("{}\n{INDENT}{path}", head.join(" · "))
}

/// The detail of a file that was deleted or unplugged.
pub(crate) fn away(is_away: bool, lang: Lang) -> Option<String> {
    is_away.then(|| message!("file_away").render(lang))
}

/// ISO 8601 in the user's time zone, whose date is then the one that the user remembers.
pub(crate) fn local_time(time: Timestamp) -> String {
    format!("{:.0}", time.display_with_offset(TimeZone::system().to_offset(time)))
}

/// The date of a [`local_time`].
pub(crate) fn date(time: &str) -> &str {
    time.split_once('T').map_or(time, |(date, _)| date)
}

pub(crate) fn size(bytes: u64) -> String {
    let units = [("GB", 1e9), ("MB", 1e6), ("kB", 1e3)];
    match units.into_iter().find(|(_, one)| bytes as f64 >= *one) {
        Some((unit, one)) => format!("{:.1} {unit}", bytes as f64 / one),
        None => format!("{bytes} B"),
    }
}

pub(crate) fn location(location: Location, lang: Lang) -> String {
    let message = match location {
        Location::Page(number) => message!("location_page", number = number),
        Location::Slide(number) => message!("location_slide", number = number),
        Location::Sheet(name) => message!("location_sheet", name = name),
        Location::Attachment(name) => message!("location_attachment", name = name),
        Location::Heading(heading) => return heading,
    };
    message.render(lang)
}

/// The line that announces a location, or a part of a table, within a file's text.
pub(crate) fn mark(landmark: Landmark<'_>, lang: Lang) -> String {
    let words = match landmark {
        Landmark::Place(Some(Location::Heading(name))) => {
            message!("location_section", name = name).render(lang)
        }
        Landmark::Place(Some(place)) => location(place.clone(), lang),
        Landmark::Place(None) => message!("location_elsewhere").render(lang),
        Landmark::TablePart(TablePart::Rows { first, last, all }) => {
            message!("table_rows", first = first, last = last, all = all, more = all - last)
                .render(lang)
        }
        Landmark::TablePart(TablePart::Matches { here, all, more }) => {
            message!("table_matches", here = here, all = all, more = more).render(lang)
        }
    };
    format!("[{words}]\n")
}

/// What search has to do without, and the remedy.
pub(crate) fn lack(lack: &Lack) -> Message {
    match lack {
        Lack::Disabled => message!("lack_disabled"),
        Lack::NotDownloaded | Lack::NotEmbedded => message!("lack_vectors").with_cure(Cure::Index),
        Lack::Model(cause) => message!("lack_model", cause = cause),
    }
}

/// The same of a failure that another try met, which a running Jipsa repeats by itself.
pub(crate) fn setback(cause: &str) -> Message {
    message!("lack_model_for_now", cause = cause)
}

/// The lines that there are, as one text.
pub(crate) fn lines(lines: impl IntoIterator<Item = impl Into<Option<String>>>) -> String {
    lines.into_iter().filter_map(Into::into).collect::<Vec<_>>().join("\n")
}

pub(crate) fn notices(notes: impl IntoIterator<Item = Message>, lang: Lang) -> Vec<Part> {
    notes.into_iter().map(|note| Part::notice(&note.into(), lang)).collect()
}

/// Notes stand in a result's data as their text.
pub(crate) fn as_text<'a, S: Serializer>(
    notes: impl IntoIterator<Item = &'a Part>,
    to: S,
) -> Result<S::Ok, S::Error> {
    Part::join(notes).serialize(to)
}
