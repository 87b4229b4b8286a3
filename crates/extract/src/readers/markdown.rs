//! Markdown, kept as it was written and cut at its headings.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::Skip;
use crate::draft::{self, Draft};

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
