//! `_bisect`.

use lang_python::import::ModuleDef;
use lang_python::objects::list::LIST;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("_bisect", &[functions::NATIVES]);

struct Search {
    sequence: Value,
    low: Value,
    high: Option<Value>,
    key: Option<Value>,
    is_right: bool,
}

impl Search {
    fn key_of(&self, cx: &mut Context, item: Value) -> Result<Value> {
        self.key.map_or(Ok(item), |key| ops::call(cx, key, &[item]))
    }

    fn position(&self, cx: &mut Context, wanted: Value) -> Result<i64> {
        let mut bound = |value| {
            ops::index(cx, value)?
                .as_integer::<i64>(cx)
                .ok_or_else(|| overflow_error("Python int too large to convert to C ssize_t"))
        };
        let (mut low, high) = (bound(self.low)?, self.high.map(bound).transpose()?.filter(|&high| high != -1));
        if low < 0 {
            return Err(value_error("lo must be non-negative"));
        }
        let mut high = high.map_or_else(|| ops::length(cx, self.sequence).map(|length| length as i64), Ok)?;
        let list = self.sequence.downcast::<List>(cx).filter(|list| list.shape() == LIST.shape(cx));
        while low < high {
            let middle = low + (high - low) / 2;
            let item = list
                .and_then(|list| list.item(cx, middle as usize))
                .map_or_else(|| ops::get_item(cx, self.sequence, cx.integer(middle)), Ok)?;
            let item = self.key_of(cx, item)?;
            let is_after = if self.is_right {
                !ops::compare(cx, Comparison::Less, wanted, item)?
            } else {
                ops::compare(cx, Comparison::Less, item, wanted)?
            };
            if is_after { low = middle + 1 } else { high = middle }
        }
        Ok(low)
    }

    fn find(&self, cx: &mut Context, wanted: Value) -> Result<Value> {
        self.position(cx, wanted).map(|position| cx.integer(position))
    }

    fn insert(&self, cx: &mut Context, item: Value) -> Result<Value> {
        let position = self.key_of(cx, item).and_then(|wanted| self.find(cx, wanted))?;
        ops::call_method(cx, self.sequence, "insert", &[position, item]).map(|_| Value::NIL)
    }
}

macro_rules! functions {
    ($($name:ident $action:ident $is_right:literal;)*) => {
        #[natives]
        mod functions {
            $(#[native]
            fn $name(
                cx: &mut Context,
                #[named] a: Value,
                #[named] x: Value,
                #[named] #[default(Value::int(0))] lo: Value,
                #[named] hi: OrNil<Value>,
                #[keyword] key: OrNil<Value>,
            ) -> Result<Value> {
                Search { sequence: a, low: lo, high: hi.0, key: key.0, is_right: $is_right }.$action(cx, x)
            })*
        }
    };
}

functions! {
    bisect_left find false;
    bisect_right find true;
    insort_left insert false;
    insort_right insert true;
}
