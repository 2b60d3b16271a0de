//! Making, reading and comparing a Struct or Data as cheaply as any other object. The rest is in Ruby.

use dlr_core::protocol::CallShape;

use dlr_core::library::index;

use super::array::comparing::{self, is_flat, mix};
use super::object::recursion::{hash_once, unless_recursive};
use crate::binders::arguments::{arity_error, new_array, new_hash};
use crate::binders::calls::{Access, bind_named};
use crate::binders::variables::{get_ivar, set_ivar};
use crate::binders::{Call, SetIvar, Target};
use crate::model::method::Intrinsic;
use crate::model::module::lineage;
use crate::model::values::name_of;
use crate::prelude::*;
use crate::support::convert::to_ary;

pub const STRUCT_INTRINSICS: &[(&str, Intrinsic)] = &[
    ("initialize", initialize_struct),
    ("__values", values),
    ("__fields", fields),
    ("[]", |cx, rule, shape, args| by_key(cx, rule, "__get", shape, args)),
    ("[]=", |cx, rule, shape, args| by_key(cx, rule, "__set", shape, args)),
];
pub const DATA_INTRINSICS: &[(&str, Intrinsic)] =
    &[("initialize", initialize_data), ("__values", values), ("__fields", fields), ("with", with)];

/// A property that `Struct.new` or `Data.define` gave `class` or a superclass, once and for all.
fn setting(cx: &Context, class: Gc<Module>, name: &str) -> Option<Value> {
    lineage(cx, class).find_map(|class| class.value().property(cx, name))
}

fn members(cx: &Context, class: Gc<Module>) -> Option<Vec<Name>> {
    Some(
        Array::of(cx, setting(cx, class, "@__members")?)?.items(cx).iter().map(|&member| name_of(cx, member)).collect(),
    )
}

fn slot(position: usize) -> Name {
    format!("@__{position}").into()
}

fn store(record: &Operand, position: usize, value: Expr) -> Expr {
    Expr::dynamic(SetIvar(slot(position)), [record.expr.clone(), value])
}

/// The name and a tree for the value of each member of `record`.
fn loads(cx: &Context, rule: &mut RuleBuilder, record: &Operand) -> Vec<(Name, Expr)> {
    rule.require_shape(record);
    let members = members(cx, real_class(cx, record.value)).unwrap_or_default().into_iter().enumerate();
    members.map(|(position, name)| (name, get_ivar(cx, rule, record, &slot(position)))).collect()
}

fn values(cx: &mut Context, rule: &mut RuleBuilder, _: &CallShape, args: &[Operand]) -> Result<Expr> {
    Ok(new_array(cx, loads(cx, rule, &args[0]).into_iter().map(|(_, value)| value)))
}

/// A Hash of the members.
fn fields(cx: &mut Context, rule: &mut RuleBuilder, _: &CallShape, args: &[Operand]) -> Result<Expr> {
    Ok(new_hash(cx, loads(cx, rule, &args[0]), &[]))
}

/// `[]` or `[]=` with a Symbol or a position, or else the method `general`.
fn by_key(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    general: &str,
    shape: &CallShape,
    args: &[Operand],
) -> Result<Expr> {
    let count = if general == "__get" { 1 } else { 2 };
    if *shape == CallShape::positional(count) && !rule.is_megamorphic() {
        rule.require_shape(&args[1]);
        let (key, members) = (args[1].value, members(cx, real_class(cx, args[0].value)).unwrap_or_default());
        let position = match key.as_int() {
            Some(index) => index::element(index, members.len()),
            None => members.iter().position(|member| symbol(cx, member) == key),
        };
        if let Some(position) = position {
            rule.require_same(&args[1]);
            return match args.get(2) {
                Some(value) => set_ivar(cx, rule, &args[0], &slot(position), value.expr.clone()),
                None => Ok(get_ivar(cx, rule, &args[0], &slot(position))),
            };
        }
    }
    rule.keep_private();
    bind_named(cx, rule, &general.into(), Access::Private, shape, args)
}

