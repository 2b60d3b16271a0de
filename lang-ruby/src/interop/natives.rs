//! The `DLR` module's native functions. Those with underscores serve `core/interop`.

use std::path::Path;

use dlr_core::closest_name;
use dlr_core::protocol::Message;

use super::{BINARY_OPERATORS, ask, is_foreign, type_name};
use crate::prelude::*;

#[natives]
pub mod methods {
    /// Runs `code` of any language against the scope.
    #[native(singleton)]
    fn eval(cx: &mut Context, _this: Value, language: Name, code: String) -> Result<Value> {
        cx.evaluate(&language, code.as_bytes()).and_then(|result| cx.adopt(state(cx).id, result))
    }

    /// Runs a file of any language against the scope.
    #[native(singleton)]
    fn load(cx: &mut Context, _this: Value, path: String) -> Result<Value> {
        cx.load_file(Path::new(&path)).and_then(|result| cx.adopt(state(cx).id, result))
    }

    /// Loads a library of any language, and returns its module.
    #[native(singleton)]
    fn import_module(cx: &mut Context, _this: Value, language: Name, name: Name) -> Result<Value> {
        cx.import_module(&language, &name)
    }

    #[native(singleton, name = "__foreign?")]
    fn is_foreign_object(cx: &Context, _this: Value, value: Value) -> bool {
        is_foreign(cx, value)
    }

    /// The member `name` of a foreign object, without calling it.
    #[native(singleton)]
    fn __member(cx: &mut Context, _this: Value, object: Value, name: Name) -> Result<Option<Value>> {
        ask(cx, Message::GetMember(name), &[object])
    }

    /// The class of a foreign object, if its owner has one for scripts to see.
    #[native(singleton)]
    fn __class_of(cx: &mut Context, _this: Value, object: Value) -> Result<Option<Value>> {
        let class = object.shape().class(cx);
        Ok((is_foreign(cx, class) && cx.accepts(Message::IsInstance, &[class, object])?).then_some(class))
    }

    /// Has the foreign `right` apply an operator that `left` does not know it for.
    #[native(singleton)]
    fn __reflect(cx: &mut Context, _this: Value, left: Value, operator: Name, right: Value) -> Result<Value> {
        let op = BINARY_OPERATORS.iter().find(|(name, _)| *name == operator).map(|&(_, op)| op);
        match op.map(|op| ask(cx, Message::Reflected(op), &[right, left])).transpose()?.flatten() {
            Some(result) => Ok(result),
            None => {
                let (right, left) = (type_name(cx, right), crate::model::module::class_name(cx, left));
                Err(type_error(cx, format!("{right} can't be coerced into {left}")))
            }
        }
    }

    #[native(singleton)]
    fn __backtrace(cx: &mut Context, _this: Value, exception: Value) -> Result<Array> {
        let frames = cx.runtime().language(exception.owner(cx)).clone().report(cx, exception)?.frames;
        let lines = frames.iter().map(|at| format!("{}:{}:in '{}'", at.source_name(), at.line, at.lambda.name()));
        Ok(Array::collect(cx, lines.map(|line| string(cx, line))))
    }

    #[native(singleton)]
    fn __suggestion(cx: &Context, _this: Value, name: Name, candidates: Array) -> Option<Str> {
        let names = candidates.items(cx).iter().filter_map(|name| name.downcast::<Text>(cx)?.as_str(cx));
        closest_name(&name, names).map(|meant| string(cx, format!("Did you mean '{meant}'?")))
    }

    /// Replaces the elements of a foreign list from `start` on.
    #[native(singleton)]
    fn __replace_tail(cx: &mut Context, _this: Value, list: Value, start: usize, values: Array) -> Result<()> {
        cx.replace_tail(list, start, values.0)
    }

    #[native(singleton, name = "__mutable?")]
    fn is_mutable(cx: &mut Context, _this: Value, list: Value) -> Result<bool> {
        cx.can_change_list(list)
    }

    #[native(singleton, name = "__has_default?")]
    fn has_default(cx: &mut Context, _this: Value, mapping: Value) -> Result<bool> {
        Ok(ask(cx, Message::HasDefault, &[mapping])?.is_some_and(Value::is_truthy))
    }

    #[native(singleton, name = "__same_elements?")]
    fn are_same_elements(cx: &Context, _this: Value, first: Array, second: Array) -> bool {
        first.items(cx) == second.items(cx)
    }
}
