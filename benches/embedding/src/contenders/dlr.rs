use std::any::Any;
use std::time::Duration;

use dlr::{Limits, ScriptEngine, ScriptScope, ScriptValue, Serde};

use super::{Library, Session};
use crate::orders::{Catalogue, Order, order};

struct Dlr {
    engine: ScriptEngine,
    script: &'static str,
}

pub fn open(language: &str, script: &'static str) -> Box<dyn Library> {
    Box::new(Dlr { engine: dlr::all_languages().build().unwrap().engine(language).unwrap(), script })
}

impl Library for Dlr {
    fn start(&self) -> (i64, Box<dyn Any>) {
        let scope = self.engine.runtime().create_scope();
        (self.engine.execute("1+1", &scope).unwrap(), Box::new(scope))
    }

    fn session(&self) -> Box<dyn Session> {
        let scope = self.engine.runtime().create_scope();
        scope.set_function("host_add", |a: i64, b: i64| a + b).unwrap();
        self.engine.execute::<()>(self.script, &scope).unwrap();
        Box::new(scope)
    }
}

fn function(scope: &ScriptScope, name: &str) -> ScriptValue {
    scope.get_variable(name).unwrap()
}

fn count_up(scope: &ScriptScope, calls: i64) -> dlr::Result<i64> {
    let add = function(scope, "add");
    (0..calls).try_fold(0, |sum, _| add.invoke((sum, 1)))
}

impl Session for ScriptScope {
    fn count_up(&self, calls: i64) -> i64 {
        self.hold(|| count_up(self, calls)).unwrap()
    }

    fn count_up_locking(&self, calls: i64) -> Option<i64> {
        Some(count_up(self, calls).unwrap())
    }

    fn run_loop(&self, name: &str, order: Order, turns: i64) -> i64 {
        function(self, name).invoke((order, turns)).unwrap()
    }

    fn price(&self, count: i64) -> i64 {
        let discount = function(self, "discount");
        (0..count).map(|index| discount.invoke::<i64>((order(index),)).unwrap()).sum()
    }

    fn set_timeout(&mut self, timeout: Duration) -> bool {
        self.set_limits(Limits::default().timeout(timeout));
        true
    }

    fn round_trip(&self, catalogue: &Catalogue) -> Catalogue {
        function(self, "identity").invoke::<Serde<_>>((Serde(catalogue),)).unwrap().0
    }
}
