//! Base64. Scripts expect damaged input to be read as far as it can be, and to be told exactly how it is damaged.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use dlr_core::{Context, Result};

use crate::in_strides;

/// `bytes` in the standard alphabet, padded, on one line.
pub fn encode_base64(cx: &Context, bytes: &[u8]) -> Result<String> {
    let mut text = String::with_capacity(bytes.len().div_ceil(3) * 4);
    in_strides(cx, bytes, |part| STANDARD.encode_string(part, &mut text))?;
    Ok(text)
}

/// What could be read of a text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Base64 {
    /// The bytes, with any of an unfinished last group.
    pub bytes: Vec<u8>,
    /// How many letters of the alphabet were read. One more than a multiple of four cannot be right.
    pub letters: usize,
    /// Whether the last group is neither whole nor padded.
    pub is_unfinished: bool,
    /// Whether the last letter has bits set that belong to no byte.
    pub has_spare_bits: bool,
    /// The first thing that a strict reader objects to on the way.
    pub flaw: Option<Base64Flaw>,
}

/// Something that a lenient reader passes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base64Flaw {
    /// A byte that is not in the alphabet.
    Foreign,
    /// Padding at the very start.
    LeadingPadding,
    /// More padding than a group has room for.
    ExcessPadding,
    /// A letter after some padding.
    DiscontinuousPadding,
    /// A letter after whole padding.
    ExcessData,
}

/// What padding does, after at least two letters of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Padding {
    /// Its first `=` ends the text.
    Ends,
    /// Any letters after it carry on the same group.
    Skipped,
}

/// Reads `text` leniently.
pub fn decode_base64(cx: &Context, text: &[u8], padding: Padding) -> Result<Base64> {
    let mut read = Base64 { bytes: Vec::with_capacity(text.len() / 4 * 3), ..Base64::default() };
    // Whole groups of plain letters, which is usually all but the last, need none of the care below.
    for stride in text[..text.len().saturating_sub(1) / 4 * 4].chunks(crate::STRIDE / 4 * 4) {
        cx.check_stop()?;
        if stride.ends_with(b"=") || STANDARD.decode_vec(stride, &mut read.bytes).is_err() {
            break;
        }
        read.letters += stride.len();
    }
    read.bytes.truncate(read.letters / 4 * 3);
    let (mut bits, mut pads) = (0_u32, 0);
    let is_padded =
        |in_group: usize, pads: usize| in_group >= 2 && (in_group + pads >= 4 || pads > 0 && padding == Padding::Ends);
    for (index, &byte) in text.iter().enumerate().skip(read.letters) {
        if index % crate::STRIDE == 0 {
            cx.check_stop()?;
        }
        let in_group = read.letters % 4;
        let flaw = match (SEXTETS[usize::from(byte)], byte) {
            (Some(sextet), _) => {
                bits = bits << 6 | u32::from(sextet);
                if in_group > 0 {
                    read.bytes.push((bits >> (6 - 2 * in_group)) as u8);
                }
                read.letters += 1;
                match std::mem::take(&mut pads) {
                    0 => None,
                    pads if is_padded(in_group, pads) => Some(Base64Flaw::ExcessData),
                    _ => Some(Base64Flaw::DiscontinuousPadding),
                }
            }
            (None, b'=') if index == 0 => Some(Base64Flaw::LeadingPadding),
            (None, b'=') if in_group == 0 => Some(Base64Flaw::ExcessPadding),
            (None, b'=') => {
                pads += 1;
                (in_group >= 2 && in_group + pads > 4).then_some(Base64Flaw::ExcessPadding)
            }
            (None, _) => Some(Base64Flaw::Foreign),
        };
        read.flaw = read.flaw.or(flaw);
        if padding == Padding::Ends && is_padded(in_group, pads) {
            break;
        }
    }
    read.is_unfinished = !is_padded(read.letters % 4, pads) && !read.letters.is_multiple_of(4);
    read.has_spare_bits = bits & ((1 << (read.letters % 4 * 6 % 8)) - 1) != 0;
    Ok(read)
}

static SEXTETS: [Option<u8>; 256] = {
    let alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let (mut table, mut sextet) = ([None; 256], 0);
    while sextet < alphabet.len() {
        table[alphabet[sextet] as usize] = Some(sextet as u8);
        sextet += 1;
    }
    table
};
