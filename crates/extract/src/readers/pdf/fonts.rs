//! Which characters a glyph stands for, also where its font has no table that says so.

use std::cell::OnceCell;
use std::collections::HashMap;

use hayro_interpret::font::{Glyph, OutlineFontData, OutlineGlyph};
use hayro_interpret::hayro_cmap::{BfString, CMap, CMapName, CidFamily, load_embedded};
use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::object::{self, Array, Dict, Name, Object, Stream};
use jipsa_locales::korean::is_hangul;
use skrifa::{FontRef, MetadataProvider};

pub(super) struct Fonts<'a> {
    pdf: &'a Pdf,
    /// The file's composite fonts. Few files need them, and finding them reads every object.
    composite: OnceCell<Vec<Dict<'a>>>,
    /// By the hash of a font's program, and its name.
    clues: HashMap<(u128, Option<String>), Clues>,
}

impl<'a> Fonts<'a> {
    pub(super) fn new(pdf: &'a Pdf) -> Self {
        Self { pdf, composite: OnceCell::new(), clues: HashMap::new() }
    }

    /// Adds the glyph's text, or U+FFFD if it shows something that can't be told.
    pub(super) fn push_text(&mut self, glyph: &Glyph, text: &mut String) {
        let stated =
            glyph.as_unicode().filter(|it| !matches!(it, BfString::Char('\0' | '\u{fffd}')));
        let found = stated.or_else(|| match glyph {
            Glyph::Outline(glyph) => self.deduce(glyph),
            Glyph::Type3(_) => None,
        });
        match found {
            Some(BfString::Char(c)) => text.push(dingbat(c)),
            Some(BfString::String(string)) => text.push_str(&string),
            None if is_blank(glyph) => text.push(' '),
            None => text.push(char::REPLACEMENT_CHARACTER),
        }
    }

    fn deduce(&mut self, glyph: &OutlineGlyph) -> Option<BfString> {
        let font = glyph.font_data()?;
        let clues = self.clues.entry((font.cache_key, font.postscript_name.clone()));
        let clues = clues.or_insert_with(|| {
            let composite = self.composite.get_or_init(|| composite_fonts(self.pdf));
            Clues::new(&font, &dictionary_of(&font, composite).cloned().unwrap_or_default())
        });
        let code = glyph.char_code();
        let in_program = || clues.by_glyph.get(&glyph.glyph_id().to_u32()).copied();
        let other = || in_program().or_else(|| clues.among_syllables(code)).map(BfString::Char);
        clues.in_collection(code).or_else(other)
    }
}

/// What else a font tells about its glyphs.
struct Clues {
    /// From codes to the numbers of glyphs in a collection.
    encoding: Option<CMap>,
    /// From those to characters, for Adobe's Korean, Japanese and Chinese collections.
    collection: Option<CMap>,
    /// The font program's own table, in reverse.
    by_glyph: HashMap<u32, char>,
    syllable_offset: Option<u32>,
}

impl Clues {
    fn new(font: &OutlineFontData, dictionary: &Dict) -> Self {
        let encoding = cmap(dictionary, b"Encoding");
        let of_encoding =
            || encoding.as_ref()?.metadata().character_collection.as_ref()?.family.ucs2_cmap();
        let of_font = || {
            let info = descendant(dictionary)?.get::<Dict>(b"CIDSystemInfo")?;
            let part = |key: &[u8]| info.get::<object::String>(key);
            let (registry, ordering) = (part(b"Registry")?, part(b"Ordering")?);
            CidFamily::from_registry_ordering(registry.as_bytes(), ordering.as_bytes()).ucs2_cmap()
        };
        let collection = of_encoding().or_else(of_font).and_then(predefined);
        let by_glyph = characters_by_glyph((*font.data).as_ref());
        let syllable_offset = cmap(dictionary, b"ToUnicode").as_ref().and_then(syllable_offset);
        Self { encoding, collection, by_glyph, syllable_offset }
    }

    fn in_collection(&self, code: u32) -> Option<BfString> {
        let encoding = self.encoding.as_ref()?;
        let number = (1..=4).find_map(|length| encoding.lookup_cid_code(code, length))?;
        self.collection.as_ref()?.lookup_bf_string(number).filter(|_| number != 0)
    }

    fn among_syllables(&self, code: u32) -> Option<char> {
        char::from_u32(code.wrapping_add(self.syllable_offset?)).filter(|&c| is_hangul(c))
    }
}

