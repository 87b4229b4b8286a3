//! A stretch of a long text that is stored, and can be shown, by itself.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::table::LONGEST_ROW;
use super::{Content, Table};
use crate::Location;

/// The hash of all that is stored of a part.
pub(super) type PartKey = u64;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part {
    /// Its text, after copies of the heading and the table's header that it stands under.
    pub(super) content: Content,
    /// The bytes of those copies.
    lead: usize,
    continues_section: bool,
    pub(super) continues_table: bool,
}

impl Part {
    /// The part of `whole` between two [seams](super::seams).
    pub(super) fn cut(whole: &Content, span: Range<usize>) -> Self {
        let mut content = Content::default();
        let (section, location) = whole.section(span.start);
        let continues_section = section.start < span.start;
        // Whether the heading gives a secret away is told from its line.
        if continues_section && matches!(location, Some(Location::Heading(_))) {
            let end = whole.text[section.clone()].find('\n').unwrap_or(section.len());
            content.copy_line(whole, section.start..section.start + end);
        }
        let tables = &whole.tables[whole.tables.partition_point(|it| it.span.end <= span.start)..];
        let above = tables.first().filter(|table| table.span.start < span.start);
        let header = above.map(|table| content.copy_line(whole, table.header.clone()));

        let lead = content.copy(whole, span.clone()).start;
        let place = |offset: usize| offset - span.start + lead;
        let later = whole.sections.iter().skip(whole.sections_up_to(span.start));
        let later = later.take_while(|(start, _)| *start < span.end);
        content.sections.push((0, location.cloned()));
        content.sections.extend(later.map(|(start, location)| (place(*start), location.clone())));
        for table in tables.iter().take_while(|table| table.span.start < span.end) {
            let end = place(if table.span.end > span.end { span.end - 1 } else { table.span.end });
            content.tables.push(match &header {
                Some(header) if table.span.start < span.start => {
                    Table::at(header.start..end, header.clone())
                }
                _ => Table::at(
                    place(table.span.start)..end,
                    place(table.header.start)..place(table.header.end),
                ),
            });
        }
        Self { content, lead, continues_section, continues_table: header.is_some() }
    }

    /// Returns where in `content` its own text starts. Unless it `follows` on what is there, it
    /// starts a section with its copies.
    pub(super) fn add_to(self, content: &mut Content, follows: bool) -> usize {
        let skipped = if follows { self.lead } else { 0 };
        let start = content.copy(&self.content, skipped..self.content.text.len()).start;
        let place = |offset: usize| offset - skipped + start;
        let sections = self.content.sections.into_iter();
        let sections = sections.skip((follows && self.continues_section).into());
        content.sections.extend(sections.map(|(start, location)| (place(start), location)));
        let mut tables = self.content.tables.into_iter();
        if follows
            && self.continues_table
            && let Some((table, rest)) = content.tables.last_mut().zip(tables.next())
        {
            table.span.end = place(rest.span.end);
        }
        let moved = |span: Range<usize>| place(span.start)..place(span.end);
        content.tables.extend(tables.map(|it| Table::at(moved(it.span), moved(it.header))));
        place(self.lead)
    }

    /// Its own text, without the copies.
    pub(crate) fn text(&self) -> &str {
        &self.content.text[self.lead..]
    }

    pub(super) fn key(&self) -> postcard::Result<PartKey> {
        postcard::to_stdvec(self).map(|bytes| xxh3_64(&bytes))
    }
}

impl Content {
    /// Adds a stretch of another's text with the secrets in it, and returns where it stands.
    fn copy(&mut self, other: &Self, span: Range<usize>) -> Range<usize> {
        let start = self.text.len();
        let place = |offset: usize| offset.clamp(span.start, span.end) - span.start + start;
        let secrets = &other.secrets[other.secrets.partition_point(|it| it.end <= span.start)..];
        let secrets = secrets.iter().take_while(|secret| secret.start < span.end);
        self.secrets.extend(secrets.map(|secret| place(secret.start)..place(secret.end)));
        self.text.push_str(&other.text[span]);
        start..self.text.len()
    }

    /// Of a line that is too long to be shown, it copies just enough for it to stay so.
    fn copy_line(&mut self, other: &Self, line: Range<usize>) -> Range<usize> {
        let end = other.text.ceil_char_boundary(line.start + LONGEST_ROW + 1).min(line.end);
        let copy = self.copy(other, line.start..end);
        self.text.push('\n');
        copy
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use jipsa_extract::{Document, Section};

    use super::*;
    use crate::store::seams;

    fn section(name: &str, prose: &str, rows: usize) -> Section {
        let top = format!("{name}\n{prose}\n");
        let rows: String = (0..rows).map(|n| format!("\n손님{n}\tXq{n}!v7Lp")).collect();
        let text = format!("{top}name\tpassword{rows}");
        let header = top.len()..top.len() + "name\tpassword".len();
        let tables = vec![jipsa_extract::Table { span: top.len()..text.len(), header }];
        Section { location: Some(Location::Heading(name.into())), text, tables }
    }

    #[test]
    fn the_parts_add_up_to_the_whole() {
        let sections = vec![
            section("One", &"끝없이 이어지는 줄 ".repeat(9_000), 3),
            section("Two", "Short", 12_000),
            section("Three", &"가".repeat(60_000), 0),
        ];
        let whole = Content::new(Document { sections }, Path::new("a.docx")).unwrap();
        let parts = seams::parts(&whole, 0).into_iter().map(|span| Part::cut(&whole, span));
        let parts: Vec<_> = parts.collect();
        let is_headed = |part: &Part| part.content.text.starts_with("Two\nname\tpassword\n손님");
        assert!(parts.len() > 6 && parts.iter().any(is_headed));
        let mut joined = Content::default();
        parts.into_iter().for_each(|part| _ = part.add_to(&mut joined, true));
        assert!(whole.secrets.len() > 12_000 && joined == whole);
    }
}
