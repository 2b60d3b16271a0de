//! Looking up keys without leaving compiled code.

use dlr_core::Native;
use dlr_core::library::{Entry, Table};

use super::{DEFAULT, DefaultProc};
use crate::builtins::string;
use crate::model::lookup::Search;
use crate::prelude::*;

pub fn length(_: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    Ok(Some(args[0].expr.clone().load(Table::LENGTH)))
}

/// A tree for the value of the key `args[1]`, or else `absent`, if the key is one that needs no script code to find.
fn leaf_lookup(cx: &Context, rule: &mut RuleBuilder, args: &[Operand], absent: Expr) -> Option<Expr> {
    type Find = fn(&Context, Gc<Table>, Value) -> Option<Entry>;
    let key = args[1].value;
    rule.require_shape(&args[1]);
    let find: Find = match Hash::of(cx, args[0].value)? {
        table if table.is_by_identity(cx) => return None,
        _ if key.is_int() => |cx, table, key| table.find_identical(cx, key.as_int()?, key),
        _ if is_symbol(cx, key) => {
            |cx, table, key| table.find_identical(cx, key.downcast::<Text>(cx)?.hash_code(cx).into(), key)
        }
        _ if key.is::<Text>(cx) => |cx, table, key| {
            let text = Str(key.downcast::<Text>(cx)?);
            table.find_by(cx, text.hash_code(cx).into(), |stored| {
                Str::of(cx, stored).is_some_and(|stored| string::basics::are_equal(cx, stored, text))
            })
        },
        _ => return None,
    };
    let lookup = Native::leaf("hash_lookup", move |cx, args| {
        Ok(args[0].downcast(cx).and_then(|table| find(cx, table, args[1])).map_or(args[2], |entry| entry.value))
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

pub fn inline_lookup(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    Ok(leaf_lookup(cx, rule, args, args[2].expr.clone()))
}

pub fn inline_has_key(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    Ok(leaf_lookup(cx, rule, args, Expr::missing()).map(|value| !value.is_missing()))
}
