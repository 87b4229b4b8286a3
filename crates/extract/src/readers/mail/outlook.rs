//! Outlook's `.msg`: a compound file with a stream for each property of a message, and a folder
//! for each recipient and attachment, as [MS-OXMSG] describes.

use std::io::Cursor;

use encoding_rs::{Encoding, UTF_16LE};
use office_oxide::cfb::CfbReader;

use super::{
    apart, encrypted, read_attached, rtf_body, write_attachment, write_body, write_people,
};
use crate::draft::Draft;
use crate::readers::{Context, html, text};
use crate::{Document, Format, Skip};

// The ids of properties.
const CLASS: u16 = 0x001a;
const SUBJECT: u16 = 0x0037;
const RECIPIENT_KIND: u16 = 0x0c15;
const SENDER_NAMES: [u16; 2] = [0x0042, 0x0c1a];
const SENDER_ADDRESSES: [u16; 4] = [0x5d02, 0x0065, 0x5d01, 0x0c1f];
const PLAIN_BODY: u16 = 0x1000;
const RTF_BODY: u16 = 0x1009;
const HTML_BODY: u16 = 0x1013;
const DISPLAY_NAME: u16 = 0x3001;
const RECIPIENT_ADDRESSES: [u16; 2] = [0x39fe, 0x3003];
const ATTACHED_DATA: u16 = 0x3701;
const ATTACHED_NAMES: [u16; 3] = [0x3707, 0x3704, DISPLAY_NAME];
const ATTACHED_TYPE: u16 = 0x370e;
const INTERNET_CODE_PAGE: u16 = 0x3fde;
const CODE_PAGE: u16 = 0x3ffd;

// The types of their values.
const INTEGER: u16 = 0x0003;
const OBJECT: u16 = 0x000d;
const LEGACY_STRING: u16 = 0x001e;
const UNICODE_STRING: u16 = 0x001f;
const BINARY: u16 = 0x0102;

pub(crate) fn read(bytes: &[u8], context: Context, draft: &mut Draft) -> Result<(), Skip> {
    let mut file = CfbReader::new(Cursor::new(bytes)).map_err(Skip::unreadable)?;
    if !file.has_root_entry("__properties_version1.0") {
        return Err(Skip::unreadable("not an Outlook message"));
    }
    let mut message = Object { file: &mut file, folder: String::new(), encoding: None, context };
    message.read_message(draft)
}

/// A message, a recipient or an attachment.
struct Object<'f, 'a> {
    file: &'f mut CfbReader<Cursor<&'a [u8]>>,
    /// Its path in the file, which is empty or ends in a slash.
    folder: String,
    /// That of its 8-bit strings.
    encoding: Option<&'static Encoding>,
    context: Context<'f>,
}

