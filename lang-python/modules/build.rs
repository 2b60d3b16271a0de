//! Tells the crate where the sources of CPython's library are, so that it can embed some of them.

fn main() {
    println!("cargo::rustc-env=CPYTHON_LIB={}", rustpython_pylib::LIB_PATH);
    println!("cargo::rerun-if-changed=build.rs");
}
