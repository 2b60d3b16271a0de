//! The modules that are written in Python, as the build script has packed them.

use std::ops::Range;

#[cfg(feature = "library")]
use lang_python::import::Postponed;
use lang_python::import::SourceDef;

static ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/sources.lz4"));
pub static ALL: &[SourceDef] = &include!(concat!(env!("OUT_DIR"), "/sources.rs"));

const fn part(range: Range<usize>) -> &'static [u8] {
    ARCHIVE.split_at(range.end).0.split_at(range.start).1
}

pub fn unpack(packed: &[u8]) -> Vec<u8> {
    lz4_flex::block::decompress_size_prepended(packed).expect("the build script packed it")
}
