//! Kernel's functions.

pub mod control;
pub mod conversion;

pub mod loading;
