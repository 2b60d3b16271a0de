//! Calls every builtin that reflection finds with awkward arguments. Any exception will do, but no panic or crash.
//!
//! `DLR_AWKWARD_CALLS` is how many calls each builtin gets, `DLR_AWKWARD_SEED` chooses their arguments, and
//! `DLR_AWKWARD_ONLY` keeps to the builtins whose names contain it. With `--nocapture`, the last line before a crash
//! names the call.

use std::io::{empty, sink};
use std::time::Duration;

use dlr::{ErrorKind, Limits, Options, ScriptEngine, ScriptScope, ScriptValue};

/// A builtin may be asked to wait or to count for ever.
const TIMEOUT: Duration = Duration::from_millis(20);
const MEMORY_BYTES: usize = 64 << 20;
/// Under stress, each builtin has this chance of being called at all in a short run.
const STRESSED_SHARE: f64 = 0.2;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().expect("it is a number"))
}

/// A scope that has run one of the scripts beside this file.
struct Subject {
    scope: ScriptScope,
    attempt: ScriptValue,
    names: Vec<String>,
    samples: usize,
}

impl Subject {
    fn new(engine: &ScriptEngine, script: &str) -> Self {
        let scope = engine.runtime().create_scope();
        scope.set_input(empty()).unwrap();
        engine.execute::<()>(script, &scope).unwrap();
        let function = |name| scope.get_variable::<ScriptValue>(name).unwrap();
        let (names, samples) = (function("names").invoke(()).unwrap(), function("sample_count").invoke(()).unwrap());
        scope.set_limits(Limits::default().timeout(TIMEOUT).memory(MEMORY_BYTES));
        Self { attempt: function("attempt"), scope, names, samples }
    }

    /// A builtin may have taken away what `attempt` itself needs.
    fn is_intact(&self) -> bool {
        self.scope.set_limits(Limits::default());
        let is_intact = self.scope.get_variable::<ScriptValue>("is_intact").and_then(|check| check.invoke(()));
        self.scope.set_limits(Limits::default().timeout(TIMEOUT).memory(MEMORY_BYTES));
        is_intact.unwrap_or(false)
    }
}

fn call_everything(file: &str, gc_stress: bool) {
    let script = &std::fs::read_to_string(format!("tests/awkward_arguments/{file}")).unwrap();
    let builder = dlr::all_languages().options(Options { gc_stress, ..Options::default() });
    let engine = builder.output(sink()).error_output(sink()).build().unwrap().engine_for_file(file).unwrap();
    let (calls, only) = (setting("DLR_AWKWARD_CALLS"), std::env::var("DLR_AWKWARD_ONLY").unwrap_or_default());
    let (mut subject, mut panics) = (Subject::new(&engine, script), Vec::new());
    assert!(subject.names.len() > 1000, "reflection found only {} builtins", subject.names.len());

    for (index, name) in subject.names.clone().into_iter().enumerate().filter(|(_, name)| name.contains(&only)) {
        let mut random = fastrand::Rng::with_seed(setting("DLR_AWKWARD_SEED").unwrap_or(0) << 32 | index as u64);
        if gc_stress && calls.is_none() && random.f64() > STRESSED_SHARE {
            continue;
        }
        for _ in 0..calls.unwrap_or(2) {
            let arguments: Vec<usize> = (0..random.usize(..4)).map(|_| random.usize(..subject.samples)).collect();
            let call = format!("{name} with the samples {arguments:?}");
            println!("{call}");
            let outcome = subject.attempt.invoke::<()>((index, arguments, random.bool()));
            if outcome.is_err_and(|error| error.kind() == ErrorKind::Internal) {
                panics.push(call);
                break;
            }
        }
        if !subject.is_intact() {
            subject = Subject::new(&engine, script);
        }
    }
    assert!(panics.is_empty(), "these panicked: {panics:#?}");
}

#[test]
fn python() {
    call_everything("builtins.py", false);
}

#[test]
fn python_under_gc_stress() {
    call_everything("builtins.py", true);
}

#[test]
fn ruby() {
    call_everything("builtins.rb", false);
}

#[test]
fn ruby_under_gc_stress() {
    call_everything("builtins.rb", true);
}
