use std::any::Any;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use dlr::{CompiledCode, Limits, ScriptEngine, ScriptScope, ScriptValue, Serde};

use super::{FORMULA, Library, Neighbour, Session};
use crate::orders::{Catalogue, Order, order};

struct Dlr {
    engine: ScriptEngine,
    script: &'static str,
    compiled: std::sync::OnceLock<CompiledCode>,
}

struct Loaded {
    engine: ScriptEngine,
    scope: ScriptScope,
    script: CompiledCode,
}

pub fn open(language: &str, script: &'static str) -> Box<dyn Library> {
    let engine = dlr::all_languages().build().unwrap().engine(language).unwrap();
    Box::new(Dlr { engine, script, compiled: Default::default() })
}

impl Library for Dlr {
    fn start(&self) -> (i64, Box<dyn Any>) {
        let scope = self.engine.runtime().create_scope();
        (self.engine.execute("1+1", &scope).unwrap(), Box::new(scope))
    }

    fn session(&self) -> Box<dyn Session> {
        let script = self.compiled.get_or_init(|| self.engine.create_source(self.script).compile().unwrap());
        let scope = self.engine.runtime().create_scope();
        scope.set_function("host_add", |a: i64, b: i64| a + b).unwrap();
        script.execute::<()>(&scope).unwrap();
        Box::new(Loaded { engine: self.engine.clone(), scope, script: script.clone() })
    }

    fn import_modules(&self) -> Option<()> {
        let imports = "import json, re, dataclasses, datetime, collections, typing";
        (self.engine.name() == "python")
            .then(|| self.engine.execute(imports, &self.engine.runtime().create_scope()).unwrap())
    }
}

impl Loaded {
    fn function(&self, name: &str) -> ScriptValue {
        self.scope.get_variable(name).unwrap()
    }

    fn try_count_up(&self, calls: i64) -> dlr::Result<i64> {
        let add = self.function("add");
        (0..calls).try_fold(0, |sum, _| add.invoke((sum, 1)))
    }
}

/// Polls without waiting, so that no executor's cost is counted.
fn finish<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(result) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

impl Session for Loaded {
    fn count_up(&self, calls: i64) -> i64 {
        self.scope.hold(|| self.try_count_up(calls)).unwrap()
    }

    fn count_up_locking(&self, calls: i64) -> Option<i64> {
        Some(self.try_count_up(calls).unwrap())
    }

    fn run_loop(&self, name: &str, order: Order, turns: i64) -> i64 {
        self.function(name).invoke((order, turns)).unwrap()
    }

    fn price(&self, count: i64) -> i64 {
        let discount = self.function("discount");
        (0..count).map(|index| discount.invoke::<i64>((order(index),)).unwrap()).sum()
    }

    fn set_timeout(&mut self, timeout: Duration) -> bool {
        self.scope.set_limits(Limits::default().timeout(timeout));
        true
    }

    fn round_trip(&self, catalogue: &Catalogue) -> Catalogue {
        self.function("identity").invoke::<Serde<_>>((Serde(catalogue),)).unwrap().0
    }

    fn evaluate(&self, expression: &str) -> i64 {
        self.engine.execute(expression, &self.scope).unwrap()
    }

    fn run_compiled(&self, count: i64) -> i64 {
        let code = self.engine.create_source(FORMULA).compile().unwrap();
        let run = |x| self.scope.set_variable("x", x).and_then(|()| code.execute::<i64>(&self.scope));
        self.scope.hold(|| (0..count).map(run).sum()).unwrap()
    }

    fn exchange_variable(&self, count: i64) -> i64 {
        let exchange = |x| self.scope.set_variable("x", x).and_then(|()| self.scope.get_variable::<i64>("x"));
        self.scope.hold(|| (0..count).map(exchange).sum()).unwrap()
    }

    fn count_up_async(&self, calls: i64) -> Option<i64> {
        self.scope.set_function("host_add", |a: i64, b: i64| async move { a + b }).unwrap();
        let once = self.function("call_host");
        Some((0..calls).map(|_| finish(once.invoke_async::<i64>(((), 1))).unwrap()).sum())
    }

    fn replace_host_add(&self, by: Neighbour) -> Option<()> {
        let runtime = self.engine.runtime();
        let add: dlr::Result<ScriptValue> = match (by, self.engine.name()) {
            (Neighbour::OtherLanguage, "python") => {
                runtime.engine("ruby").unwrap().execute("->(a, b) { a + b }", &self.scope)
            }
            (Neighbour::OtherLanguage, _) => {
                runtime.engine("python").unwrap().execute("lambda a, b: a + b", &self.scope)
            }
            (Neighbour::OtherScope, _) => {
                let other = runtime.create_scope();
                self.script.execute::<()>(&other).and_then(|()| other.get_variable("add"))
            }
        };
        self.scope.set_variable("host_add", add.unwrap()).ok()
    }
}