impl<'a> Object<'_, 'a> {
    fn read_message(&mut self, draft: &mut Draft) -> Result<(), Skip> {
        self.encoding = self.code_page(CODE_PAGE).or_else(|| self.code_page(INTERNET_CODE_PAGE));
        let plain = self.string(PLAIN_BODY).unwrap_or_default();
        let formatted = self.formatted_body()?;
        let is_sealed = self.string(CLASS).is_some_and(|class| class.ends_with(".SMIME"));
        if is_sealed && plain.is_empty() && formatted.sections.is_empty() {
            return Err(encrypted());
        }
        draft.push_line(&self.string(SUBJECT).unwrap_or_default())?;
        write_people(&self.person(&SENDER_NAMES, &SENDER_ADDRESSES), draft)?;
        self.read_recipients(draft)?;
        write_body(formatted, &plain, draft)?;
        let attachments = self.folders("__attach");
        attachments.iter().try_for_each(|folder| self.open(folder).read_attachment(draft))
    }

    fn read_recipients(&mut self, draft: &mut Draft) -> Result<(), Skip> {
        let (mut to, mut copies) = (Vec::new(), Vec::new());
        for folder in self.folders("__recip") {
            let mut recipient = self.open(&folder);
            let is_copy = recipient.integer(RECIPIENT_KIND).is_some_and(|kind| kind > 1);
            let people = if is_copy { &mut copies } else { &mut to };
            people.extend(recipient.person(&[DISPLAY_NAME], &RECIPIENT_ADDRESSES));
        }
        write_people(&to, draft)?;
        write_people(&copies, draft)
    }

    /// A name and an address. Exchange's own addresses, which have no `@`, mean nothing to anyone.
    fn person(&mut self, names: &[u16], addresses: &[u16]) -> Vec<String> {
        let name = names.iter().find_map(|&id| self.string(id));
        let address =
            addresses.iter().filter_map(|&id| self.string(id)).find(|it| it.contains('@'));
        name.into_iter().chain(address).collect()
    }

    fn formatted_body(&mut self) -> Result<Document, Skip> {
        let context = self.context;
        let page = match self.value(HTML_BODY, BINARY) {
            Some(bytes) => {
                let declared = self.code_page(INTERNET_CODE_PAGE);
                Some(text::decode_declared(&bytes, declared, context.language)?.into_owned())
            }
            None => self.string(HTML_BODY),
        };
        match (page, self.value(RTF_BODY, BINARY)) {
            (Some(page), _) => apart(context, |draft| html::read(&page, draft)),
            (None, Some(compressed)) => rtf_body::read(&compressed, context),
            (None, None) => Ok(Document::default()),
        }
    }

    fn read_attachment(&mut self, draft: &mut Draft) -> Result<(), Skip> {
        let name = ATTACHED_NAMES.iter().find_map(|&id| self.string(id));
        let content = match self.value(ATTACHED_DATA, BINARY) {
            Some(bytes) => {
                // A signed message is kept whole, as it came.
                let is_signed = self.string(ATTACHED_TYPE).as_deref() == Some("multipart/signed");
                let format =
                    name.as_ref().and_then(Format::of).or(is_signed.then_some(Format::Eml));
                format.and_then(|format| read_attached(bytes, format, self.context))
            }
            None => self.attached_message(),
        };
        write_attachment(name.as_deref(), content, draft)
    }

    fn attached_message(&mut self) -> Option<Document> {
        let context = self.context.deeper()?;
        let folder = self.path(ATTACHED_DATA, OBJECT);
        let mut message = Object { context, ..self.open(&folder) };
        apart(context, |draft| message.read_message(draft)).ok()
    }

    /// The folders of this kind, which are numbered from 0.
    fn folders(&self, kind: &str) -> Vec<String> {
        let paths = (0..).map(|number| format!("{}{kind}_version1.0_#{number:08X}", self.folder));
        paths.take_while(|path| self.file.find_entry_by_path(path).is_some()).collect()
    }

    fn open(&mut self, folder: &str) -> Object<'_, 'a> {
        let (encoding, context) = (self.encoding, self.context);
        Object { file: self.file, folder: format!("{folder}/"), encoding, context }
    }

    fn string(&mut self, id: u16) -> Option<String> {
        let text = match self.value(id, UNICODE_STRING) {
            Some(bytes) => UTF_16LE.decode(&bytes).0.into_owned(),
            None => {
                let bytes = self.value(id, LEGACY_STRING)?;
                text::decode_declared(&bytes, self.encoding, self.context.language).ok()?.into()
            }
        };
        Some(text.trim_end_matches('\0').to_owned()).filter(|text| !text.trim().is_empty())
    }

    fn code_page(&mut self, id: u16) -> Option<&'static Encoding> {
        codepage::to_encoding_no_replacement(self.integer(id)?.try_into().ok()?)
    }

    /// Short values share one stream. It has 16 bytes for each, after a header of varying length.
    fn integer(&mut self, id: u16) -> Option<u32> {
        let path = format!("{}__properties_version1.0", self.folder);
        let stream = self.file.open_stream_by_path(&path).ok()?;
        let tag = (u32::from(id) << 16 | u32::from(INTEGER)).to_le_bytes();
        let entry = stream.rchunks_exact(16).find(|entry| entry.starts_with(&tag))?;
        Some(u32::from_le_bytes(*entry[8..].first_chunk()?))
    }

    fn value(&mut self, id: u16, kind: u16) -> Option<Vec<u8>> {
        self.file.open_stream_by_path(&self.path(id, kind)).ok()
    }

    fn path(&self, id: u16, kind: u16) -> String {
        format!("{}__substg1.0_{id:04X}{kind:04X}", self.folder)
    }
}
