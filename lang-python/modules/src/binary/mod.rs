//! The modules that work on bytes.

pub mod array;
pub mod binascii;
pub mod hashes;
pub mod pickle;
pub mod structs;
pub mod zlib;
