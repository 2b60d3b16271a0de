//! Making a Struct or Data from all of its members, as cheaply as any other object. The rest is in Ruby.

use dlr_core::protocol::CallShape;

use crate::binders::arguments::arity_error;
use crate::binders::calls::{Access, bind_named};
use crate::binders::{Call, SetIvar};
use crate::model::method::Intrinsic;
use crate::model::module::lineage;
use crate::model::values::name_of;
use crate::prelude::*;

pub const STRUCT_INTRINSICS: &[(&str, Intrinsic)] = &[("initialize", initialize_struct)];
pub const DATA_INTRINSICS: &[(&str, Intrinsic)] = &[("initialize", initialize_data)];

/// A property that `Struct.new` or `Data.define` gave `class` or a superclass, once and for all.
fn setting(cx: &Context, class: Gc<Module>, name: &str) -> Option<Value> {
    lineage(cx, class).find_map(|class| class.value().property(cx, name))
}

fn members(cx: &Context, class: Gc<Module>) -> Option<Vec<Name>> {
    Some(
        Array::of(cx, setting(cx, class, "@__members")?)?.items(cx).iter().map(|&member| name_of(cx, member)).collect(),
    )
}

fn store(record: &Operand, position: usize, value: &Operand) -> Expr {
    Expr::dynamic(SetIvar(format!("@__{position}").into()), [record.expr.clone(), value.expr.clone()])
}

fn initialize_struct(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    let class = real_class(cx, args[0].value);
    let takes_positions = !setting(cx, class, "@__keyword_init").is_some_and(Value::is_truthy);
    if takes_positions && members(cx, class).is_some_and(|members| *shape == CallShape::positional(members.len())) {
        return Ok(Expr::sequence(
            args[1..].iter().enumerate().map(|(position, value)| store(&args[0], position, value)),
        ));
    }
    bind_named(cx, rule, &"__initialize".into(), Access::Private, shape, args)
}

fn initialize_data(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    let members = members(cx, real_class(cx, args[0].value)).unwrap_or_default();
    let positions: Option<Vec<_>> =
        members.iter().map(|member| shape.keywords.iter().position(|given| given == member)).collect();
    let Some(given) = positions.filter(|given| given.len() == shape.argument_count()) else {
        return bind_named(cx, rule, &"__initialize".into(), Access::Private, shape, args);
    };
    let stores = given.iter().enumerate().map(|(position, &given)| store(&args[0], position, &args[1 + given]));
    Ok(Expr::sequence(stores.chain([Expr::dynamic(Call::private("__freeze", 0), [args[0].expr.clone()])])))
}

/// `new` of a Data class, which passes positional arguments to `initialize` as keywords.
pub fn new_data(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    let members = args[0].value.downcast(cx).and_then(|class| members(cx, class)).unwrap_or_default();
    let Some(named) = members.get(..shape.positional) else {
        return Err(arity_error(cx, shape.positional, 0, Some(members.len())));
    };
    let keywords = named.iter().chain(&*shape.keywords).cloned().collect();
    bind_named(
        cx,
        rule,
        &"__new".into(),
        Access::Private,
        &CallShape { positional: 0, keywords, has_block: shape.has_block },
        args,
    )
}
