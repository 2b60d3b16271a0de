//! Ruby's standard library for dlr: what `require` finds inside the binary.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

use std::sync::Arc;

use dlr_core::LanguageContext;
use lang_ruby::{Library, Ruby};

static LIBRARIES: &[Library] = &[];

/// Ruby, with its standard library.
pub fn language() -> Arc<dyn LanguageContext> {
    Arc::new(Ruby::new(LIBRARIES))
}
