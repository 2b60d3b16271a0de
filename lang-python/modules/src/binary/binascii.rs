//! `binascii`, on the shared encodings. `python/binascii.py` adds its errors and quoted-printable.

use dlr_library::transfer::{self, Base64, Base64Flaw, Padding};
use lang_python::import::ModuleDef;
use lang_python::objects::bytes::{Bytes, hex};
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("binascii", &[functions::NATIVES, crc::NATIVES]);

fn error(cx: &mut Context, message: impl AsRef<str>) -> Error {
    ops::library_error(cx, "binascii", "Error", message)
}

/// The low 32 bits of a checksum so far.
pub fn checksum(cx: &Context, value: Option<Int>, initial: u32) -> u32 {
    value.map_or(initial, |value| {
        dlr_core::library::integer::and(cx, value.0, Value::int(u32::MAX.into())).as_int().unwrap_or(0) as u32
    })
}

fn base64_problem(decoded: &Base64, is_strict: bool) -> Option<String> {
    let flaw = decoded.flaw.as_ref().filter(|_| is_strict).map(|flaw| match flaw {
        Base64Flaw::Foreign => "Only base64 data is allowed",
        Base64Flaw::LeadingPadding => "Leading padding not allowed",
        Base64Flaw::ExcessPadding => "Excess padding not allowed",
        Base64Flaw::DiscontinuousPadding => "Discontinuous padding not allowed",
        Base64Flaw::ExcessData => "Excess data after padding",
    });
    let stray = || {
        format!(
            "Invalid base64-encoded string: number of data characters ({}) cannot be 1 more than a multiple of 4",
            decoded.letters
        )
    };
    flaw.map(String::from)
        .or_else(|| (decoded.letters % 4 == 1).then(stray))
        .or_else(|| decoded.is_unfinished.then(|| "Incorrect padding".into()))
}

/// `zlib` has this too.
#[natives]
pub(super) mod crc {
    #[native]
    fn crc32(cx: &Context, data: Bytes, value: Option<Int>) -> Result<u32> {
        dlr_library::digest::crc32(cx, data.get(cx), checksum(cx, value, 0))
    }
}

#[natives]
mod functions {
    /// The bytes of a buffer, or of a string that is ASCII.
    #[native]
    fn _ascii(cx: &mut Context, data: Value) -> Result<Bytes> {
        match Str::of(cx, data) {
            Some(text) if text.0.is_ascii(cx) => Ok(Bytes::new(cx, text.bytes(cx))),
            Some(_) => Err(value_error("string argument should contain only ASCII characters")),
            None => Bytes::from_buffer(cx, data)?.ok_or_else(|| {
                type_error(format!("argument should be bytes, buffer or ASCII string, not '{}'", type_name(cx, data)))
            }),
        }
    }

    #[native]
    fn b2a_base64(
        cx: &mut Context,
        data: Bytes,
        #[keyword]
        #[default(true)]
        newline: bool,
    ) -> Result<Value> {
        cx.reserve(2 * data.get(cx).len())?;
        Ok(new_bytes(cx, (transfer::encode_base64(cx, data.get(cx))? + if newline { "\n" } else { "" }).as_bytes()))
    }

    #[native]
    fn a2b_base64(
        cx: &mut Context,
        data: Value,
        #[keyword]
        #[default(false)]
        strict_mode: bool,
    ) -> Result<Value> {
        let text = _ascii(cx, data)?;
        let decoded = transfer::decode_base64(cx, text.get(cx), Padding::Skipped)?;
        match base64_problem(&decoded, strict_mode) {
            Some(problem) => Err(error(cx, problem)),
            None => Ok(new_bytes(cx, &decoded.bytes)),
        }
    }

    #[native(alias = "hexlify")]
    fn b2a_hex(
        cx: &mut Context,
        #[named] data: Bytes,
        #[named] sep: Option<Value>,
        #[named]
        #[default(1)]
        bytes_per_sep: i32,
    ) -> Result<Value> {
        let separator = hex::separator(cx, sep)?;
        cx.reserve(3 * data.get(cx).len())?;
        Ok(new_bytes(cx, hex::show(cx, data.get(cx), separator, bytes_per_sep)?.as_bytes()))
    }

    #[native(alias = "unhexlify")]
    fn a2b_hex(cx: &mut Context, data: Value) -> Result<Value> {
        let text = _ascii(cx, data)?;
        let problem = if text.get(cx).len() % 2 == 1 { "Odd-length string" } else { "Non-hexadecimal digit found" };
        transfer::decode_hex(cx, text.get(cx))?.map(|bytes| new_bytes(cx, &bytes)).ok_or_else(|| error(cx, problem))
    }

    #[native]
    fn b2a_uu(
        cx: &mut Context,
        data: Bytes,
        #[keyword]
        #[default(false)]
        backtick: bool,
    ) -> Result<Value> {
        if data.get(cx).len() > 45 {
            return Err(error(cx, "At most 45 bytes at once"));
        }
        let mut line = Vec::new();
        transfer::encode_uu_line(&mut line, data.get(cx), if backtick { b'`' } else { b' ' });
        Ok(new_bytes(cx, &line))
    }

    #[native]
    fn a2b_uu(cx: &mut Context, data: Value) -> Result<Value> {
        let mut line = _ascii(cx, data)?.get(cx).to_vec();
        let Some(first) = line.first() else { return Err(error(cx, "Missing length byte")) };
        let count = usize::from(first.wrapping_sub(b' ') & 63);
        line.truncate(line.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |last| last + 1));
        let (letters, rest) =
            line.get(1..).unwrap_or_default().split_at((count * 4).div_ceil(3).min(line.len().saturating_sub(1)));
        if letters.iter().any(|letter| !(b' '..=b'`').contains(letter)) {
            return Err(error(cx, "Illegal char"));
        }
        if rest.iter().any(|letter| !b" `".contains(letter)) {
            return Err(error(cx, "Trailing garbage"));
        }
        let mut bytes = Vec::new();
        transfer::decode_uu_line(&mut bytes, &line);
        bytes.resize(count, 0);
        Ok(new_bytes(cx, &bytes))
    }

    /// The CRC-16 of CCITT.
    #[native]
    fn crc_hqx(cx: &Context, data: Bytes, value: Int) -> u32 {
        let shift = |crc: u16, _| crc << 1 ^ if crc >> 15 == 1 { 0x1021 } else { 0 };
        data.get(cx)
            .iter()
            .fold(checksum(cx, Some(value), 0) as u16, |crc, &byte| (0..8).fold(crc ^ u16::from(byte) << 8, shift))
            .into()
    }
}
