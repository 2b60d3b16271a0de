//! The standard library of Python for dlr.
//!
//! What CPython writes in C is here: in Rust where speed or the machine calls for it, and otherwise in `python/`.
//! A module may be in both, and then its Python part runs second. The feature `library` adds what CPython writes in
//! Python, which is under the PSF licence and comes from the `rustpython-pylib` crate.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod absent;
mod binary;
mod containers;
mod datetime;
mod io;
mod languages;
mod numbers;
mod posix;
mod sources;
mod system;
mod text;

use std::sync::Arc;

use dlr_core::LanguageContext;
use lang_python::Python;
use lang_python::import::{Library, ModuleDef};

static LIBRARY: Library =
    Library { natives: NATIVES, sources: sources::ALL, unpack: sources::unpack, explain_absence: absent::reason };

static NATIVES: &[&ModuleDef] = &[
    &ModuleDef::native("_messages", &[lang_python::DIALECT_NATIVES]),
    &binary::array::MODULE,
    &binary::binascii::MODULE,
    &binary::hashes::MODULE,
    &binary::pickle::MODULE,
    &binary::structs::MODULE,
    &binary::zlib::MODULE,
    &containers::bisect::MODULE,
    &containers::collections::MODULE,
    &containers::functools::MODULE,
    &containers::heapq::MODULE,
    &containers::itertools::MODULE,
    &containers::operator::MODULE,
    &datetime::MODULE,
    &io::MODULE,
    &languages::MODULE,
    &numbers::cmath::MODULE,
    &numbers::math::MODULE,
    &numbers::random::MODULE,
    &posix::ERRNO,
    &posix::MODULE,
    &posix::SIGNAL,
    &system::abc::MODULE,
    &system::fibers::MODULE,
    &system::gc::MODULE,
    &system::imports::MODULE,
    &system::sys::MODULE,
    &system::time::MODULE,
    &system::types::MODULE,
    &system::weakref::MODULE,
    &text::codecs::MODULE,
    &text::csv::MODULE,
    &text::json::MODULE,
    &text::regex::MODULE,
    &text::string::MODULE,
    &text::unicodedata::MODULE,
];

/// Python, with its standard library.
pub fn language() -> Arc<dyn LanguageContext> {
    Arc::new(Python::new(&LIBRARY))
}
