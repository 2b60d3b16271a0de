//! An object's instance variables and methods, by name.

use dlr_core::Binder;

use super::basic::send_by_name;
use crate::binders::variables::{get_ivar, set_ivar};
use crate::binders::{Access, Responds};
use crate::interop;
use crate::model::lookup::Search;
use crate::model::method::{BoundMethod, Intrinsic};
use crate::model::module::{Instance, address_form};
use crate::model::values::name_of;
use crate::prelude::*;
use crate::support::calls::responds;
use crate::support::exceptions::name_error;

pub const INTRINSICS: &[(&str, Intrinsic)] = &[
    ("send", |cx, rule, shape, args| send_by_name(cx, rule, Access::Private, shape, args)),
    ("function raise", crate::builtins::exception::raise),
    ("function fail", crate::builtins::exception::raise),
    ("dup", super::copying::dup),
    ("clone", super::copying::clone),
    ("public_send", |cx, rule, shape, args| send_by_name(cx, rule, Access::Outside, shape, args)),
];

pub fn is_identifier(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with(|c: char| c.is_ascii_digit())
        && name.bytes().all(|byte| byte == b'_' || byte.is_ascii_alphanumeric() || !byte.is_ascii())
}

/// The core library keeps its own state in variables that start with `@__` and do not end with `_`.
pub fn is_visible_variable(name: &str) -> bool {
    name.starts_with('@') && (!name.starts_with("@__") || name.ends_with('_'))
}

fn check_ivar_name(cx: &mut Context, object: Value, name: &str) -> Result<()> {
    if name.strip_prefix('@').is_some_and(is_identifier) {
        return Ok(());
    }
    Err(name_error(
        cx,
        Builtin::NameError,
        format!("'{name}' is not allowed as an instance variable name"),
        name,
        object,
    ))
}

/// The Symbol that `name` is, if the site can afford a rule for each.
pub fn constant_name(cx: &Context, rule: &mut RuleBuilder, name: &Operand) -> Option<Name> {
    rule.require_shape(name);
    if rule.is_megamorphic() {
        rule.keep_private();
    }
    (is_symbol(cx, name.value) && !rule.is_megamorphic()).then(|| name_of(cx, rule.require_same(name)))
}

fn constant_ivar(cx: &Context, rule: &mut RuleBuilder, name: &Operand) -> Option<Name> {
    constant_name(cx, rule, name).filter(|name| name.strip_prefix('@').is_some_and(is_identifier))
}

fn inline_responds(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
    let [receiver, name] = args else { return Ok(None) };
    let question = constant_name(cx, rule, name).map(|name| Responds { name, includes_private: false });
    question.map(|question| question.bind(cx, rule, std::slice::from_ref(receiver))).transpose()
}

#[natives]
pub mod methods {
    #[native(alias = "__variable", inline = |cx, rule, args| Ok(constant_ivar(cx, rule, &args[1]).map(|name| get_ivar(cx, rule, &args[0], &name))))]
    fn instance_variable_get(cx: &mut Context, this: Value, name: Name) -> Result<Option<Value>> {
        check_ivar_name(cx, this, &name).map(|()| this.property(cx, &name))
    }

    fn inline_set(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        constant_ivar(cx, rule, &args[1])
            .map(|name| set_ivar(cx, rule, &args[0], &name, args[2].expr.clone()))
            .transpose()
    }

    #[native(alias = "__set_variable", inline = inline_set)]
    pub fn instance_variable_set(cx: &mut Context, this: Value, name: Name, value: Value) -> Result<Value> {
        check_ivar_name(cx, this, &name)?;
        check_frozen(cx, this)?;
        if interop::is_foreign(cx, this) {
            return Err(type_error(cx, "can't set an instance variable of another language's object"));
        }
        this.set_property(cx, &name, value);
        Ok(value)
    }

    fn inline_defined(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        Ok(constant_ivar(cx, rule, &args[1]).map(|name| Expr::constant(rule.property(cx, &args[0], &name).is_some())))
    }

    #[native(name = "instance_variable_defined?", inline = inline_defined)]
    fn has_instance_variable(cx: &mut Context, this: Value, name: Name) -> Result<bool> {
        Ok(instance_variable_get(cx, this, name)?.is_some())
    }

    #[native]
    fn remove_instance_variable(cx: &mut Context, this: Value, name: Name) -> Result<Value> {
        check_ivar_name(cx, this, &name)?;
        check_frozen(cx, this)?;
        this.remove_property(cx, &name).ok_or_else(|| {
            let message = format!("instance variable {name} not defined for {}", address_form(cx, this));
            name_error(cx, Builtin::NameError, message, &name, this)
        })
    }

    #[native(alias = "__instance_variables")]
    fn instance_variables(cx: &Context, this: Value) -> Array {
        let is_visible = |name: &&Name| is_visible_variable(name);
        Array::collect(cx, this.shape().property_names(cx).iter().filter(is_visible).map(|name| symbol(cx, name)))
    }

    #[native(name = "respond_to?", inline = inline_responds)]
    fn responds_to(
        cx: &mut Context,
        this: Value,
        name: Name,
        #[default(false)] includes_private: bool,
    ) -> Result<bool> {
        responds(cx, this, &name, includes_private)
    }

    /// Whether it is nothing but the instance variables that it shows.
    #[native(name = "__plain?")]
    fn is_plain(cx: &Context, this: Value) -> bool {
        let variables = this.shape().property_names(cx).into_iter().filter(|name| name.starts_with('@'));
        this.is::<Instance>(cx) && instance_variables(cx, this).len(cx) == variables.count()
    }

    #[native]
    fn __method(cx: &mut Context, this: Value, name: Name) -> Result<Option<Gc<BoundMethod>>> {
        Ok(Search::once().method_of(cx, this, &name)?.map(|method| BoundMethod::new(cx, this, method, &name)))
    }
}
