//! The compound files that the older office formats are kept in, and their little-endian numbers.

use std::io::Cursor;

use office_oxide::cfb::CfbReader;

use crate::Skip;

pub(super) type CompoundFile<'a> = CfbReader<Cursor<&'a [u8]>>;

pub(super) fn open(bytes: &[u8]) -> Result<CompoundFile<'_>, Skip> {
    CfbReader::new(Cursor::new(bytes)).map_err(Skip::unreadable)
}

pub(super) fn u16_at(bytes: &[u8], offset: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

pub(super) fn u32_at(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
}

pub(super) fn u16s(bytes: &[u8]) -> impl Iterator<Item = u16> {
    bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair))
}

pub(super) fn u32s(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().map(|&quad| u32::from_le_bytes(quad))
}

pub(super) fn utf16(bytes: &[u8]) -> String {
    String::from_utf16_lossy(&u16s(bytes).collect::<Vec<_>>())
}

/// Takes fields off the front of a record.
pub(super) struct Fields<'a>(pub(super) &'a [u8]);

impl<'a> Fields<'a> {
    pub(super) fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    pub(super) fn u8(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    pub(super) fn u16(&mut self) -> Option<u16> {
        u16_at(self.take(2)?, 0)
    }

    pub(super) fn u32(&mut self) -> Option<u32> {
        u32_at(self.take(4)?, 0)
    }

    /// Bytes after their count.
    pub(super) fn sized(&mut self) -> Option<&'a [u8]> {
        let length = self.u16()?;
        self.take(length.into())
    }

    /// UTF-16 after the count of its units.
    pub(super) fn string(&mut self) -> Option<String> {
        let length = usize::from(self.u16()?);
        self.take(length * 2).map(utf16)
    }
}
