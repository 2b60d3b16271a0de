//! What is measured. Every row checks its results.

use std::hint::black_box;
use std::process::Command;
use std::sync::Barrier;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use crate::contenders::{Contender, Library, MLUA, Neighbour, PYO3, Session};
use crate::orders::{catalogue, order};

const CALLS: i64 = 1_000_000;
const ORDERS: i64 = 100_000;
const TOTAL_DISCOUNT: i64 = 176_702_905;
const SCOPES: i64 = 1000;
const STRINGS: i64 = 10_000;
const ROUND_TRIPS: i64 = 300;

/// A contender, with the interpreter that all of one row's rounds use.
pub struct Entrant {
    pub contender: &'static Contender,
    pub library: Box<dyn Library>,
    pub session: Box<dyn Session>,
}

pub struct Row {
    pub title: &'static str,
    pub target: Target,
    /// `None` if the library cannot do it.
    pub measure: fn(&mut Entrant) -> Option<f64>,
}

pub enum Target {
    /// So many times less than this peer.
    Beats(&'static str, f64),
    /// At most so many times the row above.
    NearRowAbove(f64),
    /// A figure of which more is better.
    AtLeast(f64),
    /// No target, but the ratio to this peer is shown.
    Beside(&'static str),
    None,
}

pub static ROWS: &[Row] = &[
    Row {
        title: "First 1+1 in a new process, µs",
        target: Target::Beats(PYO3, 10.0),
        measure: |it| in_child(it, FIRST),
    },
    Row {
        title: "Another isolated scope and 1+1, µs",
        target: Target::Beats(MLUA, 2.0),
        measure: |it| {
            let run = || it.library.has_isolation().then(|| (0..SCOPES).map(|_| it.library.start().0).sum());
            Some(time(SCOPES, 2 * SCOPES, run)? / 1000.0)
        },
    },
    Row {
        title: "Its memory, over 1,000 live, KiB",
        target: Target::Beats(MLUA, 2.0),
        measure: |it| it.library.has_isolation().then(|| in_child(it, MEMORY))?,
    },
    Row {
        title: "Host calls add(s, 1), holding the scope, ns",
        target: Target::Beats(MLUA, 2.0),
        measure: |it| time(CALLS, CALLS, || Some(it.session.count_up(CALLS))),
    },
    Row {
        title: "The same, locking for each call, ns",
        target: Target::Beats(PYO3, 2.0),
        measure: |it| time(CALLS, CALLS, || it.session.count_up_locking(CALLS)),
    },
    Row {
        title: "Script loop calls a host add(s, 1), ns",
        target: Target::Beats(MLUA, 8.0),
        measure: |it| script_loop(it, "call_host", 1),
    },
    Row {
        title: "Script loop reads a host field, ns",
        target: Target::Beats(MLUA, 5.0),
        measure: |it| script_loop(it, "read_field", order(0).total_cents),
    },
    Row {
        title: "Script loop calls item_count(), ns",
        target: Target::Beats(PYO3, 4.0),
        measure: |it| script_loop(it, "call_method", order(0).item_count()),
    },
    Row { title: "Pricing rule, ns", target: Target::Beats(PYO3, 2.0), measure: pricing },
    Row {
        title: "The same under a timeout, ns",
        target: Target::NearRowAbove(1.15),
        measure: |it| it.session.set_timeout(Duration::from_secs(60)).then(|| pricing(it))?,
    },
    Row {
        title: "Serde round trip, µs",
        target: Target::Beats(PYO3, 2.0),
        measure: |it| {
            let data = catalogue();
            assert!(it.session.round_trip(&data) == data);
            let run = || Some((0..ROUND_TRIPS).map(|_| black_box(it.session.round_trip(&data)).len()).sum());
            Some(time(ROUND_TRIPS, ROUND_TRIPS * data.len(), run)? / 1000.0)
        },
    },
    Row {
        title: "Two threads, a scope each, speed-up",
        target: Target::AtLeast(1.9),
        measure: |it| Some(2.0 * price_on_threads(&*it.library, 1) / price_on_threads(&*it.library, 2)),
    },
    Row {
        title: "Execute a new string, µs",
        target: Target::Beside(MLUA),
        measure: |it| {
            let run = || Some((0..STRINGS).map(|x| it.session.evaluate(&format!("{x} * 2 + 1"))).sum());
            Some(time(STRINGS, STRINGS * STRINGS, run)? / 1000.0)
        },
    },
    Row {
        title: "Set x and run compiled code, ns",
        target: Target::Beside(MLUA),
        measure: |it| time(ORDERS, ORDERS * ORDERS, || Some(it.session.run_compiled(ORDERS))),
    },
    Row {
        title: "Set and get a variable, ns",
        target: Target::Beside(MLUA),
        measure: |it| time(ORDERS, ORDERS * (ORDERS - 1) / 2, || Some(it.session.exchange_variable(ORDERS))),
    },
    Row {
        title: "A fresh scope loads the script and prices one order, µs",
        target: Target::Beside(MLUA),
        measure: |it| {
            let run = || it.library.has_isolation().then(|| (0..SCOPES).map(|_| it.library.session().price(1)).sum());
            Some(time(SCOPES, SCOPES * it.session.price(1), run)? / 1000.0)
        },
    },
    Row {
        title: "A further scope imports six library modules, ms",
        target: Target::None,
        measure: |it| Some(time(1, 1, || it.library.import_modules().map(|()| 1))? / 1e6),
    },
    Row {
        title: "An async entry awaits one host function, ns",
        target: Target::None,
        measure: |it| time(ORDERS, ORDERS, || it.session.count_up_async(ORDERS)),
    },
    Row {
        title: "Script loop calls the other language, ns",
        target: Target::None,
        measure: |it| call_neighbour(it, Neighbour::OtherLanguage),
    },
    Row {
        title: "Script loop calls another scope, ns",
        target: Target::None,
        measure: |it| call_neighbour(it, Neighbour::OtherScope),
    },
];

/// This thread's processor time, in nanoseconds, for each of the `count` operations that `run` performs.
fn time(count: i64, expected: i64, run: impl FnOnce() -> Option<i64>) -> Option<f64> {
    let start = ThreadTime::now();
    assert_eq!(run()?, expected);
    Some(start.elapsed().as_nanos() as f64 / count as f64)
}

fn script_loop(it: &Entrant, function: &str, each: i64) -> Option<f64> {
    time(CALLS, CALLS * each, || Some(it.session.run_loop(function, order(0), CALLS)))
}

fn call_neighbour(it: &Entrant, neighbour: Neighbour) -> Option<f64> {
    let session = it.library.session();
    session.replace_host_add(neighbour)?;
    let run = || Some(session.run_loop("call_host", order(0), CALLS));
    run().and_then(|_| time(CALLS, CALLS, run))
}

fn pricing(it: &mut Entrant) -> Option<f64> {
    time(ORDERS, TOTAL_DISCOUNT, || Some(it.session.price(ORDERS)))
}

/// The wall-clock seconds in which each of `threads` prices the orders a few times, once it is warm.
fn price_on_threads(library: &dyn Library, threads: usize) -> f64 {
    let barrier = Barrier::new(threads);
    let work = || {
        let session = library.session();
        let price = |times| (0..times).for_each(|_| assert_eq!(session.price(ORDERS), TOTAL_DISCOUNT));
        price(2);
        barrier.wait();
        let start = Instant::now();
        price(3);
        start.elapsed().as_secs_f64()
    };
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).fold(0.0, f64::max)
    })
}

pub const FIRST: &str = "--first";
pub const MEMORY: &str = "--memory";

fn in_child(it: &Entrant, what: &str) -> Option<f64> {
    let output = Command::new(std::env::current_exe().unwrap()).args([what, it.contender.name]).output().unwrap();
    Some(String::from_utf8_lossy(&output.stdout).trim().parse().expect("the child prints a number"))
}

/// What a child process prints.
pub fn measure_alone(contender: &Contender, what: &str) -> f64 {
    let start = ThreadTime::now();
    let library = (contender.open)();
    let (two, _first) = library.start();
    let elapsed = start.elapsed();
    assert_eq!(two, 2);
    if what == FIRST {
        return elapsed.as_nanos() as f64 / 1000.0;
    }
    let resident = || memory_stats::memory_stats().expect("the system reports memory").physical_mem as f64;
    let before = resident();
    let _live: Vec<_> = (0..SCOPES).map(|_| library.start()).collect();
    (resident() - before) / 1024.0 / SCOPES as f64
}
