//! The records that the streams of HWP 5 consist of.

use std::iter;

use crate::readers::binary::u32_at;

#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub(super) tag: u32,
    /// The depth in the tree that the records form.
    pub(super) level: u32,
    pub(super) data: &'a [u8],
}

pub(super) fn records(mut stream: &[u8]) -> impl Iterator<Item = Record<'_>> + Clone {
    iter::from_fn(move || {
        let header = u32_at(stream, 0)?;
        let (size, start) = match header >> 20 {
            0xfff => (u32_at(stream, 4)?, 8),
            size => (size, 4),
        };
        let (data, rest) = stream.get(start..)?.split_at_checked(size.try_into().ok()?)?;
        stream = rest;
        Some(Record { tag: header & 0x3ff, level: (header >> 10) & 0x3ff, data })
    })
}
