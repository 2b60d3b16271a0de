use std::any::Any;
use std::time::{Duration, Instant};

use mlua::{BorrowedStr, Function, HookTriggers, Lua, LuaSerdeExt, UserData, UserDataFields, UserDataMethods, VmState};

use super::{FORMULA, Library, Session};
use crate::orders::{Catalogue, Order, order};

pub struct LuaJit;

impl UserData for Order {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_field_method_get("tier", |lua, this| lua.create_string(&this.tier));
        fields.add_field_method_get("country", |lua, this| lua.create_string(&this.country));
        fields.add_field_method_get("coupon", |lua, this| {
            this.coupon.as_ref().map(|it| lua.create_string(it)).transpose()
        });
        fields.add_field_method_get("total_cents", |_, this| Ok(this.total_cents));
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("item_count", |_, this, ()| Ok(this.item_count()));
        methods.add_method("has_sku", |_, this, sku: BorrowedStr| Ok(this.has_sku(&sku)));
    }
}

impl Library for LuaJit {
    fn start(&self) -> (i64, Box<dyn Any>) {
        let lua = Lua::new();
        (lua.load("1+1").eval().unwrap(), Box::new(lua))
    }

    fn session(&self) -> Box<dyn Session> {
        let lua = Lua::new();
        lua.globals().set("host_add", lua.create_function(|_, (a, b): (i64, i64)| Ok(a + b)).unwrap()).unwrap();
        lua.load(include_str!("../../scripts/crossings.lua")).exec().unwrap();
        Box::new(lua)
    }
}

fn function(lua: &Lua, name: &str) -> Function {
    lua.globals().get(name).unwrap()
}

impl Session for Lua {
    fn count_up(&self, calls: i64) -> i64 {
        let add = function(self, "add");
        (0..calls).fold(0, |sum, _| add.call((sum, 1)).unwrap())
    }

    fn run_loop(&self, name: &str, order: Order, turns: i64) -> i64 {
        function(self, name).call((order, turns)).unwrap()
    }

    fn price(&self, count: i64) -> i64 {
        let discount = function(self, "discount");
        (0..count).map(|index| discount.call::<i64>(order(index)).unwrap()).sum()
    }

    fn set_timeout(&mut self, timeout: Duration) -> bool {
        let deadline = Instant::now() + timeout;
        let check = move |_: &Lua, _: &mlua::debug::Debug| match Instant::now() < deadline {
            true => Ok(VmState::Continue),
            false => Err(mlua::Error::runtime("timeout")),
        };
        self.set_hook(HookTriggers::new().every_nth_instruction(1000), check).is_ok()
    }

    fn round_trip(&self, catalogue: &Catalogue) -> Catalogue {
        self.from_value(function(self, "identity").call(self.to_value(catalogue).unwrap()).unwrap()).unwrap()
    }

    fn evaluate(&self, expression: &str) -> i64 {
        self.load(format!("return {expression}")).eval().unwrap()
    }

    fn run_compiled(&self, count: i64) -> i64 {
        let (code, globals) = (self.load(format!("return {FORMULA}")).into_function().unwrap(), self.globals());
        (0..count).map(|x| globals.set("x", x).and_then(|()| code.call::<i64>(())).unwrap()).sum()
    }

    fn exchange_variable(&self, count: i64) -> i64 {
        let globals = self.globals();
        (0..count).map(|x| globals.set("x", x).and_then(|()| globals.get::<i64>("x")).unwrap()).sum()
    }
}
