//! The modules that read and write text.

pub mod codecs;
pub mod csv;
pub mod json;
pub mod regex;
pub mod string;
pub mod unicodedata;
