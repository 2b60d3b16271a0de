//! The standard library of Python for dlr: native modules here, and those written in Python in `python/`.

#![forbid(unsafe_code)]

mod gc;
mod math;
mod sys;
mod time;

use std::sync::Arc;

use dlr_core::LanguageContext;
use lang_python::Python;
use lang_python::import::ModuleDef;

macro_rules! written_in_python {
    ($($name:literal $(in $file:literal)?),* $(,)?) => {
        &[$(&ModuleDef::source($name, written_in_python!(@text $name $($file)?))),*]
    };
    (@text $name:literal) => { include_str!(concat!("../python/", $name, ".py")) };
    (@text $name:literal $file:literal) => { include_str!(concat!("../python/", $file)) };
}

static NATIVE: &[&ModuleDef] = &[&gc::MODULE, &math::MODULE, &sys::MODULE, &time::MODULE];
static PURE: &[&ModuleDef] = written_in_python!["abc", "enum"];

/// Python, with its standard library.
pub fn language() -> Arc<dyn LanguageContext> {
    Arc::new(Python::new(&[NATIVE, PURE].concat()))
}
