//! An object's class, identity, frozenness and copies.

use dlr_core::library::{Keys, PlainKeys};

use super::basic::same;
use super::recursion::unless_recursive;
use crate::interop;
use crate::model::lookup::Search;
use crate::model::module::{address_form, singleton_class};
use crate::prelude::*;
use crate::support::exceptions::is_frozen;

/// Whether `object` is an instance of `module`, as a constant.
pub fn instance_test(
    cx: &mut Context,
    rule: &mut RuleBuilder,
    object: &Operand,
    module: &Operand,
) -> Result<Option<Expr>> {
    rule.require_shape(module);
    let Some(wanted) = module.value.downcast::<Module>(cx) else { return Ok(None) };
    rule.require_shape(object);
    let class = class_of(cx, object.value);
    let inherits = Search(Some(rule)).ancestors(cx, class).contains(&wanted);
    Ok(Some(if inherits { Expr::constant(true) } else { interop::instance_test(cx, rule, object, wanted) }))
}

#[natives]
pub mod methods {
    #[native(alias = "__class", inline = |cx, _, args| Ok(Some(Expr::constant(real_class(cx, args[0].value)))))]
    fn class(cx: &Context, this: Value) -> Gc<Module> {
        real_class(cx, this)
    }

    #[native(name = "singleton_class")]
    fn singleton(cx: &mut Context, this: Value) -> Result<Gc<Module>> {
        singleton_class(cx, this)
    }

    /// The class that its methods are looked up in.
    #[native]
    fn __lookup_class(cx: &mut Context, this: Value) -> Gc<Module> {
        class_of(cx, this)
    }

    #[native(name = "is_a?", alias = "kind_of?", inline = |cx, rule, args| instance_test(cx, rule, &args[0], &args[1]))]
    fn is_kind_of(cx: &mut Context, this: Value, module: Value) -> Result<Value> {
        match module.downcast(cx) {
            Some(module) => Ok(is_a(cx, this, module).into()),
            None if interop::is_foreign(cx, module) => send(cx, module, "===", &[this]),
            None => Err(type_error(cx, "class or module required")),
        }
    }

    #[native(name = "nil?", inline = |_, _, args| Ok(Some(Expr::constant(args[0].value.is_nil()))))]
    fn is_nil(this: Value) -> bool {
        this.is_nil()
    }

    #[native(name = "eql?", inline = same)]
    fn is_eql(this: Value, other: Value) -> bool {
        this == other
    }

    #[native]
    fn hash(cx: &mut Context, this: Value) -> Result<i64> {
        Ok(PlainKeys.hash(cx, this)? << 1 >> 1)
    }

    fn inline_frozen(cx: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok((!args[0].value.is::<Module>(cx)).then(|| Expr::constant(is_frozen(cx, args[0].value))))
    }

    #[native(name = "frozen?", inline = inline_frozen)]
    fn frozen(cx: &Context, this: Value) -> bool {
        let attached = this.downcast::<Module>(cx).and_then(|module| module.get(cx).attached);
        is_frozen(cx, this) || attached.is_some_and(|object| is_frozen(cx, object))
    }

    #[native(alias = "__freeze")]
    fn freeze(cx: &mut Context, this: Value) -> Value {
        if !is_frozen(cx, this) && this.owner(cx) == state(cx).id {
            this.freeze(cx);
        }
        this
    }

    #[native(inline = |cx, _, args| Ok((!is_frozen(cx, args[0].value)).then(Expr::nil)))]
    fn __check_frozen(cx: &mut Context, this: Value) -> Result<()> {
        check_frozen(cx, this)
    }

    #[native(name = "to_s", alias = "__address_form")]
    fn describe(cx: &Context, this: Value) -> Str {
        string(cx, address_form(cx, this))
    }

    /// Yields, unless a call with the same receiver and arguments is already under way; then it returns `fallback`.
    #[native]
    fn __unless_recursive(
        cx: &mut Context,
        this: Value,
        tag: Value,
        other: Value,
        fallback: Value,
        block: Block,
    ) -> Result<Value> {
        let result = unless_recursive(cx, [tag, this, other], |cx| yield_values(cx, block.0.unwrap_or_default(), &[]))?;
        Ok(result.unwrap_or(fallback))
    }
}
