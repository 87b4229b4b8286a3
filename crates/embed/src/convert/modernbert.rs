//! Quantizes a ModernBERT's weights into the files that [`crate::modernbert`] runs.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use super::weights::{Weights, quantize};
use crate::modernbert::tensors::{DATA, PLACES, Places, WEIGHT_ZERO, WORD_ZERO};
use crate::modernbert::{CONFIG, Config, WORDS};
use crate::{Error, Result, json};

pub(super) fn write(config: &Config, weights: &Path, folder: &Path) -> Result<()> {
    let mut weights = Weights::open(weights)?;
    let path = folder.join(DATA);
    let mut file =
        BufWriter::with_capacity(1 << 16, File::create(&path).map_err(Error::io(&path))?);
    let (mut places, mut end) = (Places::new(), 0);
    for name in weights.names() {
        let start = end;
        write_tensor(&mut weights, &name, |bytes| {
            end += bytes.len();
            file.write_all(bytes).map_err(Error::io(&path))
        })?;
        places.insert(name, start..end);
    }
    file.flush().map_err(Error::io(&path))?;
    json::write(&folder.join(PLACES), &places)?;
    json::write(&folder.join(CONFIG), config)
}

fn write_tensor(
    weights: &mut Weights<'_>,
    name: &str,
    mut write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut floats = Vec::new();
    if let [1, _] = weights.shape(name)? {
        (floats, _) = weights.floats(name)?;
    } else {
        let zero = if name == WORDS { WORD_ZERO } else { WEIGHT_ZERO };
        weights.each_row(name, |row| {
            let (values, scale) = quantize(row, (zero - 1).cast_signed());
            floats.push(scale);
            write(&values.map(|value| zero.wrapping_add_signed(value)).collect::<Vec<_>>())
        })?;
    }
    floats.iter().try_for_each(|float| write(&float.to_le_bytes()))
}
