//! The rule for a call of a native function.

use super::NativeFunction;
use crate::protocol::CallShape;
use crate::signature::{Argument, Mismatch, match_arguments};
use crate::{Context, Encoding, Error, Expr, FaultKind, Native, Operand, Prim, Result, RuleBuilder, Shape, Text};

/// How a language treats a call that does not fit a native function as it stands.
pub trait Conventions {
    /// The error for arguments of the wrong number or names.
    fn mismatch(&self, _cx: &mut Context, function: &NativeFunction, _call: &CallShape, _mismatch: &Mismatch) -> Error {
        FaultKind::Arguments.error(format!("wrong arguments for {}", function.name()))
    }

    /// A tree that converts `argument`, whose type the parameter `index` does not accept, or the error for that.
    /// The argument's shape is already required.
    fn coerce(
        &self,
        _cx: &mut Context,
        _rule: &mut RuleBuilder,
        function: &NativeFunction,
        index: usize,
        _argument: &Operand,
    ) -> Result<Expr> {
        let (name, expected) = (&function.parameters[index].name, function.types[index].expected);
        Err(FaultKind::Type.error(format!("{}: wrong type for {name} (expected {expected})", function.name())))
    }
}

/// Converts nothing, and reports faults.
pub struct Plain;

impl Conventions for Plain {}

/// The target of a rule that calls one of `overloads`: the first that accepts `args` as they are, or else the first
/// that they fit in number, once they have been coerced. A method's receiver counts as a positional argument.
///
/// # Panics
/// If there are no overloads.
pub fn bind(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    overloads: &[&'static NativeFunction],
    call: &CallShape,
    args: &[Operand],
    conventions: &dyn Conventions,
) -> Result<Expr> {
    let mut fallback = None;
    for &function in overloads {
        let Ok(arguments) = match_arguments(function.parameters, call) else { continue };
        if let Some(inline) = function.inline.filter(|_| call.argument_count() == call.positional)
            && let Some(target) = inline(cx, rule, args)?
        {
            return Ok(target);
        }
        let accepts = |(index, argument): (usize, &Argument)| match *argument {
            Argument::Given(position) => require_type(cx, rule, function, index, &args[position]),
            _ => true,
        };
        if arguments.iter().enumerate().all(accepts) {
            return call_with(cx, rule, function, arguments, args, conventions);
        }
        fallback.get_or_insert((function, arguments));
    }
    match fallback {
        Some((function, arguments)) => call_with(cx, rule, function, arguments, args, conventions),
        None => {
            let mismatch = match_arguments(overloads[0].parameters, call).expect_err("no overload matched");
            Err(conventions.mismatch(cx, overloads[0], call, &mismatch))
        }
    }
}

/// Whether the parameter `index` accepts `argument`. The rule will get the same answer.
fn require_type(
    cx: &Context,
    rule: &mut RuleBuilder,
    function: &NativeFunction,
    index: usize,
    argument: &Operand,
) -> bool {
    function.types[index].accepts.is_none_or(|accepts| {
        rule.require_shape(argument);
        accepts(cx, argument.value)
    })
}

fn call_with(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    function: &'static NativeFunction,
    arguments: Vec<Argument>,
    args: &[Operand],
    conventions: &dyn Conventions,
) -> Result<Expr> {
    let mut values = Vec::with_capacity(arguments.len());
    for (index, argument) in arguments.into_iter().enumerate() {
        values.push(match argument {
            Argument::Given(position) if require_type(cx, rule, function, index, &args[position]) => {
                args[position].expr.clone()
            }
            Argument::Given(position) => conventions.coerce(cx, rule, function, index, &args[position])?,
            Argument::Omitted => Expr::missing(),
            Argument::Rest(positions) => Expr::prim(Prim::NewList(Shape::LIST), Operand::exprs(&args[positions])),
            Argument::Keywords(keywords) => {
                let name = |name: &str| Expr::constant(Text::new(cx, Shape::TEXT, Encoding::UTF8, name.as_bytes()));
                let pairs =
                    keywords.iter().flat_map(|(keyword, position)| [name(keyword), args[*position].expr.clone()]);
                Expr::prim(Prim::NewList(Shape::LIST), pairs)
            }
        });
    }
    Ok(function.native().call(values))
}

impl NativeFunction {
    /// The function for direct use in a tree, which passes one value for each parameter.
    pub fn native(&'static self) -> Native {
        Native::with_effects(crate::Name::new_static(self.name()), self.is_leaf, self.function.into())
    }
}
