//! The languages that come with dlr.

use crate::{RuntimeBuilder, ScriptRuntime};

/// A builder that already has each language that this build of dlr includes.
pub fn all_languages() -> RuntimeBuilder {
    ScriptRuntime::builder()
}
