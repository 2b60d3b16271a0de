//! Python's lowering, and whatever the program then does.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| dlr_fuzz::run_source("python", text));
