//! Ruby's standard library for dlr: what `require` finds inside the binary. The sources are in `lib`.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

use std::sync::Arc;

use dlr_core::LanguageContext;
use lang_ruby::{Library, Ruby};

macro_rules! libraries {
    ($($name:literal),* $(,)?) => {
        &[$(Library { name: $name, source: include_str!(concat!("../lib/", $name, ".rb")), natives: &[] }),*]
    };
}

static LIBRARIES: &[Library] = libraries![
    "base64",
    "benchmark",
    "delegate",
    "forwardable",
    "monitor",
    "ostruct",
    "pp",
    "prettyprint",
    "rbconfig/sizeof",
    "rbconfig",
    "singleton",
    "stringio",
    "strscan"
];

/// Ruby, with its standard library.
pub fn language() -> Arc<dyn LanguageContext> {
    Arc::new(Ruby::new(LIBRARIES))
}
