//! Zip packages, opened only if what they unpack to is within the limits.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use percent_encoding::percent_decode_str;
use zip::ZipArchive;

use super::xml;
use crate::{Limits, Skip};

/// Documents shrink by a factor of tens. A large part that shrank by more than this is a bomb.
const MAX_RATIO: u64 = 200;
const LARGE_PART: u64 = 32 << 20;

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    folded_names: Option<HashMap<String, usize>>,
    unpacked: u64,
    unpacked_limit: u64,
}

impl<'a> Archive<'a> {
    /// Opens a package. Its directory alone is enough to refuse an honest bomb.
    pub(super) fn open(bytes: &'a [u8], limits: Limits) -> Result<Self, Skip> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(Skip::unreadable)?;
        let mut total = 0_u64;
        for index in 0..zip.len() {
            let part = zip.by_index_raw(index).map_err(Skip::unreadable)?;
            if part.encrypted() {
                return Err(Skip::locked());
            }
            total = total.saturating_add(part.size());
            if total > limits.unpacked_size {
                return Err(Skip::exceeds("the unpacked content", limits.unpacked_size));
            }
            if part.size() > LARGE_PART && part.size() / MAX_RATIO > part.compressed_size() {
                let detail = format!("a part unpacks to over {MAX_RATIO} times its size");
                return Err(Skip::TooLarge(detail));
            }
        }
        Ok(Self { zip, folded_names: None, unpacked: 0, unpacked_limit: limits.unpacked_size })
    }

    /// The text of a part that must be there.
    pub(super) fn require(&mut self, name: &str) -> Result<String, Skip> {
        self.get(name)?.ok_or_else(|| Skip::Unreadable(format!("the part {name} is missing")))
    }

    /// The text of a part, if it is there.
    pub(super) fn get(&mut self, name: &str) -> Result<Option<String>, Skip> {
        self.bytes(name)?.map(xml::decode).transpose()
    }

    /// The bytes of a part, if it is there.
    pub(super) fn bytes(&mut self, name: &str) -> Result<Option<Vec<u8>>, Skip> {
        let Some(index) = self.find(name) else { return Ok(None) };
        let part = self.zip.by_index(index).map_err(Skip::unreadable)?;
        // The directory may lie about a size, and one part may be asked for again and again.
        let size = part.size();
        self.unpacked = self.unpacked.saturating_add(size);
        if self.unpacked > self.unpacked_limit {
            return Err(Skip::exceeds("the unpacked content", self.unpacked_limit));
        }
        let mut bytes = Vec::with_capacity(size.min(LARGE_PART) as usize);
        part.take(size).read_to_end(&mut bytes).map_err(Skip::unreadable)?;
        Ok(Some(bytes))
    }

    /// Office finds a part whatever the case, slashes and escapes in its name.
    fn find(&mut self, name: &str) -> Option<usize> {
        let fold = |name: &str| {
            percent_decode_str(name).decode_utf8_lossy().replace('\\', "/").to_lowercase()
        };
        let count = self.zip.len();
        self.zip.index_for_name(name).or_else(|| {
            let folded = self.folded_names.get_or_insert_with(|| {
                let entry = |index| {
                    let part = self.zip.by_index_raw(index).ok()?;
                    Some((fold(&String::from_utf8_lossy(part.name_raw())), index))
                };
                (0..count).filter_map(entry).collect()
            });
            folded.get(&fold(name)).copied()
        })
    }

    /// Fails if the OpenDocument manifest, which HWPX has too, lists an encrypted part.
    pub(super) fn require_unlocked(&mut self) -> Result<(), Skip> {
        let manifest = self.get("META-INF/manifest.xml")?.unwrap_or_default();
        match xml::elements(&manifest, "encryption-data").next() {
            Some(_) => Err(Skip::locked()),
            None => Ok(()),
        }
    }
}

/// The name of the part that `link` points at from within the part `base`.
pub(super) fn resolve(base: &str, link: &str) -> String {
    let mut path: Vec<&str> = base.split('/').collect();
    path.pop();
    if link.starts_with('/') {
        path.clear();
    }
    for segment in link.split('/') {
        match segment {
            "" | "." => {}
            ".." => drop(path.pop()),
            name => path.push(name),
        }
    }
    path.join("/")
}
