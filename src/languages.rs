//! The languages that come with dlr.

use crate::{RuntimeBuilder, ScriptRuntime};

/// Python 3.14.
#[cfg(feature = "python")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Python;

#[cfg(feature = "python")]
impl crate::Language for Python {
    fn into_context(self) -> std::sync::Arc<dyn dlr_core::LanguageContext> {
        lang_python_modules::language()
    }
}

/// Ruby 4.0.
#[cfg(feature = "ruby")]
#[derive(Clone, Copy, Debug, Default)]
pub struct Ruby;

#[cfg(feature = "ruby")]
impl crate::Language for Ruby {
    fn into_context(self) -> std::sync::Arc<dyn dlr_core::LanguageContext> {
        lang_ruby_libraries::language()
    }
}

/// A builder that already has each language that this build of dlr includes.
pub fn all_languages() -> RuntimeBuilder {
    let builder = ScriptRuntime::builder();
    #[cfg(feature = "python")]
    let builder = builder.language(Python);
    #[cfg(feature = "ruby")]
    let builder = builder.language(Ruby);
    builder
}
