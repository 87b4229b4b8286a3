//! A converted model's weights: one file to be mapped, and a list of where each tensor is in it.
//!
//! A vector is its floats. A matrix is a byte for each value, row by row, and then a float for
//! each row that restores its scale.

use std::collections::BTreeMap;
use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};

use bytes::Bytes;
use memmap2::Mmap;

use crate::{Error, Result, json};

pub(crate) const DATA: &str = "tensors.bin";
pub(crate) const PLACES: &str = "tensors.json";

/// The byte that stands for zero in the table of words, whose values take all eight bits.
pub(crate) const WORD_ZERO: u8 = 128;
/// The same in the matrices that are multiplied. They get seven bits: without VNNI, x86 adds
/// pairs of products in 16 bits, which eight could overflow.
pub(crate) const WEIGHT_ZERO: u8 = 64;

pub(crate) type Places = BTreeMap<String, Range<usize>>;

pub(super) struct Tensors {
    path: PathBuf,
    data: Bytes,
    places: Places,
}

pub(super) struct Matrix {
    pub(super) shape: [usize; 2],
    pub(super) values: Bytes,
    scales: Bytes,
}

impl Tensors {
    /// Maps the weights rather than reading them: most are rows for tokens that never occur.
    #[allow(unsafe_code)]
    pub(super) fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(DATA);
        let file = File::open(&path).map_err(Error::io(&path))?;
        // SAFETY: converted files are our own copies, which may be removed but are never rewritten.
        let data = unsafe { Mmap::map(&file) }.map_err(Error::io(&path))?;
        Ok(Self { path, data: Bytes::from_owner(data), places: json::read(&folder.join(PLACES))? })
    }

    pub(super) fn vector(&self, name: &str, length: usize) -> Result<Vec<f32>> {
        Ok(floats(&self.bytes(name, length * size_of::<f32>())?).collect())
    }

    pub(super) fn matrix(&self, name: &str, shape @ [rows, columns]: [usize; 2]) -> Result<Matrix> {
        let mut values = self.bytes(name, rows.saturating_mul(columns + size_of::<f32>()))?;
        let scales = values.split_off(rows * columns);
        Ok(Matrix { shape, values, scales })
    }

    fn bytes(&self, name: &str, size: usize) -> Result<Bytes> {
        let place = self.places.get(name).filter(|place| place.len() == size);
        let bytes = place.and_then(|place| self.data.get(place.clone())).ok_or_else(|| {
            Error::damaged(&self.path)(format!("`{name}` is missing or has another shape"))
        })?;
        Ok(self.data.slice_ref(bytes))
    }
}

impl Matrix {
    pub(super) fn scales(&self) -> impl Iterator<Item = f32> {
        floats(&self.scales)
    }

    /// A row of the table of words.
    pub(super) fn row(&self, index: usize) -> Option<impl Iterator<Item = f32>> {
        let scale = f32::from_le_bytes(*self.scales.as_chunks().0.get(index)?);
        let values = self.values.chunks_exact(self.shape[1]).nth(index)?;
        Some(values.iter().map(move |&value| (f32::from(value) - f32::from(WORD_ZERO)) * scale))
    }
}

fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes)
}
