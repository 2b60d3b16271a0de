//! The shared library. The expected values are those of CPython 3.14 and CRuby 4.0.

mod json;
mod numbers;
mod text;
mod time;

use dlr_core::{Context, Options, Result, Runtime, Scope};

fn in_scope(test: impl FnOnce(&mut Context) -> Result<()>) {
    Scope::new(&Runtime::new(Vec::new(), Options { gc_stress: true, ..Options::default() })).enter(test).unwrap();
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
