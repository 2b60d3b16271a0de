//! Memory, threads and mappings stay flat as scopes, runtimes and calls come and go.
//!
//! `DLR_LEAK_SCALE=2500 cargo test --release --test leaks` makes 100,000 scopes, 1,000 runtimes and 10 million calls
//! in each language.

use std::alloc::System;
use std::time::{Duration, Instant};

use dlr::{Host, Limits, Options, ScriptEngine, ScriptValue, Serde};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Tables that have yet to be pruned may hold this much, however many turns there were.
const SLACK_BYTES: isize = 64 << 10;
const SLACK_MAPPINGS: isize = 16;

/// Each imports a library, makes a class and a cycle, raises, and has a loop to compile.
const WORK: [(&str, &str); 2] = [
    (
        "python",
        "import math
class Node: pass
def work(n):
    node = Node()
    node.own, node.items = node, [str(i) for i in range(n)]
    try: return {}[n]
    except KeyError: return math.isqrt(len(node.items)) + len(shared)",
    ),
    (
        "ruby",
        "require 'stringio'
class Node; attr_accessor :own, :items; end
def work(n)
  node = Node.new
  node.own, node.items = node, n.times.map(&:to_s)
  {}.fetch(n)
rescue KeyError
  Integer.sqrt(node.items.size) + shared.size
end",
    ),
];

#[derive(Clone, Copy, Debug)]
struct Usage {
    bytes: isize,
    mappings: isize,
    threads: isize,
}

impl Usage {
    /// Mappings and threads read as zero where there is no `/proc`.
    fn now() -> Self {
        let mappings = std::fs::read_to_string("/proc/self/maps").map_or(0, |maps| maps.lines().count()) as isize;
        let threads = std::fs::read_dir("/proc/self/task").map_or(0, Iterator::count) as isize;
        let counts = ALLOCATOR.stats();
        Self { bytes: counts.bytes_allocated as isize - counts.bytes_deallocated as isize, mappings, threads }
    }

    fn is_within(self, base: Self) -> bool {
        self.bytes <= base.bytes + SLACK_BYTES
            && self.mappings <= base.mappings + SLACK_MAPPINGS
            && self.threads <= base.threads
    }
}

/// Checks that `batch` keeps nothing, once it has run to fill the caches that are meant to last.
fn assert_flat(what: &str, batch: impl Fn()) {
    batch();
    let base = Usage::now();
    batch();
    // A runtime's threads end a moment after it does.
    let deadline = Instant::now() + Duration::from_secs(20);
    while !Usage::now().is_within(base) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(10));
    }
    println!("{what}: {base:?}, then {:?}", Usage::now());
    assert!(Usage::now().is_within(base), "{what} leak");
}

fn engine(language: &str, background_compile: bool) -> ScriptEngine {
    let options =
        Options { background_compile, compile_threshold: u32::from(!background_compile) * 8, ..Options::default() };
    let limits = Limits::default().timeout(Duration::from_secs(600));
    dlr::all_languages().options(options).limits(limits).build().unwrap().engine(language).unwrap()
}

fn load(engine: &ScriptEngine, code: &str) -> ScriptValue {
    let scope = engine.runtime().create_scope();
    scope.set_variable("shared", Host::new(vec![1])).unwrap();
    engine.execute::<()>(code, &scope).unwrap();
    scope.get_variable("work").unwrap()
}

/// It is one test, since the counts are of the whole process.
#[test]
fn nothing_leaks() {
    let scale: usize = std::env::var("DLR_LEAK_SCALE").map_or(1, |scale| scale.parse().unwrap());
    for (language, code) in WORK {
        let shared = engine(language, false);
        assert_flat(&format!("{language} scopes"), || {
            for _ in 0..20 * scale {
                let work = load(&shared, code);
                assert_eq!(work.invoke::<i64>((400,)).unwrap(), 21);
                assert!(cfg!(not(feature = "jit")) || work.scope().stats().unwrap().compilations > 0);
            }
        });
        assert_flat(&format!("{language} runtimes"), || {
            (0..2 + scale / 5)
                .for_each(|_| assert_eq!(load(&engine(language, true), code).invoke::<i64>((10_000,)).unwrap(), 101));
        });
        let work = load(&shared, code);
        let identity: ScriptValue =
            shared.execute(if language == "ruby" { "->(it) { it }" } else { "lambda it: it" }, work.scope()).unwrap();
        assert_flat(&format!("{language} calls"), || {
            for turn in 0..9000 + 1000 * scale {
                assert_eq!(work.invoke::<i64>((1,)).unwrap(), 2);
                identity.invoke::<ScriptValue>(((Serde([turn]), Host::new(vec![turn])),)).unwrap();
            }
            work.scope().collect_garbage().unwrap();
        });
    }
}
