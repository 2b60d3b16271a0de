//! Functions. One is a closure whose fields are its defaults; what a script assigns to it later is in its properties.

use dlr_core::Closure;

use super::descriptor::{hidden, member, set_member};
use super::{CodeInfo, Tuple, frame, method, object};
use crate::binders::field;
use crate::prelude::*;
use crate::state::Common;

pub static FUNCTION: TypeDef = TypeDef::new(
    "function",
    storage::<()>,
    &[methods::NATIVES, names::NATIVES, method::binding::NATIVES, object::attributes::NATIVES],
)
.members(&["__type_params__"])
.with_dict()
.sealed()
.common(Common::Function);

pub(crate) fn info_of(cx: &Context, closure: Gc<Closure>) -> &CodeInfo {
    closure.lambda(cx).info().expect("Python made the closure")
}

pub(crate) fn qualname(cx: &Context, closure: Gc<Closure>) -> Name {
    let assigned = member(cx, closure.into(), "__qualname__").and_then(|name| Str::of(cx, name));
    assigned.map_or_else(|| info_of(cx, closure).qualname.clone(), |name| name.name(cx))
}

pub(crate) fn module_name(cx: &Context, globals: Gc<Namespace>) -> Value {
    globals.value_of(cx, "__name__").unwrap_or_else(|| new_str(cx, "__main__"))
}

pub(crate) fn evaluate_annotations(cx: &mut Context, annotate: Option<Value>) -> Result<Value> {
    match annotate.filter(|annotate| !annotate.is_nil()) {
        Some(annotate) => ops::call(cx, annotate, &[Value::int(1)]),
        None => Ok(Dict::new(cx).into()),
    }
}

/// The default of each named parameter.
pub(crate) fn defaults_for_rule(
    cx: &Context,
    rule: &mut RuleBuilder,
    callee: &Operand,
    closure: Gc<Closure>,
) -> Vec<Option<Expr>> {
    let parameters = &info_of(cx, closure).parameters;
    let read = |index| field(callee, Closure::field(index), Value::NIL).expr;
    let mut defaults: Vec<_> = parameters.default_fields.iter().map(|index| index.map(read)).collect();
    let mut assigned = |name| rule.property(cx, callee, &hidden(name)).map(|assigned| rule.require_same(&assigned));
    if let Some(tuple) = assigned("__defaults__") {
        let mut values = Tuple::of(cx, tuple).map_or(&[][..], |tuple| tuple.0.items(cx)).iter().rev();
        defaults[..parameters.positional]
            .iter_mut()
            .rev()
            .for_each(|default| *default = values.next().copied().map(Expr::constant));
    }
    if let Some(dict) = assigned("__kwdefaults__") {
        for (default, name) in defaults.iter_mut().zip(&parameters.names).skip(parameters.positional) {
            *default = Dict::of(cx, dict).and_then(|dict| dict.get_str(cx, name)).map(Expr::constant);
        }
    }
    defaults
}

/// Declares natives for attributes that are computed until something is assigned to them.
macro_rules! assignable {
    ($module:ident { $($name:ident $setter:ident $text:literal: $type:ty = |$cx:ident, $this:ident| $default:expr;)* } $($item:item)*) => {
        #[natives]
        pub(crate) mod $module {
            $(#[native(getter)]
            fn $name($cx: &mut Context, $this: Gc<Closure>) -> Result<Value> {
                match member($cx, $this.into(), $text) {
                    Some(assigned) => Ok(assigned),
                    None => Ok($default),
                }
            }

            #[native(setter, name = $text)]
            fn $setter(cx: &mut Context, this: Gc<Closure>, value: $type) {
                set_member(cx, this.into(), $text, value.into());
            })*
            $($item)*
        }
    };
}

assignable! {
    names {
        __name__ set_name "__name__": Str = |cx, this| new_str(cx, this.lambda(cx).name());
        __qualname__ set_qualname "__qualname__": Str = |cx, this| new_str(cx, &qualname(cx, this));
    }
}

assignable! {
    methods {
        __doc__ set_doc "__doc__": Value = |cx, this| info_of(cx, this).doc.as_ref().map_or(Value::NIL, |doc| new_str(cx, doc));
        __module__ set_module "__module__": Value = |cx, this| module_name(cx, FromValue::from_value(cx, this.environment(cx))?);
        __annotate__ set_annotate "__annotate__": Value = |cx, this| info_of(cx, this).annotate_field.map_or(Value::NIL, |index| this.field(cx, index));
        __annotations__ set_annotations "__annotations__": Value = |cx, this| {
            let annotate = __annotate__(cx, this)?;
            let annotations = evaluate_annotations(cx, Some(annotate))?;
            set_member(cx, this.into(), "__annotations__", annotations);
            annotations
        };
        __defaults__ set_defaults "__defaults__": Value = |cx, this| {
            let parameters = &info_of(cx, this).parameters;
            let values: Vec<_> = parameters.default_fields[..parameters.positional].iter().flatten().map(|&index| this.field(cx, index)).collect();
            if values.is_empty() { Value::NIL } else { new_tuple(cx, &values) }
        };
        __kwdefaults__ set_kwdefaults "__kwdefaults__": Value = |cx, this| {
            let (parameters, dict) = (info_of(cx, this).parameters.clone(), Dict::new(cx));
            for (name, index) in parameters.names.iter().zip(parameters.default_fields).skip(parameters.positional) {
                index.map_or(Ok(()), |index| dict.set(cx, new_str(cx, name), this.field(cx, index)))?;
            }
            if dict.len(cx) == 0 { Value::NIL } else { dict.into() }
        };
    }

    #[native]
    fn __call__(cx: &mut Context, this: Value, args: Rest, keywords: Keywords) -> Result<Value> {
        ops::forward(cx, this, &[], Some(args.0), keywords)
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Closure>) -> Value {
        new_str(cx, &object::describe(&format!("function {}", qualname(cx, this)), this.into()))
    }

    #[native(getter)]
    fn __globals__(cx: &Context, this: Gc<Closure>) -> Dict {
        Dict::view(cx, this.environment(cx))
    }

    #[native(getter)]
    fn __code__(cx: &Context, this: Gc<Closure>) -> Value {
        frame::new_code(cx, this.lambda(cx))
    }
}
