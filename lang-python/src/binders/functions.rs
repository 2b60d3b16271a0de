//! Matching a call's arguments to the parameters of a Python function.

use dlr_core::Closure;
use dlr_core::protocol::CallShape;
use dlr_core::signature::{Argument, Mismatch, Parameter, ParameterKind, match_arguments, positional_range};

use super::{depth, native, tail};
use crate::objects::descriptor::hidden;
use crate::objects::function::{self, info_of};
use crate::objects::tuple::TUPLE;
use crate::prelude::*;
use crate::runtime::displays;

/// Never looks at the value of the first argument, which may not exist yet.
pub(super) fn bind_function(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    callee: &Operand,
    closure: Gc<Closure>,
    call: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let replacement = rule.property(cx, callee, &hidden(function::REPLACEMENT)).map(|it| rule.require_same(&it));
    let code = replacement.and_then(|it| it.downcast(cx)).unwrap_or(closure);
    let target = replacement.map_or_else(|| callee.expr.clone(), Expr::constant);
    let declared = &info_of(cx, code).parameters;
    let is_exact =
        call.keywords.is_empty() && args.len() == declared.positional && declared.all_names().count() == args.len();
    let is_counted = !code.lambda(cx).is_hidden();
    let guarded = |cx: &Context, call| if is_counted { depth::guard(cx, call) } else { call };
    if is_exact {
        return Ok(guarded(cx, target.call(Operand::exprs(args))));
    }
    let defaults = function::defaults_for_rule(cx, rule, callee, code);
    let parameters = declared.signature(|index| defaults[index].is_some());
    // A block from another language is the last positional argument.
    let (call, args) = block_as_positional(call, args);
    let matched = match_arguments(&parameters, &call).map_err(|mismatch| {
        let name = function::qualname(cx, closure);
        type_error(format!("{name}() {}", describe(&parameters, &call, &mismatch)))
    })?;
    let mut values = vec![Expr::nil(); matched.len()];
    for (index, argument) in matched.into_iter().enumerate() {
        values[index] = match argument {
            Argument::Given(position) => args[position].expr.clone(),
            Argument::Omitted => defaults[index].clone().expect("only a parameter with a default can be omitted"),
            Argument::Rest(positions) if tail::has_tail(cx, rule, &call, &args) && !positions.is_empty() => {
                tail::gather(&args[positions])
            }
            Argument::Rest(positions) => Expr::prim(Prim::NewList(TUPLE.shape(cx)), Operand::exprs(&args[positions])),
            Argument::Keywords(keywords) => {
                let pairs =
                    keywords.iter().flat_map(|(name, at)| [Expr::constant(new_str(cx, name)), args[*at].expr.clone()]);
                native("new_dict", displays::dict_from_pairs, pairs)
            }
        };
    }
    Ok(guarded(cx, target.call(values)))
}

pub(crate) fn block_as_positional(call: &CallShape, args: &[Operand]) -> (CallShape, Vec<Operand>) {
    let mut args = args.to_vec();
    if call.has_block {
        args[call.positional..].rotate_right(1);
    }
    (
        CallShape {
            positional: call.positional + usize::from(call.has_block),
            keywords: call.keywords.clone(),
            has_block: false,
        },
        args,
    )
}

pub(super) fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

fn describe(parameters: &[Parameter], call: &CallShape, mismatch: &Mismatch) -> String {
    let is_positional_only =
        |name: &&Name| parameters.iter().any(|it| it.kind == ParameterKind::Positional && it.name == **name);
    let misplaced: Vec<&str> = mismatch.unknown_keywords.iter().filter(is_positional_only).map(Name::as_str).collect();
    if !misplaced.is_empty() {
        return format!("got some positional-only arguments passed as keyword arguments: '{}'", misplaced.join(", "));
    }
    if let Some(name) = mismatch.unknown_keywords.first() {
        let can_be_named = |it: &&Parameter| matches!(it.kind, ParameterKind::Either | ParameterKind::Keyword);
        let meant = dlr_core::closest_name(name, parameters.iter().filter(can_be_named).map(|it| it.name.as_str()));
        let hint = meant.map(|meant| format!(". Did you mean '{meant}'?")).unwrap_or_default();
        return format!("got an unexpected keyword argument '{name}'{hint}");
    }
    if let Some(name) = mismatch.repeated_keywords.first() {
        return format!("got multiple values for argument '{name}'");
    }
    if mismatch.has_too_many {
        return too_many(parameters, call);
    }
    let (kind, names) = match &mismatch.missing_positional {
        names if names.is_empty() => ("keyword-only", &mismatch.missing_keywords),
        names => ("positional", names),
    };
    let quoted: Vec<String> = names.iter().map(|name| format!("'{name}'")).collect();
    let listed = match &quoted[..] {
        [first, second] => format!("{first} and {second}"),
        [most @ .., last] if !most.is_empty() => format!("{}, and {last}", most.join(", ")),
        _ => quoted.concat(),
    };
    format!("missing {} required {kind} argument{}: {listed}", names.len(), plural(names.len()))
}

fn too_many(parameters: &[Parameter], call: &CallShape) -> String {
    let (least, most) = positional_range(parameters);
    let (most, given) = (most.unwrap_or(least), call.positional);
    let takes = if least == most {
        format!("{most} positional argument{}", plural(most))
    } else {
        format!("from {least} to {most} positional arguments")
    };
    let named =
        parameters.iter().filter(|it| it.kind == ParameterKind::Keyword && call.keywords.contains(&it.name)).count();
    match named {
        0 => format!("takes {takes} but {given} {} given", if given == 1 { "was" } else { "were" }),
        _ => format!(
            "takes {takes} but {given} positional argument{} (and {named} keyword-only argument{}) were given",
            plural(given),
            plural(named)
        ),
    }
}
