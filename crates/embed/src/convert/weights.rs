use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

use crate::{Error, Result};

/// A model that was saved with a task's head has the encoder's tensors under one of these.
const PREFIXES: [&str; 2] = ["bert.", "model."];

/// A safetensors file, read row by row so that it never has to fit in memory.
pub(super) struct Weights<'a> {
    path: &'a Path,
    file: BufReader<File>,
    metadata: Metadata,
    data_start: u64,
}

/// A matrix in integers, with the factor that restores each row.
pub(super) struct Quantized {
    pub(super) values: Vec<i8>,
    pub(super) scales: Vec<f32>,
    pub(super) columns: usize,
}

impl<'a> Weights<'a> {
    pub(super) fn open(path: &'a Path) -> Result<Self> {
        let file = File::open(path).map_err(Error::io(path))?;
        let size = file.metadata().map_err(Error::io(path))?.len();
        let mut file = BufReader::with_capacity(1 << 16, file);
        let mut header_size = [0; 8];
        file.read_exact(&mut header_size).map_err(Error::damaged(path))?;
        let header_size = u64::from_le_bytes(header_size);
        let metadata: Metadata =
            serde_json::from_reader((&mut file).take(header_size)).map_err(Error::damaged(path))?;
        let data_start = header_size.saturating_add(8);
        if size.checked_sub(data_start) != Some(metadata.data_len() as u64) {
            return Err(Error::damaged(path)("its size is not what its header says"));
        }
        Ok(Self { path, file, metadata, data_start })
    }

    /// The names of all tensors, in order.
    pub(super) fn names(&self) -> BTreeSet<String> {
        let bare = |name: &str| {
            PREFIXES.iter().find_map(|it| name.strip_prefix(it)).unwrap_or(name).to_owned()
        };
        self.metadata.tensors().keys().map(|name| bare(name)).collect()
    }

    /// All values of a tensor, and the length of its rows.
    pub(super) fn floats(&mut self, name: &str) -> Result<(Vec<f32>, usize)> {
        let [_, columns] = self.shape(name)?;
        let mut values = Vec::new();
        self.each_row(name, |row| {
            values.extend(row);
            Ok(())
        })?;
        Ok((values, columns))
    }

    /// A matrix with each row scaled to reach `limit`.
    pub(super) fn quantized(&mut self, name: &str, limit: i8) -> Result<Quantized> {
        let [_, columns] = self.shape(name)?;
        let (mut values, mut scales) = (Vec::new(), Vec::new());
        self.each_row(name, |row| {
            let (row, scale) = quantize(row, limit);
            values.extend(row);
            scales.push(scale);
            Ok(())
        })?;
        Ok(Quantized { values, scales, columns })
    }

    /// The rows and columns of a matrix. A vector is one row.
    pub(super) fn shape(&self, name: &str) -> Result<[usize; 2]> {
        match self.info(name)?.shape[..] {
            [columns @ (1..)] => Ok([1, columns]),
            [rows @ (1..), columns @ (1..)] => Ok([rows, columns]),
            _ => Err(Error::damaged(self.path)(format!("`{name}` is not a matrix"))),
        }
    }

    pub(super) fn each_row(
        &mut self,
        name: &str,
        mut visit: impl FnMut(&[f32]) -> Result<()>,
    ) -> Result<()> {
        let [rows, columns] = self.shape(name)?;
        let &TensorInfo { dtype, data_offsets: (start, _), .. } = self.info(name)?;
        let mut bytes = vec![0; (columns * dtype.bitsize()).div_ceil(8)];
        let start = self.data_start + start as u64;
        self.file.seek(SeekFrom::Start(start)).map_err(Error::io(self.path))?;
        for _ in 0..rows {
            self.file.read_exact(&mut bytes).map_err(Error::io(self.path))?;
            visit(&decode(&bytes, dtype)?)?;
        }
        Ok(())
    }

    fn info(&self, name: &str) -> Result<&TensorInfo> {
        ([""].iter().chain(&PREFIXES))
            .find_map(|prefix| self.metadata.info(&format!("{prefix}{name}")))
            .ok_or_else(|| Error::Unsupported(format!("it has no tensor `{name}`")))
    }
}

/// A row in integers that reach `limit`, and the factor that restores it.
pub(super) fn quantize(row: &[f32], limit: i8) -> (impl Iterator<Item = i8>, f32) {
    let largest = row.iter().map(|value| value.abs()).fold(0.0, f32::max);
    let scale = (largest / f32::from(limit)).max(f32::MIN_POSITIVE);
    (row.iter().map(move |value| (value / scale).round() as i8), scale)
}

fn decode(bytes: &[u8], dtype: Dtype) -> Result<Vec<f32>> {
    let halves = || bytes.as_chunks().0.iter().map(|&half| u32::from(u16::from_le_bytes(half)));
    match dtype {
        Dtype::F32 => Ok(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()),
        Dtype::BF16 => Ok(halves().map(|half| f32::from_bits(half << 16)).collect()),
        Dtype::F16 => Ok(halves().map(widen).collect()),
        other => Err(Error::Unsupported(format!("its weights are {other}"))),
    }
}

/// Moves the fields of a finite half-precision number into place, then corrects the exponent's
/// bias from 15 to 127.
fn widen(half: u32) -> f32 {
    f32::from_bits((half & 0x8000) << 16 | (half & 0x7FFF) << 13) * 2f32.powi(127 - 15)
}
