use std::any::Any;
use std::time::{Duration, Instant};

use rhai::{AST, CallFnOptions, Dynamic, Engine, FuncArgs, Scope};

use super::{FORMULA, Library, Session};
use crate::orders::{Catalogue, Order, order};

pub struct Rhai;

struct Loaded(Engine, AST);

impl Library for Rhai {
    fn start(&self) -> (i64, Box<dyn Any>) {
        let engine = Engine::new();
        (engine.eval("1+1").unwrap(), Box::new(engine))
    }

    fn session(&self) -> Box<dyn Session> {
        let mut engine = Engine::new();
        engine
            .register_fn("host_add", |a: i64, b: i64| a + b)
            .register_get("tier", |this: &mut Order| this.tier.clone())
            .register_get("country", |this: &mut Order| this.country.clone())
            .register_get("coupon", |this: &mut Order| this.coupon.clone().map_or(Dynamic::UNIT, Dynamic::from))
            .register_get("total_cents", |this: &mut Order| this.total_cents)
            .register_fn("item_count", |this: &mut Order| this.item_count())
            .register_fn("has_sku", |this: &mut Order, sku: &str| this.has_sku(sku));
        let script = engine.compile(include_str!("../../scripts/crossings.rhai")).unwrap();
        Box::new(Loaded(engine, script))
    }
}

impl Loaded {
    fn call<T: Clone + 'static>(&self, name: &str, arguments: impl FuncArgs) -> T {
        let options = CallFnOptions::new().eval_ast(false);
        self.0.call_fn_with_options(options, &mut Scope::new(), &self.1, name, arguments).unwrap()
    }
}

impl Session for Loaded {
    fn count_up(&self, calls: i64) -> i64 {
        (0..calls).fold(0, |sum, _| self.call("add", (sum, 1_i64)))
    }

    fn run_loop(&self, name: &str, order: Order, turns: i64) -> i64 {
        self.call(name, (order, turns))
    }

    fn price(&self, count: i64) -> i64 {
        (0..count).map(|index| self.call::<i64>("discount", (order(index),))).sum()
    }

    fn set_timeout(&mut self, timeout: Duration) -> bool {
        let deadline = Instant::now() + timeout;
        self.0.on_progress(move |steps| (steps % 1000 == 0 && Instant::now() > deadline).then_some(Dynamic::UNIT));
        true
    }

    fn round_trip(&self, catalogue: &Catalogue) -> Catalogue {
        rhai::serde::from_dynamic(&self.call("identity", (rhai::serde::to_dynamic(catalogue).unwrap(),))).unwrap()
    }

    fn evaluate(&self, expression: &str) -> i64 {
        self.0.eval_expression(expression).unwrap()
    }

    fn run_compiled(&self, count: i64) -> i64 {
        let (code, mut scope) = (self.0.compile_expression(FORMULA).unwrap(), Scope::new());
        (0..count).map(|x| self.0.eval_ast_with_scope::<i64>(scope.set_value("x", x), &code).unwrap()).sum()
    }

    fn exchange_variable(&self, count: i64) -> i64 {
        let mut scope = Scope::new();
        (0..count).map(|x| scope.set_value("x", x).get_value::<i64>("x").unwrap()).sum()
    }
}