fn initialize_struct(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    let class = real_class(cx, args[0].value);
    let (members, by_keyword) = (members(cx, class).unwrap_or_default(), setting(cx, class, "@__keyword_init"));
    let fits = match (shape.positional, &*shape.keywords) {
        (0, keywords) => by_keyword != Some(Value::FALSE) && keywords.iter().all(|name| members.contains(name)),
        (count, []) => by_keyword != Some(Value::TRUE) && count <= members.len(),
        _ => false,
    };
    if !fits {
        return bind_named(cx, rule, &"__initialize".into(), Access::Private, shape, args);
    }
    let stores = members.iter().enumerate().map(|(position, member)| {
        let given = shape.keywords.iter().position(|name| name == member);
        let given = given.or((position < shape.positional).then_some(position));
        store(&args[0], position, given.map_or_else(Expr::nil, |given| args[1 + given].expr.clone()))
    });
    Ok(Expr::sequence(stores))
}

/// `Data#with`, if it is given only members.
fn with(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    let mut fields = loads(cx, rule, &args[0]);
    let positions: Option<Vec<_>> =
        shape.keywords.iter().map(|changed| fields.iter().position(|(name, _)| name == changed)).collect();
    let Some(positions) = positions.filter(|changed| !changed.is_empty() && changed.len() + 1 == args.len()) else {
        return bind_named(cx, rule, &"__with".into(), Access::Private, shape, args);
    };
    positions.into_iter().zip(&args[1..]).for_each(|(position, new)| fields[position].1 = new.expr.clone());
    let (keywords, values): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
    let shape = CallShape { keywords: keywords.into(), ..CallShape::default() };
    let new = Call { target: Target::Method("__new".into(), Access::Private), shape };
    Ok(Expr::dynamic(new, std::iter::once(Expr::constant(real_class(cx, args[0].value))).chain(values)))
}

fn initialize_data(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    let members = members(cx, real_class(cx, args[0].value)).unwrap_or_default();
    let positions: Option<Vec<_>> =
        members.iter().map(|member| shape.keywords.iter().position(|given| given == member)).collect();
    let Some(given) = positions.filter(|given| given.len() == shape.argument_count()) else {
        return bind_named(cx, rule, &"__initialize".into(), Access::Private, shape, args);
    };
    let stores =
        given.iter().enumerate().map(|(position, &given)| store(&args[0], position, args[1 + given].expr.clone()));
    Ok(Expr::sequence(stores.chain([Expr::dynamic(Call::private("__freeze", 0), [args[0].expr.clone()])])))
}

fn values_of(cx: &mut Context, record: Value) -> Result<Array> {
    send(cx, record, "__values", &[]).and_then(|values| to_ary(cx, values))
}

fn are_alike(cx: &mut Context, [a, b]: [Value; 2], is_strict: bool) -> Result<bool> {
    if a == b || a.shape() != b.shape() && real_class(cx, a) != real_class(cx, b) {
        return Ok(a == b);
    }
    let (own, theirs) = (values_of(cx, a)?, values_of(cx, b)?.into());
    let test = if is_strict { comparing::methods::is_eql } else { comparing::methods::equals };
    if is_flat(cx, own) {
        return test(cx, own, theirs);
    }
    Ok(unless_recursive(cx, [is_strict.into(), a, b], |cx| test(cx, own, theirs))?.unwrap_or(true))
}

#[natives]
pub mod methods {
    #[native(name = "==")]
    fn equals(cx: &mut Context, this: Value, other: Value) -> Result<bool> {
        are_alike(cx, [this, other], false)
    }

    #[native(name = "eql?")]
    fn is_eql(cx: &mut Context, this: Value, other: Value) -> Result<bool> {
        are_alike(cx, [this, other], true)
    }

    #[native]
    fn hash(cx: &mut Context, this: Value) -> Result<i64> {
        let (values, class) = (values_of(cx, this)?, real_class(cx, this).value().bits() as i64);
        let combine = |cx: &mut Context| Ok(mix(class, comparing::methods::hash(cx, values)?) >> 1);
        if is_flat(cx, values) { combine(cx) } else { hash_once(cx, this, combine) }
    }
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
