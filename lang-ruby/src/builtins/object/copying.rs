//! `dup` and `clone`.

use dlr_core::protocol::CallShape;
use dlr_core::{Closure, Native, Variable};

use super::basic::OBJECT_ID;
use crate::binders::SetIvar;
use crate::binders::arguments::RUBY2_KEYWORDS;
use crate::binders::calls::{Access, bind_named};
use crate::binders::variables::get_ivar;
use crate::builtins::exception::Exception;
use crate::builtins::hash;
use crate::builtins::module::hierarchy::{copy_module, fill_from};
use crate::builtins::range::Range;
use crate::builtins::regexp::Regexp;
use crate::builtins::regexp::match_data::MatchData;
use crate::model::function::SELF_FIELD;
use crate::model::lookup::Search;
use crate::model::method::BoundMethod;
use crate::model::module::{Layout, allocate, instance_shape, singleton_class};
use crate::prelude::*;
use crate::support::binding::Binding;
use crate::support::exceptions::is_frozen;

pub fn dup(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    let plain = if args.len() == 1 { plain_copy(cx, rule, &args[0], "initialize_dup")? } else { None };
    plain.map_or_else(|| bind_named(cx, rule, &"__dup".into(), Access::Private, shape, args), Ok)
}

pub fn clone(cx: &mut Context, rule: &mut RuleBuilder, shape: &CallShape, args: &[Operand]) -> Result<Expr> {
    let is_like_dup = args.len() == 1 && !is_frozen(cx, args[0].value);
    let plain = if is_like_dup { plain_copy(cx, rule, &args[0], "initialize_clone")? } else { None };
    plain.map_or_else(|| bind_named(cx, rule, &"__clone".into(), Access::Private, shape, args), Ok)
}

/// A tree for a copy of `original`, if neither `hook` nor `initialize_copy` has more to do than the built-in ones of
/// Kernel, String, Array and Hash.
fn plain_copy(cx: &mut Context, rule: &mut RuleBuilder, original: &Operand, hook: &str) -> Result<Option<Expr>> {
    rule.require_shape(original);
    let (value, class) = (original.value, class_of(cx, original.value));
    if !value.is_object() || is_symbol(cx, value) {
        return Ok(Some(original.expr.clone()));
    }
    if class != real_class(cx, value) || value.owner(cx) != state(cx).id {
        return Ok(None);
    }
    for hook in [hook, "initialize_copy"] {
        let method = Search(Some(rule)).method_of(cx, value, hook)?.map(|method| method.get(cx));
        let owner = method.filter(|method| method.is_builtin).and_then(|method| method.owner.get(cx).builtin);
        if !matches!(owner, Some(Builtin::Kernel | Builtin::String | Builtin::Array | Builtin::Hash)) {
            return Ok(None);
        }
    }
    let names = value.shape().property_names(cx);
    let copy = match class.get(cx).layout {
        Layout::Instance => Expr::prim(Prim::Allocate(instance_shape(cx, class)), []),
        Layout::Text | Layout::List | Layout::Table if names.is_empty() => {
            Native::new("copy", copy_contents).call([original.expr.clone(), Expr::constant(class)])
        }
        _ => return Ok(None),
    };
    let object = Variable::readonly();
    let store = |name: Name| Expr::dynamic(SetIvar(name.clone()), [object.get(), get_ivar(cx, rule, original, &name)]);
    let stores: Vec<_> = names.into_iter().filter(|name| name != OBJECT_ID).map(store).collect();
    Ok(Some(Expr::let_in(object.clone(), copy, Expr::sequence(stores.into_iter().chain([object.get()])))))
}

/// `[a String, Array or Hash, its class]`
fn copy_contents(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let shape = instance_shape(cx, args[1].downcast(cx).expect("it is a constant"));
    if let Some(text) = args[0].downcast::<Text>(cx) {
        return Ok(text.part(cx, shape, 0..text.bytes(cx).len()).into());
    }
    if let Some(list) = args[0].downcast::<List>(cx) {
        cx.reserve(list.len(cx) * 8)?;
        return Ok(List::new(cx, shape, list.items(cx)).into());
    }
    let (copy, original) =
        (dlr_core::library::Table::new(cx, shape), args[0].downcast(cx).expect("nothing else is left"));
    hash::methods::replace(cx, Hash(copy), Hash(original)).map(Into::into)
}

#[natives]
pub mod methods {
    /// An object of the same class and instance variables, for `initialize_copy` to finish.
    #[native]
    fn __copy(cx: &mut Context, this: Value, keeps_singleton: bool) -> Result<Value> {
        let class = real_class(cx, this);
        let (shape, layout) = (instance_shape(cx, class), class.get(cx).layout);
        let copy = match layout {
            _ if let Some(module) = this.downcast::<Module>(cx) => copy_module(cx, module)?.into(),
            _ if let Some(error) = this.downcast::<Exception>(cx) => cx.alloc(shape, error.get(cx).clone()).into(),
            _ if let Some(range) = this.downcast::<Range>(cx) => cx.alloc(shape, *range.get(cx)).into(),
            _ if let Some(regexp) = this.downcast::<Regexp>(cx) => cx.alloc(shape, regexp.get(cx).clone()).into(),
            _ if let Some(found) = this.downcast::<MatchData>(cx) => cx.alloc(shape, found.get(cx).clone()).into(),
            _ if let Some(place) = this.downcast::<Binding>(cx) => crate::support::binding::copy(cx, place).into(),
            _ if let Some(method) = this.downcast::<BoundMethod>(cx) => cx.alloc(shape, *method.get(cx)).into(),
            Layout::None => return Ok(this),
            _ if let Some(block) = this.downcast::<Closure>(cx) => {
                let copy = block.with_field(cx, SELF_FIELD, block.field(cx, SELF_FIELD)).value();
                if class != Builtin::Proc.module(cx) {
                    copy.set_class(cx, class);
                }
                copy
            }
            Layout::Special(_) => return Ok(this),
            _ if keeps_singleton && this == state(cx).main(cx) => allocate(cx, Builtin::Main.module(cx))?,
            _ => allocate(cx, class)?,
        };
        let is_proc = this.is::<Closure>(cx);
        let is_copied = |name: &Name| name != OBJECT_ID && name != "symbol" && (name != RUBY2_KEYWORDS || is_proc);
        for name in this.shape().property_names(cx).into_iter().filter(is_copied) {
            copy.set_property(cx, &name, this.property(cx, &name).unwrap_or_default());
        }
        let original = class_of(cx, this);
        if keeps_singleton && original.get(cx).attached.is_some() && !this.is::<Module>(cx) {
            let singleton = singleton_class(cx, copy)?;
            fill_from(cx, singleton, original)?;
        }
        Ok(copy)
    }
}
