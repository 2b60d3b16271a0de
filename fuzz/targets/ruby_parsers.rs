//! The parsers in Ruby's library.

#![no_main]

use std::sync::LazyLock;

use dlr_fuzz::Parsers;

static PARSERS: LazyLock<Parsers> = LazyLock::new(|| Parsers::new("ruby", include_str!("../drivers/parsers.rb")));

libfuzzer_sys::fuzz_target!(|input: &[u8]| PARSERS.feed(input));
