//! Each library, used as its own documentation recommends for speed. Any failure is a panic.

mod dlr;
#[cfg(feature = "peers")]
mod mlua;
#[cfg(feature = "peers")]
mod pyo3;
#[cfg(feature = "peers")]
mod rhai;

use std::any::Any;
use std::time::Duration;

use crate::orders::{Catalogue, Order};

/// An interpreter that has loaded the functions in `scripts/`.
pub trait Session {
    /// Calls `add(sum, 1)` this often, keeping any lock throughout.
    fn count_up(&self, calls: i64) -> i64;

    /// The same, taking the lock for each call. `None` if there is no lock.
    fn count_up_locking(&self, _calls: i64) -> Option<i64> {
        None
    }

    /// Calls a function that loops `turns` times.
    fn run_loop(&self, function: &str, order: Order, turns: i64) -> i64;

    /// Builds the first `count` orders, and sums their discounts.
    fn price(&self, count: i64) -> i64;

    /// Returns whether it can time scripts out.
    fn set_timeout(&mut self, timeout: Duration) -> bool;

    /// Passes `catalogue` through `identity`, as plain data.
    fn round_trip(&self, catalogue: &Catalogue) -> Catalogue;

    fn evaluate(&self, expression: &str) -> i64;

    /// The sum of [`FORMULA`], compiled once, for each `x` below `count`.
    fn run_compiled(&self, count: i64) -> i64;

    /// Sets `x` to each number below `count`, and adds up what it reads back.
    fn exchange_variable(&self, count: i64) -> i64;

    /// Counts up through async entries, each of which awaits one async host function.
    fn count_up_async(&self, _calls: i64) -> Option<i64> {
        None
    }

    /// Makes `host_add` a script's function, unless the library cannot.
    fn replace_host_add(&self, _by: Neighbour) -> Option<()> {
        None
    }
}

/// A library, ready to make interpreters on any thread.
pub trait Library: Sync {
    /// The value of `1+1` in a new interpreter, and the interpreter.
    fn start(&self) -> (i64, Box<dyn Any>);

    /// Whether the interpreters that [`Library::start`] makes are isolated from each other.
    fn has_isolation(&self) -> bool {
        true
    }

    fn session(&self) -> Box<dyn Session>;

    /// Imports six modules of Python's library into a new interpreter, unless it cannot.
    fn import_modules(&self) -> Option<()> {
        None
    }
}

pub struct Contender {
    pub name: &'static str,
    pub open: fn() -> Box<dyn Library>,
}

#[derive(Clone, Copy)]
pub enum Neighbour {
    OtherLanguage,
    OtherScope,
}

/// It means the same in every language.
const FORMULA: &str = "x * 2 + 1";

pub const PYTHON: &str = "dlr Python";
pub const RUBY: &str = "dlr Ruby";
pub const MLUA: &str = "mlua LuaJIT";
pub const PYO3: &str = "PyO3";

pub static CONTENDERS: &[Contender] = &[
    Contender { name: PYTHON, open: || dlr::open("python", include_str!("../../scripts/crossings.py")) },
    Contender { name: RUBY, open: || dlr::open("ruby", include_str!("../../scripts/crossings.rb")) },
    #[cfg(feature = "peers")]
    Contender { name: MLUA, open: || Box::new(mlua::LuaJit) },
    #[cfg(feature = "peers")]
    Contender { name: "rhai", open: || Box::new(rhai::Rhai) },
    #[cfg(feature = "peers")]
    Contender { name: PYO3, open: || Box::new(pyo3::CPython) },
];
