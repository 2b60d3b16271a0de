//! The questions that `defined?` asks.

use super::calls::responds;
use super::variables::{class_variable_holder, class_variable_scope, global_name, prepare_global};
use crate::model::lexical::Lexical;
use crate::model::lookup::Search;
use crate::model::method::Visibility;
use crate::model::module::inherits;
use crate::model::values::name_of;
use crate::prelude::*;

/// `[name]`
pub fn global(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let name = global_name(cx, None, &name_of(cx, args[0]));
    prepare_global(cx, &name)?;
    Ok((matches!(&*name, "$~" | "$!" | "$_") || state(cx).globals(cx).value_of(cx, &name).is_some()).into())
}

/// `[environment, name]`
pub fn class_variable(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let holder = class_variable_scope(cx, args[0])
        .ok()
        .and_then(|class| class_variable_holder(cx, class, &name_of(cx, args[1])));
    Ok(holder.is_some().into())
}

fn is_shared(cx: &mut Context, name: &str) -> bool {
    cx.variables().value_of(cx, name).is_some() && state(cx).published(cx).value_of(cx, name).is_none()
}

/// `[environment, scope or missing, name]`
pub fn constant(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (lexical, name) = (Lexical::of(cx, args[0]), name_of(cx, args[2]));
    Ok(Value::bool(match args[1].present().map(|scope| scope.downcast::<Module>(cx)) {
        Some(None) => false,
        Some(Some(module)) => match Search::once().constant_in(cx, module, &name, false)? {
            Some(found) => !found.owner.get(cx).is_private(&name) && found.is_defined(cx)?,
            None => false,
        },
        None => match Search::once().lexical_constant(cx, lexical, &name)? {
            Some(found) => found.is_defined(cx)?,
            None => lexical.get(cx).sees_scope && is_shared(cx, &name) || cx.host_global(&name)?.is_some(),
        },
    }))
}

/// `[receiver, name, is_implicit, sees_scope, self]`
pub fn method(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let name = name_of(cx, args[1]);
    let is_protected = Search::once().method_of(cx, args[0], &name)?.is_some_and(|method| {
        method.get(cx).visibility == Visibility::Protected
            && inherits(cx, real_class(cx, args[4]), method.get(cx).owner)
    });
    Ok((is_protected
        || responds(cx, args[0], &name, args[2].is_truthy())?
        || args[3].is_truthy() && is_shared(cx, &name))
    .into())
}

/// `[environment, self]`
pub fn super_method(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let Some((owner, name)) = Lexical::of(cx, args[0]).get(cx).method.clone() else { return Ok(Value::FALSE) };
    let class = class_of(cx, args[1]);
    Ok(Search::once().method_above(cx, class, owner, &name)?.is_some().into())
}

/// `[environment]`: what `__method__` says in a block.
pub fn method_name(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Ok(Lexical::of(cx, args[0]).get(cx).method.as_ref().map_or(Value::NIL, |(_, name)| symbol(cx, name)))
}
