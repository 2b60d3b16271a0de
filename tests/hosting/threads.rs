//! Many threads that share a runtime, compiled code, host objects and each other's values.

use std::sync::Mutex;
use std::thread;

use dlr::{CompiledCode, ErrorKind, Host, HostObject, Options, ScriptRuntime, ScriptValue, all_languages};

const THREADS: u64 = 6;

#[derive(Default, HostObject)]
struct Ledger {
    #[dlr(get)]
    entries: i64,
}

#[dlr::methods]
impl Ledger {
    pub fn record(&mut self) {
        self.entries += 1;
    }
}

/// `visit` records one entry, whatever happens to its calls of other scopes.
const SOURCES: [(&str, &str); 2] = [
    (
        "python",
        "import shared\nnotes = []
def visit(others):
    shared.ledger.record()
    notes.append([str(n) for n in range(20)])
    del notes[:-5]
    return others[0](others[1:]) + 1 if len(others) else len(notes[-1])",
    ),
    (
        "ruby",
        "$notes = []
def visit(others)
  Shared.ledger.record
  $notes = [*$notes.last(4), Array.new(20, &:to_s)]
  others.empty? ? $notes[-1].size : others[0].call(others.drop(1)) + 1
end",
    ),
];

struct Crowd {
    runtime: ScriptRuntime,
    programs: [CompiledCode; 2],
    /// The `visit` functions of some scopes, which any thread may call or replace.
    visitors: Mutex<Vec<ScriptValue>>,
}

impl Crowd {
    fn new_visitor(&self, random: &mut fastrand::Rng) -> ScriptValue {
        let scope = self.runtime.create_scope();
        self.programs[random.usize(..2)].execute::<()>(&scope).unwrap();
        scope.get_variable("visit").unwrap()
    }

    /// Returns the least and the most entries that it can have recorded.
    fn take_turn(&self, random: &mut fastrand::Rng) -> (i64, i64) {
        let visitors = self.visitors.lock().unwrap().clone();
        let chain: Vec<_> = (0..random.usize(1..4)).map(|_| random.choice(&visitors).unwrap().clone()).collect();
        match random.u8(..20) {
            0 => {
                let newcomer = self.new_visitor(random);
                let _leaver =
                    std::mem::replace(&mut self.visitors.lock().unwrap()[random.usize(..visitors.len())], newcomer);
            }
            1 => chain[0].scope().interrupt_handle().interrupt(),
            2 => _ = chain[0].scope().collect_garbage(),
            _ => {}
        }
        let length = chain.len() as i64;
        match chain[0].invoke::<i64>((chain[1..].to_vec(),)) {
            Ok(result) => {
                assert_eq!(result, 19 + length);
                (length, length)
            }
            Err(error) => {
                let was_interrupted = error.to_string().contains("interrupted");
                assert!(error.kind() == ErrorKind::Deadlock || was_interrupted, "{error:?}");
                (0, length)
            }
        }
    }
}

#[test]
fn threads_share_everything_at_once() {
    let turns = std::env::var("DLR_STRESS_TURNS").map_or(300, |turns| turns.parse().unwrap());
    let runtime = all_languages().options(Options { compile_threshold: 1, ..Options::default() }).build().unwrap();
    let ledger = Host::<Ledger>::default();
    runtime.globals().namespace("shared").set("ledger", ledger.clone());
    let programs =
        SOURCES.map(|(language, code)| runtime.engine(language).unwrap().create_source(code).compile().unwrap());
    let crowd = Crowd { runtime, programs, visitors: Mutex::default() };
    *crowd.visitors.lock().unwrap() =
        (0..8).map(|seed| crowd.new_visitor(&mut fastrand::Rng::with_seed(seed))).collect();

    let work = |seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        (0..turns).map(|_| crowd.take_turn(&mut random)).collect::<Vec<_>>()
    };
    let (least, most): (Vec<i64>, Vec<i64>) = thread::scope(|threads| {
        let workers: Vec<_> = (0..THREADS).map(|seed| threads.spawn(move || work(seed))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).unzip()
    });
    let (least, most) = (least.iter().sum(), most.iter().sum());
    assert!(least > 0 && (least..=most).contains(&ledger.read().entries), "{least}..={most}");
}
