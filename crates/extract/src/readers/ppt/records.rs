//! The tree of records that a PowerPoint file is.

use std::iter;

use crate::readers::binary::Fields;

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub(super) kind: u16,
    /// Tells apart records of one kind.
    pub(super) instance: u16,
    pub(super) data: &'a [u8],
}

impl<'a> Record<'a> {
    pub(super) fn at(stream: &'a [u8], offset: u32) -> Option<Self> {
        records(stream.get(offset as usize..)?).next()
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> {
        records(self.data)
    }

    pub(super) fn all(self, kind: u16) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.kind == kind)
    }

    pub(super) fn child(self, kind: u16) -> Option<Self> {
        self.all(kind).next()
    }

    /// The records that later versions of PowerPoint add to this one, where older ones pass by.
    pub(super) fn additions(self, kind: u16) -> impl Iterator<Item = Self> {
        const TAGS: u16 = 5000;
        const TAG: u16 = 5002;
        const TAG_DATA: u16 = 5003;
        let tags = self.all(TAGS).flat_map(|tags| tags.all(TAG));
        tags.flat_map(|tag| tag.all(TAG_DATA)).flat_map(move |data| data.all(kind))
    }
}

fn records(stream: &[u8]) -> impl Iterator<Item = Record<'_>> {
    let mut fields = Fields(stream);
    iter::from_fn(move || {
        let (instance, kind, size) = (fields.u16()? >> 4, fields.u16()?, fields.u32()?);
        Some(Record { kind, instance, data: fields.take(fields.0.len().min(size as usize))? })
    })
}
