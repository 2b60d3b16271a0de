//! The standard library of Python for dlr: native modules here, those written in Python in `python/`, and some
//! of CPython's own, which are under the PSF licence and come from the `rustpython-pylib` crate.

#![forbid(unsafe_code)]

mod deque;
mod files;
mod gc;
mod languages;
mod math;
mod random;
mod regex;
mod sys;
mod time;
mod weakref;

use std::sync::Arc;

use dlr_core::LanguageContext;
use lang_python::Python;
use lang_python::import::ModuleDef;

/// Embeds `$directory/NAME.py`, or the file that is given, for each name.
macro_rules! sources {
    ($directory:expr; $($name:literal $(in $file:literal)?),* $(,)?) => {
        &[$(&ModuleDef::source($name, sources!(@text $directory, $name $($file)?))),*]
    };
    (@text $directory:expr, $name:literal) => { include_str!(concat!($directory, "/", $name, ".py")) };
    (@text $directory:expr, $name:literal $file:literal) => { include_str!(concat!($directory, "/", $file)) };
}

static NATIVE: &[&ModuleDef] = &[
    &deque::MODULE,
    &files::MODULE,
    &gc::MODULE,
    &ModuleDef::native("_messages", &[lang_python::DIALECT_NATIVES]),
    &languages::MODULE,
    &math::MODULE,
    &random::MODULE,
    &regex::MODULE,
    &sys::MODULE,
    &time::MODULE,
    &weakref::MODULE,
];

static OWN: &[&ModuleDef] = sources![
    "../python";
    "_collections", "_dialect", "_exceptiongroup", "_frames", "_generics", "_string", "_thread", "_types", "_weakref",
    "abc", "atexit", "codecs", "dataclasses", "enum", "io", "itertools", "os", "re", "traceback", "typing",
];

/// The modules of CPython's own library that run here unchanged.
static FROM_CPYTHON: &[&ModuleDef] = sources![
    env!("CPYTHON_LIB");
    "__future__", "_collections_abc", "_weakrefset", "bisect", "collections" in "collections/__init__.py", "colorsys",
    "contextlib", "copy", "copyreg", "fractions", "functools", "graphlib", "heapq", "json" in "json/__init__.py", "json.decoder" in "json/decoder.py",
    "json.encoder" in "json/encoder.py", "json.scanner" in "json/scanner.py",
    "keyword", "numbers", "operator", "pprint", "random", "reprlib",
    "string" in "string/__init__.py", "textwrap", "types", "weakref",
];

/// Python, with its standard library.
pub fn language() -> Arc<dyn LanguageContext> {
    Arc::new(Python::new(&[NATIVE, OWN, FROM_CPYTHON].concat()))
}
