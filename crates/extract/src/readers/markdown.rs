//! Markdown, kept as it was written and cut at its headings.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::draft::{self, Draft};
use crate::{Section, Skip, Table};

pub(super) fn read(source: &str, draft: &mut Draft) -> Result<(), Skip> {
    // Otherwise the `---` that closes front matter would make a heading of it.
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut events = Parser::new_ext(source, options).into_offset_iter();
    let mut written = 0;
    while let Some((event, span)) = events.next() {
        if let Event::Start(Tag::Heading { .. }) = event {
            draft.push(&source[written..span.start])?;
            written = span.start;
            draft.begin(draft::heading(&title(events.by_ref().map(|(event, _)| event))));
        }
    }
    draft.push(&source[written..])
}

/// Notes where the tables are in a section's final text. A header includes the line of dashes.
pub(super) fn mark_tables(section: &mut Section) {
    let text = &section.text;
    if !text.contains('|') {
        return;
    }
    let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |length| from + length);
    for (event, span) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        if let Event::Start(Tag::Table(_)) = event {
            let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
            let end = line_end(text[..span.end].trim_end().len());
            let header = start..line_end(end.min(line_end(start) + 1));
            section.tables.push(Table { span: start..end, header });
        }
    }
}

/// The words of the heading that has just started, without their markup.
fn title<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut title = String::new();
    for event in events {
        match event {
            Event::Text(text) | Event::Code(text) => title.push_str(&text),
            Event::SoftBreak | Event::HardBreak => title.push(' '),
            Event::End(TagEnd::Heading(_)) => break,
            _ => {}
        }
    }
    title
}
