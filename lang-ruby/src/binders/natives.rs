//! How Ruby calls native methods: its implicit conversions, and its words for a call that does not fit.

use dlr_core::Native;
use dlr_core::natives::{self, Conventions, IntoValue, NativeFunction};
use dlr_core::protocol::CallShape;
use dlr_core::signature::{Mismatch, ParameterKind, positional_range};

use super::arguments::{Passed, arity_error, keyword_error};
use super::calls::{Call, Target};
use crate::builtins::encoding::to_encoding;
use crate::builtins::io::to_path;
use crate::model::method::Method;
use crate::model::module::class_name;
use crate::prelude::*;
use crate::support::convert;

pub fn bind(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    method: Gc<Method>,
    overloads: &[&'static NativeFunction],
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let mut parameters = overloads.iter().flat_map(|function| function.parameters);
    if !shape.keywords.is_empty() && !parameters.any(|parameter| parameter.kind == ParameterKind::Keyword) {
        let passed = Passed::new(shape, &args[1..]);
        let (block, positional) = (passed.block.clone(), passed.all_positional(cx));
        let shape = CallShape { has_block: shape.has_block, ..CallShape::positional(positional.len()) };
        let operands = [Expr::constant(method), args[0].expr.clone()].into_iter().chain(positional).chain(block);
        return Ok(Expr::dynamic(Call { target: Target::Given, shape }, operands));
    }
    let with_receiver = CallShape { positional: shape.positional + 1, ..shape.clone() };
    natives::bind(cx, rule, overloads, &with_receiver, args, &RubyConventions(overloads))
}

/// The least and most arguments that any of `overloads` takes after the receiver.
pub fn arity_range(overloads: &[&'static NativeFunction]) -> (usize, Option<usize>) {
    let ranges = || overloads.iter().map(|function| positional_range(function.parameters));
    let most = ranges().try_fold(0, |most, (_, own)| Some(most.max(own? - 1)));
    (ranges().map(|(least, _)| least - 1).min().unwrap_or_default(), most)
}

struct RubyConventions<'a>(&'a [&'static NativeFunction]);

impl Conventions for RubyConventions<'_> {
    fn mismatch(&self, cx: &mut Context, _: &NativeFunction, call: &CallShape, mismatch: &Mismatch) -> Error {
        if !mismatch.unknown_keywords.is_empty() {
            return keyword_error(cx, "unknown", &mismatch.unknown_keywords);
        }
        let (least, most) = arity_range(self.0);
        arity_error(cx, call.positional - 1, least, most)
    }

    fn coerce(
        &self,
        cx: &mut Context,
        _: &mut RuleBuilder,
        function: &NativeFunction,
        index: usize,
        argument: &Operand,
    ) -> Result<Expr> {
        let convert: fn(&mut Context, &[Value]) -> Result<Value> = match function.types[index].expected {
            "integer" => |cx, args| convert::to_index(cx, args[0]).map(Value::int),
            "float" => |cx, args| convert::to_float(cx, args[0]).map(|float| cx.float(float)),
            "text" if function.types[index].accepts.is_some_and(|accepts| accepts(cx, symbol(cx, ""))) => {
                |cx, args| convert::to_name(cx, args[0]).map(|name| symbol(cx, &name))
            }
            "path" => |cx, args| to_path(cx, args[0]).map(Into::into),
            "text" => |cx, args| convert::to_str(cx, args[0]).map(Into::into),
            "array" => |cx, args| convert::to_ary(cx, args[0]).map(Into::into),
            "hash" => |cx, args| convert::to_hash(cx, args[0]).map(Into::into),
            "encoding" => |cx, args| to_encoding(cx, args[0]).map(|found| found.into_value(cx)),
            "boolean" => return Ok(argument.expr.clone().is_truthy()),
            _ => return Err(type_error(cx, format!("wrong argument type {}", class_name(cx, argument.value)))),
        };
        Ok(Native::new("convert", convert).call([argument.expr.clone()]))
    }
}
