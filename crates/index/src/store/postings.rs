//! Which files have a term, and where. A text in parts counts as one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use tantivy::postings::{Postings, SegmentPostings};
use tantivy::schema::{Field, IndexRecordOption};
use tantivy::{DocSet, TERMINATED, Term};

use super::snapshot::Address;
use super::{FIELDS, File, Outline, Segment, Snapshot};
use crate::search::Occurrence;
use crate::{Error, Result};

impl Snapshot {
    /// Tells `visit` of each file that has `term` in `field`, and of how often it does.
    pub(crate) fn for_each_holder<'a>(
        &'a self,
        field: Field,
        term: &str,
        mut visit: impl FnMut(File<'a>, u32),
    ) -> tantivy::Result<()> {
        let mut in_parts = BTreeMap::new();
        for segment in &self.segments {
            let Some(mut postings) = segment.postings(field, term, IndexRecordOption::WithFreqs)?
            else {
                continue;
            };
            while postings.doc() != TERMINATED {
                if let Some(file) = segment.file(postings.doc()) {
                    visit(file, postings.term_freq());
                } else if let Some(file) = self.owner((segment, postings.doc())) {
                    in_parts.entry(file.number()).or_insert((file, 0)).1 += postings.term_freq();
                }
                postings.advance();
            }
        }
        in_parts.into_values().for_each(|(file, count)| visit(file, count));
        Ok(())
    }

    /// Where `terms` stand in each of `files`, in order. In a long text it stops after about `most`
    /// places, having begun with the parts that have most of the terms.
    pub(crate) fn occurrences(
        &self,
        files: &[File<'_>],
        terms: &[&str],
        most: usize,
    ) -> Result<Vec<Vec<Occurrence>>> {
        // Each document to look into, with the place of its file and its offset in that.
        let mut documents = Vec::new();
        for (place, &file) in files.iter().enumerate() {
            let Some(outline) = self.outline(file)? else {
                documents.push((file.address(), (place, 0)));
                continue;
            };
            let parts = self.likeliest_parts(file, &outline, terms, most);
            let parts = parts.map_err(Error::store(&self.folder))?.into_iter();
            documents.extend(parts.map(|(address, start)| (address, (place, start))));
        }
        let (mut found, mut positions) = (vec![Vec::new(); files.len()], Vec::new());
        let record = IndexRecordOption::WithFreqsAndPositions;
        let read = for_each_posting(documents, terms, record, |&(place, start), term, postings| {
            postings.positions(&mut positions);
            let places = positions.iter().map(|&at| Occurrence { at: start + at as usize, term });
            found[place].extend(places);
        });
        read.map_err(Error::store(&self.folder))?;
        found.iter_mut().for_each(|list| list.sort());
        Ok(found)
    }

    /// The parts in which the terms stand about `most` times, each with its offset.
    fn likeliest_parts(
        &self,
        file: File<'_>,
        outline: &Outline,
        terms: &[&str],
        most: usize,
    ) -> tantivy::Result<Vec<(Address<'_>, usize)>> {
        let locate = |key| self.part_address(&file.path, key);
        let parts: Vec<_> =
            outline.parts().filter_map(|(key, span)| Some((locate(key)?, span.start))).collect();
        // By its offset: how many of the terms a part has, and how often in all.
        let mut tallies = HashMap::<usize, (usize, usize)>::default();
        for_each_posting(parts.clone(), terms, IndexRecordOption::WithFreqs, |&start, _, it| {
            let (distinct, all) = tallies.entry(start).or_default();
            (*distinct, *all) = (*distinct + 1, *all + it.term_freq() as usize);
        })?;
        let mut parts: Vec<_> =
            parts.into_iter().filter_map(|part| Some((part, *tallies.get(&part.1)?))).collect();
        parts.sort_by_key(|(_, (distinct, _))| Reverse(*distinct));
        let mut taken = 0;
        let is_needed = |(_, (_, all)): &(_, (usize, usize))| {
            taken += all;
            taken - all < most
        };
        Ok(parts.into_iter().take_while(is_needed).map(|(part, _)| part).collect())
    }
}

/// Tells `visit` of each term that the text of one of these documents has, by its place in `terms`.
fn for_each_posting<T>(
    mut documents: Vec<(Address<'_>, T)>,
    terms: &[&str],
    record: IndexRecordOption,
    mut visit: impl FnMut(&T, usize, &mut SegmentPostings),
) -> tantivy::Result<()> {
    documents.sort_by_key(|((segment, doc), _)| (segment.base, *doc));
    for documents in documents.chunk_by(|(a, _), (b, _)| a.0.base == b.0.base) {
        let ((segment, _), _) = documents[0];
        for (place, term) in terms.iter().enumerate() {
            let Some(mut postings) = segment.postings(FIELDS.body, term, record)? else { continue };
            for ((_, doc), label) in documents {
                if postings.doc() <= *doc && postings.seek(*doc) == *doc {
                    visit(label, place, &mut postings);
                }
            }
        }
    }
    Ok(())
}

impl Segment {
    fn postings(
        &self,
        field: Field,
        term: &str,
        record: IndexRecordOption,
    ) -> tantivy::Result<Option<SegmentPostings>> {
        let index = self.reader.inverted_index(field)?;
        Ok(index.read_postings(&Term::from_field_text(field, term), record)?)
    }
}
