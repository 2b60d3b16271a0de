//! Looking up keys without leaving compiled code.

use dlr_core::Native;
use dlr_core::library::Table;

use super::keys::search_plainly;
use super::{DEFAULT, DefaultProc};
use crate::model::lookup::Search;
use crate::prelude::*;

pub fn length(_: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    Ok(Some(args[0].expr.clone().load(Table::LENGTH)))
}

/// A tree for the value of the key `args[1]`, or else `absent`, if the key is one that needs no script code to find.
fn leaf_lookup(cx: &Context, rule: &mut RuleBuilder, args: &[Operand], absent: Expr) -> Option<Expr> {
    let (table, key) = (Hash::of(cx, args[0].value)?, args[1].value);
    rule.require_shape(&args[1]);
    if table.is_by_identity(cx) || search_plainly(cx, table.0, key).is_none() {
        return None;
    }
    let lookup = Native::leaf("hash_lookup", |cx, args| {
        let found = args[0].downcast(cx).and_then(|table| search_plainly(cx, table, args[1])?.entry);
        Ok(found.map_or(args[2], |entry| entry.value))
    });
    Some(lookup.call([args[0].expr.clone(), args[1].expr.clone(), absent]))
}

pub fn inline_get(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let Some(table) = Hash::of(cx, args[0].value) else { return Ok(None) };
    let default =
        Operand { expr: args[0].expr.clone().load(Table::EXTRA[DEFAULT]), value: table.get(cx).extra[DEFAULT] };
    if rule.require_shape(&default).holds::<DefaultProc>(cx)
        || Search(Some(rule)).is_overridden(cx, table.into(), "default")?
    {
        return Ok(None);
    }
    Ok(leaf_lookup(cx, rule, args, default.expr))
}

pub fn inline_iterating(_: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let (table, field) = (&args[0].expr, Table::EXTRA[super::ITERATIONS]);
    let count = table.clone().load(field);
    let count = Expr::if_else(count.clone().has_shape(Shape::INT), count, Expr::int(0));
    let change = rule.require_same(&args[1]).as_int().filter(|change| change.abs() == 1);
    Ok(change.map(|change| table.clone().store(field, Expr::prim(Prim::IntAdd, [count, Expr::int(change)]))))
}

pub fn inline_lookup(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    Ok(leaf_lookup(cx, rule, args, args[2].expr.clone()))
}

pub fn inline_has_key(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    Ok(leaf_lookup(cx, rule, args, Expr::missing()).map(|value| !value.is_missing()))
}
