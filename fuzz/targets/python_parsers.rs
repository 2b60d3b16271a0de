//! The parsers in Python's library.

#![no_main]

use std::sync::LazyLock;

use dlr_fuzz::Parsers;

static PARSERS: LazyLock<Parsers> = LazyLock::new(|| Parsers::new("python", include_str!("../drivers/parsers.py")));

libfuzzer_sys::fuzz_target!(|input: &[u8]| PARSERS.feed(input));