/// A complete Korean font has its syllables in Unicode's order. If those in its table show that,
/// this is how far each is from its code, and so are those that the table lacks.
fn syllable_offset(table: &CMap) -> Option<u32> {
    let entry = |code: u32| match table.lookup_bf_string(code)? {
        BfString::Char(c) if is_hangul(c) => Some((code, u32::from(c).wrapping_sub(code))),
        _ => None,
    };
    let known: Vec<_> = (0..=u16::MAX.into()).filter_map(entry).collect();
    let (&(first, offset), &(last, _)) = (known.first()?, known.last()?);
    // A font that holds only the glyphs in use leaves no gaps between their codes.
    let has_gaps = (last - first) as usize > 2 * known.len();
    (has_gaps && known.iter().all(|entry| entry.1 == offset)).then_some(offset)
}

fn composite_fonts(pdf: &Pdf) -> Vec<Dict<'_>> {
    let dictionaries = pdf.objects().into_iter().filter_map(Object::into_dict);
    dictionaries.filter(|it| it.contains_key(b"DescendantFonts")).collect()
}

/// `hayro` doesn't say which dictionary a glyph came from, but it gives the name and the program.
fn dictionary_of<'d, 'a>(font: &OutlineFontData, all: &'d [Dict<'a>]) -> Option<&'d Dict<'a>> {
    let has_name =
        |dictionary: &&Dict| match (dictionary.get::<Name>(b"BaseFont"), &font.postscript_name) {
            (Some(full), Some(name)) => full.as_str().ends_with(name),
            (full, name) => full.is_none() && name.is_none(),
        };
    let has_program = |dictionary: &&Dict| {
        let descriptor = descendant(dictionary).and_then(|it| it.get::<Dict>(b"FontDescriptor"));
        let descriptor = descriptor.unwrap_or_default();
        let mut files =
            ["FontFile2", "FontFile3"].iter().filter_map(|key| descriptor.get::<Stream>(key));
        files.any(|file| file.decoded().is_ok_and(|bytes| *bytes == *(*font.data).as_ref()))
    };
    all.iter().filter(has_name).find(has_program)
}

fn descendant<'a>(font: &Dict<'a>) -> Option<Dict<'a>> {
    font.get::<Array>(b"DescendantFonts")?.iter::<Dict>().next()
}

fn cmap(font: &Dict, key: &[u8]) -> Option<CMap> {
    match font.get::<Object>(key)? {
        Object::Name(name) if name.as_str().starts_with("Identity") => Some(CMap::identity_h()),
        Object::Name(name) => predefined(CMapName::from_bytes(&name)),
        Object::Stream(stream) => CMap::parse(&stream.decoded().ok()?, load_embedded),
        _ => None,
    }
}

fn predefined(name: CMapName) -> Option<CMap> {
    CMap::parse(load_embedded(name)?, load_embedded)
}

fn characters_by_glyph(program: &[u8]) -> HashMap<u32, char> {
    let table = FontRef::from_index(program, 0).ok().map(|font| font.charmap());
    let mappings = table.iter().filter(|table| !table.is_symbol()).flat_map(|it| it.mappings());
    let mut characters = HashMap::new();
    for (code, glyph) in mappings {
        // Of several characters that look alike, the first is the ordinary one.
        if let Some(c) = char::from_u32(code).filter(|c| !c.is_control() && glyph.to_u32() != 0) {
            characters.entry(glyph.to_u32()).or_insert(c);
        }
    }
    characters
}

/// A space has no outline, and neither has a glyph whose font is missing, but that one has a code
/// of two bytes.
fn is_blank(glyph: &Glyph) -> bool {
    match glyph {
        Glyph::Outline(it) => {
            it.outline().is_empty() && (it.glyph_id().to_u32() != 0 || it.char_code() <= 0xff)
        }
        Glyph::Type3(it) => it.char_code() == u32::from(b' '),
    }
}

/// Word's bullets and check boxes come from Symbol and Wingdings, as private characters.
fn dingbat(c: char) -> char {
    match c {
        '\u{f0a7}' | '\u{f0b7}' => '•',
        '\u{f06f}' | '\u{f0a8}' => '☐',
        '\u{f0fc}' => '✓',
        '\u{f078}' | '\u{f0fd}' => '☒',
        '\u{f0fe}' => '☑',
        other => other,
    }
}
