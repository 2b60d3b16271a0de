//! Kernel's functions.

pub mod control;
pub mod conversion;
pub mod format;
pub mod loading;
