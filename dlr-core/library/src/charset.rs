//! The encodings that predate Unicode, a character at a time, so that each language handles errors in its own way.
//!
//! The tables are those of the WHATWG and of DOS. Where browsers read a standard's name as its Windows superset, the
//! standard's own meaning is restored, except that Big5 accepts the Hong Kong extensions.

use std::ops::RangeInclusive;

use encoding_rs::{DecoderResult, EncoderResult, Encoding};
use oem_cp::code_table::{DECODING_TABLE_CP_MAP, ENCODING_TABLE_CP_MAP};

/// An encoding that agrees with ASCII.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charset(Table);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Table {
    /// As browsers have it.
    Web(&'static Encoding),
    /// A part of ISO 8859, in which the bytes from 0x80 to 0x9F are control characters.
    Iso(&'static Encoding),
    /// A Windows code page, whose gaps browsers fill with control characters.
    Windows(&'static Encoding),
    /// JIS X 0208 with the standard's own mapping.
    Jis(&'static Encoding),
    /// The part of a Windows code page in which both bytes are above 0xA0.
    Euc(&'static Encoding),
    /// A DOS code page.
    Dos(u16),
}

/// Why some bytes are not a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undecodable {
    /// They are the start of one.
    Incomplete,
    /// They are not, or the character is not in Unicode.
    Invalid,
}

const CONTROLS: RangeInclusive<u32> = 0x80..=0x9f;

/// Characters of JIS X 0208 as Windows maps them, and as the standard does.
const JIS_VARIANTS: [(char, char); 6] = [('～', '〜'), ('∥', '‖'), ('－', '−'), ('￠', '¢'), ('￡', '£'), ('￢', '¬')];

impl Charset {
    /// The encoding with a name such as `ISO-8859-2`, `cp1252`, `IBM437` or `euc_jp`, whatever its case and hyphens.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace(['-', '_', ' '], "");
        let web = |label: String| Encoding::for_label(label.as_bytes());
        let page = ["cp", "ibm", "windows"].iter().find_map(|prefix| name.strip_prefix(prefix)?.parse().ok());
        Some(Self(match (&*name, page) {
            ("windows31j", _) | (_, Some(932)) => Table::Web(encoding_rs::SHIFT_JIS),
            ("gbk", _) | (_, Some(936)) => Table::Web(encoding_rs::GBK),
            ("big5" | "big5hkscs", _) | (_, Some(950)) => Table::Web(encoding_rs::BIG5),
            (_, Some(949)) => Table::Web(encoding_rs::EUC_KR),
            (_, Some(51932)) => Table::Web(encoding_rs::EUC_JP),
            (_, Some(page @ (874 | 1250..=1258))) => Table::Windows(web(format!("windows-{page}"))?),
            (_, Some(page)) if DECODING_TABLE_CP_MAP.contains_key(&page) => Table::Dos(page),
            ("shiftjis" | "sjis", _) => Table::Jis(encoding_rs::SHIFT_JIS),
            ("eucjp", _) => Table::Jis(encoding_rs::EUC_JP),
            ("euckr", _) => Table::Euc(encoding_rs::EUC_KR),
            ("gb2312" | "euccn", _) => Table::Euc(encoding_rs::GBK),
            ("gb18030", _) => Table::Web(encoding_rs::GB18030),
            ("koi8r", _) => Table::Web(encoding_rs::KOI8_R),
            ("koi8u", _) => Table::Web(encoding_rs::KOI8_U),
            ("macroman", _) => Table::Web(encoding_rs::MACINTOSH),
            ("maccyrillic", _) => Table::Web(encoding_rs::X_MAC_CYRILLIC),
            ("tis620", _) => Table::Iso(encoding_rs::WINDOWS_874),
            _ => Table::Iso(web(format!("iso-8859-{}", name.strip_prefix("iso8859")?))?),
        }))
    }

    /// Whether every character is one byte.
    pub fn is_single_byte(self) -> bool {
        match self.0 {
            Table::Web(table) => table.is_single_byte(),
            Table::Jis(_) | Table::Euc(_) => false,
            Table::Iso(_) | Table::Windows(_) | Table::Dos(_) => true,
        }
    }

    /// The character that `bytes` start with, and its length.
    pub fn decode(self, bytes: &[u8]) -> Result<(char, usize), Undecodable> {
        let &first = bytes.first().ok_or(Undecodable::Incomplete)?;
        let (character, length) = match self.0 {
            _ if first.is_ascii() => return Ok((first.into(), 1)),
            Table::Iso(_) if CONTROLS.contains(&first.into()) => return Ok((first.into(), 1)),
            Table::Dos(page) => {
                (DECODING_TABLE_CP_MAP[&page].decode_char_checked(first).ok_or(Undecodable::Invalid)?, 1)
            }
            Table::Web(table) | Table::Iso(table) | Table::Windows(table) | Table::Jis(table) | Table::Euc(table) => {
                decode_first(table, bytes)?
            }
        };
        let is_extension = match self.0 {
            Table::Windows(_) | Table::Dos(_) => CONTROLS.contains(&character.into()),
            Table::Euc(_) => bytes[..length].iter().any(|&byte| byte <= 0xa0),
            // The rows that NEC and IBM added, and those left to users.
            Table::Jis(table) if table == encoding_rs::SHIFT_JIS => matches!(first, 0x80 | 0x87 | 0xeb..),
            Table::Jis(_) => matches!(first, 0xad | 0xf5..),
            Table::Web(_) | Table::Iso(_) => false,
        };
        let variant = self.variants().find(|(windows, _)| *windows == character);
        if is_extension { Err(Undecodable::Invalid) } else { Ok((variant.map_or(character, |pair| pair.1), length)) }
    }

    /// The bytes of `character`, in `buffer`, if the encoding has it.
    pub fn encode(self, character: char, buffer: &mut [u8; 4]) -> Option<&[u8]> {
        let length = match self.0 {
            _ if character.is_ascii() => put(buffer, character as u8),
            Table::Iso(_) if CONTROLS.contains(&character.into()) => put(buffer, character as u8),
            Table::Dos(page) => put(buffer, *ENCODING_TABLE_CP_MAP[&page].get(&character)?),
            Table::Web(table) | Table::Iso(table) | Table::Windows(table) | Table::Jis(table) | Table::Euc(table) => {
                let variant = self.variants().find(|(_, standard)| *standard == character);
                encode_one(table, variant.map_or(character, |pair| pair.0), buffer)?
            }
        };
        // This rejects the superset's extensions, and the look-alikes that browsers substitute.
        Some(&buffer[..length]).filter(|bytes| self.decode(bytes) == Ok((character, length)))
    }

    fn variants(self) -> impl Iterator<Item = (char, char)> {
        let pairs: &[_] = match self.0 {
            Table::Jis(_) => &JIS_VARIANTS,
            // Browsers give two of its box-drawing characters to Belarusian.
            Table::Web(table) if table == encoding_rs::KOI8_U => &[('ў', '╝'), ('Ў', '╬')],
            _ => &[],
        };
        pairs.iter().copied()
    }
}

fn put(buffer: &mut [u8; 4], byte: u8) -> usize {
    buffer[0] = byte;
    1
}

fn decode_first(table: &'static Encoding, bytes: &[u8]) -> Result<(char, usize), Undecodable> {
    let (mut decoder, mut units) = (table.new_decoder_without_bom_handling(), [0; 4]);
    for (index, &byte) in bytes.iter().enumerate() {
        match decoder.decode_to_utf16_without_replacement(&[byte], &mut units, false) {
            (DecoderResult::InputEmpty, _, 0) => {}
            (DecoderResult::InputEmpty, _, count)
                if let [Ok(character)] = char::decode_utf16(units[..count].iter().copied()).collect::<Vec<_>>()[..] =>
            {
                return Ok((character, index + 1));
            }
            _ => return Err(Undecodable::Invalid),
        }
    }
    Err(Undecodable::Incomplete)
}

fn encode_one(table: &'static Encoding, character: char, buffer: &mut [u8; 4]) -> Option<usize> {
    let mut utf8 = [0; 4];
    let (outcome, _, length) =
        table.new_encoder().encode_from_utf8_without_replacement(character.encode_utf8(&mut utf8), buffer, true);
    (outcome == EncoderResult::InputEmpty).then_some(length)
}
