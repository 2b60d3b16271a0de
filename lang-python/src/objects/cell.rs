//! `cell`: the class of the core's own [`Cell`].

use dlr_core::Cell;

use super::object;
use crate::prelude::*;

pub static CELL: TypeDef = TypeDef::new("cell", storage::<()>, &[methods::NATIVES, comparisons::NATIVES]).sealed();

fn compare(cx: &mut Context, this: Gc<Cell>, other: Value, comparison: Comparison) -> Result<Option<bool>> {
    let Some(other) = other.downcast::<Cell>(cx) else { return Ok(None) };
    match [this, other].map(|cell| cell.get(cx).value.present()) {
        [Some(left), Some(right)] => ops::compare(cx, comparison, left, right).map(Some),
        [left, right] => Ok(Some(comparison.holds(left.is_some(), right.is_some()))),
    }
}

super::comparisons!(Gc<Cell>);

#[natives]
mod methods {
    #[native]
    fn __new__(cx: &Context, _class: Value, contents: Option<Value>) -> Gc<Cell> {
        Cell::new(cx, contents.unwrap_or(Value::MISSING))
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Cell>) -> Value {
        let contents = this
            .get(cx)
            .value
            .present()
            .map(|value| object::describe(&format!("{} object", type_name(cx, value)), value));
        new_str(
            cx,
            &format!(
                "<cell at {:#x}: {}>",
                this.value().bits(),
                contents.as_deref().unwrap_or("empty").trim_matches(['<', '>'])
            ),
        )
    }

    #[native(getter)]
    fn cell_contents(cx: &Context, this: Gc<Cell>) -> Result<Value> {
        this.get(cx).value.present().ok_or_else(|| value_error("Cell is empty"))
    }

    #[native(setter, name = "cell_contents")]
    fn set_contents(cx: &mut Context, this: Gc<Cell>, value: Option<Value>) {
        this.get_mut(cx).value = value.unwrap_or(Value::MISSING);
    }
}
