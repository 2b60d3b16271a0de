//! The languages that come with dlr.

use crate::{RuntimeBuilder, ScriptRuntime};

/// Defines the type that adds a language to a runtime, in builds that have its feature.
macro_rules! language {
    ($(#[$doc:meta])* $name:ident, $feature:literal, $context:path) => {
        $(#[$doc])*
        #[cfg(feature = $feature)]
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name;

        #[cfg(feature = $feature)]
        impl crate::Language for $name {
            fn into_context(self) -> std::sync::Arc<dyn dlr_core::LanguageContext> {
                $context()
            }
        }
    };
}

language!(
    #[doc = "Python 3.14."]
    Python,
    "python",
    lang_python_modules::language
);
language!(
    #[doc = "Ruby 4.0."]
    Ruby,
    "ruby",
    lang_ruby_libraries::language
);

/// A builder that already has each language that this build of dlr includes.
pub fn all_languages() -> RuntimeBuilder {
    let builder = ScriptRuntime::builder();
    #[cfg(feature = "python")]
    let builder = builder.language(Python);
    #[cfg(feature = "ruby")]
    let builder = builder.language(Ruby);
    builder
}
