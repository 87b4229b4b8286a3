//! Which of the user's pictures leave the computer, and with what in them.

use std::os::unix::fs::symlink;

use jipsa_testkit::studio::{self, KEY, PNG};
use serde_json::{Value, json};

use super::{fails, gives};
use crate::sandbox;

/// Gradients of 24 by 16 pixels, with no metadata.
const JPEG: &[u8] = include_bytes!("../../data/pictures/progressive.jpg");
const WEBP: &[u8] = include_bytes!("../../data/pictures/plain.webp");

const PLACE: &[u8] = b"37.5665 N, 126.9780 E.";
/// Exif data that says only that the picture is turned by a quarter.
const TURNED: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

fn edit(path: &str) -> Value {
    json!({"image_path": path, "edit_prompt": "a hat"})
}

/// What the provider receives of a file.
fn uploaded(file: &[u8]) -> Vec<u8> {
    let mut user = sandbox();
    let studio = studio::start(&mut user, studio::usual());
    user.set("JIPSA_IMAGE_MODEL", "openai");
    user.set("OPENAI_API_KEY", KEY);
    let path = user.write("photo", file);
    gives(&user, "edit_local_image", edit("photo"));
    assert_eq!(std::fs::read(path).unwrap(), file);
    // The file is the form's last part.
    let form = &studio.heard()[0].raw;
    let last = |mark: &[u8]| form.windows(mark.len()).rposition(|it| it == mark).unwrap();
    form[last(b"\r\n\r\n") + 4..last(b"\r\n--")].to_vec()
}

/// Little-endian, with a description, an orientation, and a GPS directory that lies beyond its end.
fn exif(orientation: u8) -> Vec<u8> {
    let description = [0x0E, 1, 2, 0, PLACE.len() as u8, 0, 0, 0, 50, 0, 0, 0];
    let orientation = [0x12, 1, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0];
    let gps = [0x25, 0x88, 4, 0, 1, 0, 0, 0, 250, 0, 0, 0];
    [b"II*\0\x08\0\0\0\x03\0", &description[..], &orientation, &gps, &[0; 4], PLACE].concat()
}

#[test]
fn a_jpeg_keeps_only_its_picture_and_orientation() {
    let segment = |marker: u8, parts: &[&[u8]]| {
        let contents = parts.concat();
        [&[0xFF, marker], &(contents.len() as u16 + 2).to_be_bytes(), &contents[..]].concat()
    };
    let (start, picture) = JPEG.split_at(20);
    let last_scan = picture.windows(2).rposition(|it| it == b"\xFF\xDA").unwrap();
    let photo = |orientation| {
        [
            b"\xFF\xD8",
            &segment(0xE0, &[&start[6..18], &[1, 1], b"RGB"])[..],
            &segment(0xE0, &[b"JFXX\0\x10", JPEG]),
            &segment(0xE1, &[b"Exif\0\0", &exif(orientation), JPEG]),
            &segment(0xE1, &[b"http://ns.adobe.com/xap/1.0/\0", PLACE]),
            &segment(0xE2, &[b"MPF\0", PLACE]),
            &segment(0xED, &[b"Photoshop 3.0\0", PLACE]),
            &picture[..last_scan],
            &segment(0xFE, &[PLACE]),
            &picture[last_scan..],
            JPEG,
            PLACE,
        ]
        .concat()
    };
    assert_eq!(uploaded(&photo(1)), JPEG);
    assert_eq!(
        uploaded(&photo(6)),
        [start, &segment(0xE1, &[b"Exif\0\0", TURNED]), picture].concat()
    );
}

#[test]
fn a_png_keeps_only_its_picture_and_orientation() {
    let chunk = |kind: &[u8], contents: &[u8]| {
        let body = [kind, contents].concat();
        let step = |sum: u32, _| (sum >> 1) ^ (0xEDB8_8320 * (sum & 1));
        let sum = !body.iter().fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), step));
        [&(contents.len() as u32).to_be_bytes(), &body[..], &sum.to_be_bytes()].concat()
    };
    let (start, rest) = PNG.split_at(33);
    let (pixels, end) = rest.split_at(rest.len() - 12);
    let notes = [b"tEXt", b"iTXt", b"zTXt", b"caBX"].map(|kind| chunk(kind, PLACE)).concat();
    let photo = [start, &notes, pixels, &chunk(b"eXIf", &exif(6)), end, PLACE].concat();
    assert_eq!(uploaded(&photo), [start, &chunk(b"eXIf", TURNED), rest].concat());
}

#[test]
fn a_webp_keeps_only_its_picture_and_orientation() {
    let chunk = |kind: &[u8], parts: &[&[u8]]| {
        let contents = parts.concat();
        [kind, &(contents.len() as u32).to_le_bytes(), &contents].concat()
    };
    let header = |flags| chunk(b"VP8X", &[&[flags, 0, 0, 0, 23, 0, 0, 15, 0, 0]]);
    let picture = &WEBP[12..];
    let photo = |orientation| {
        let (exif, xmp) = (chunk(b"EXIF", &[&exif(orientation)]), chunk(b"XMP ", &[PLACE]));
        let file = chunk(b"RIFF", &[b"WEBP", &header(0b1100), picture, &exif, &xmp]);
        [&file, PLACE].concat()
    };
    assert_eq!(uploaded(&photo(1)), WEBP);
    let turned = chunk(b"RIFF", &[b"WEBP", &header(0b1000), picture, &chunk(b"EXIF", &[TURNED])]);
    assert_eq!(uploaded(&photo(6)), turned);
}

#[test]
fn a_picture_whose_metadata_cannot_be_removed_is_not_uploaded() {
    let mut user = sandbox();
    let studio = studio::start(&mut user, studio::usual());
    user.write("torn.jpg", [b"\xFF\xD8\xFF\xE1\x40\0Exif\0\0", PLACE].concat());
    fails(&user, "edit_local_image", edit("torn.jpg"), "is damaged");
    assert_eq!(studio.heard().len(), 0);
}

#[test]
fn what_read_file_withholds_is_not_uploaded() {
    let mut user = sandbox();
    let studio = studio::start(&mut user, studio::usual());
    let withheld = [".hidden.png", ".ssh/key.png", "Pictures/private/id.png", ".jipsa/other.png"];
    for path in withheld.iter().chain(&["Pictures/cat.png", ".jipsa/received/dropped.png"]) {
        user.write(path, PNG);
    }
    user.write("Pictures/.jipsaignore", "private/\n");
    let links = ["Pictures/link.png", ".jipsa/received/link.png"];
    for link in links {
        symlink(user.path(".ssh/key.png"), user.path(link)).unwrap();
    }
    for path in withheld.iter().chain(&links).chain(&[".jipsa/received/../other.png"]) {
        let run = user.run(&["call", "edit_local_image", &edit(path).to_string()]);
        run.exits(1).says("secret");
    }
    assert_eq!(studio.heard().len(), 0);

    gives(&user, "edit_local_image", edit("Pictures/cat.png"));
    let drawn = gives(&user, "edit_local_image", edit(".jipsa/received/dropped.png"));
    gives(&user, "edit_local_image", edit(drawn["path"].as_str().unwrap()));
    user.set("JIPSA_IMAGE_DIR", "Pictures/private");
    let drawn = gives(&user, "generate_image", json!({"prompt": "a cat"}));
    gives(&user, "edit_local_image", edit(drawn["path"].as_str().unwrap()));
    fails(&user, "edit_local_image", edit("Pictures/private/id.png"), "secret");
}
