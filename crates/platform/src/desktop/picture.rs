//! From a screen's pixels to a file's bytes.

use super::{Result, failed};

/// Each pixel is four bytes: blue, green, red and one that means nothing.
pub(super) fn png(width: u32, height: u32, pixels: &[u8]) -> Result<Vec<u8>> {
    let (pixels, _) = pixels.as_chunks();
    let colours: Vec<_> = pixels.iter().map(|&[blue, green, red, _]| [red, green, blue]).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(colours.as_flattened()).map_err(failed)?;
    writer.finish().map_err(failed)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn colours_keep_their_places_and_a_short_picture_is_refused() {
        let file = png(2, 1, &[1, 2, 3, 0, 4, 5, 6, 0]).unwrap();
        let mut colours = [0; 6];
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        reader.next_frame(&mut colours).unwrap();
        assert_eq!(colours, [3, 2, 1, 6, 5, 4]);
        assert!(png(2, 2, &[0; 8]).is_err());
    }
}
