//! What the languages' standard libraries share, written once.
//!
//! It is apart from the core so that a language which needs none of it links none of its dependencies.
//!
//! | Need | Here |
//! |---|---|
//! | seeded random numbers | [`random`] |
//! | numbers as bytes | [`packing`] |
//! | reading JSON, and quoting its strings | [`json`] |
//! | MD5, SHA, BLAKE2, CRC-32 | [`digest`] |
//! | base64, hexadecimal, quoted-printable, uuencoding | [`transfer`] |
//! | dates and time zones | [`calendar`], [`zone`] |
//! | encodings that predate Unicode | [`charset`] |
//! | Unicode's normal forms | [`normalize`] |
//! | the names of errors, signals and flags | [`constants`] |
//!
//! Whatever loops over a script's data takes the context, and ends early if the script is stopped. Results are at most
//! a small multiple of their input, which the caller reserves.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod calendar;
pub mod charset;
pub mod constants;
pub mod digest;
pub mod json;
pub mod normalize;
pub mod packing;
pub mod random;
pub mod transfer;
pub mod zone;

use dlr_core::{Context, Result};

/// How much is worked through between checks for a stop. It is a whole number of base64's groups.
const STRIDE: usize = 3 << 16;

/// Gives `work` all of `bytes`, a part at a time, unless the script is stopped.
fn in_strides(cx: &Context, bytes: &[u8], mut work: impl FnMut(&[u8])) -> Result<()> {
    bytes.chunks(STRIDE).try_for_each(|part| cx.check_stop().map(|()| work(part)))
}
