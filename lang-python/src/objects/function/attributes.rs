//! The attributes of functions. Most are computed until something is assigned to them.

use dlr_core::Closure;

use super::{REPLACEMENT, assemble, cells, check_annotate, evaluate_annotations, info_of, module_name, qualname};
use crate::objects::code::Code;
use crate::objects::descriptor::{hidden, member, set_member};
use crate::objects::{Tuple, object};
use crate::prelude::*;

fn assigned_or(
    cx: &mut Context,
    this: Gc<Closure>,
    name: &str,
    compute: impl FnOnce(&mut Context) -> Result<Value>,
) -> Result<Value> {
    member(cx, this.into(), name).map_or_else(|| compute(cx), Ok)
}

/// Keeps what `make` gives, so that the attribute is the same object each time.
fn kept(cx: &mut Context, this: Value, name: &str, make: impl FnOnce(&Context) -> Value) -> Value {
    member(cx, this, name).unwrap_or_else(|| {
        let value = make(cx);
        set_member(cx, this, name, value);
        value
    })
}
/// Assigns `value` if it is a `T`. `kind` is what the error calls that.
fn assign<T: FromValue>(cx: &mut Context, this: Value, name: &str, value: Option<Value>, kind: &str) -> Result<()> {
    let value = value
        .filter(|&value| T::accepts(cx, value))
        .ok_or_else(|| type_error(format!("{name} must be set to a {kind}")))?;
    set_member(cx, this, name, value);
    Ok(())
}

fn template_of(cx: &Context, code: Gc<Code>) -> Result<Gc<Closure>> {
    code.get(cx).template.ok_or_else(|| unsupported("making a function of code that did not come from one"))
}

/// Generators have these too.
#[natives]
pub(crate) mod names {
    #[native(getter)]
    fn __name__(cx: &mut Context, this: Gc<Closure>) -> Value {
        kept(cx, this.into(), "__name__", |cx| new_str(cx, this.lambda(cx).name()))
    }

    #[native(setter, name = "__name__")]
    fn set_name(cx: &mut Context, this: Value, name: Option<Value>) -> Result<()> {
        assign::<Str>(cx, this, "__name__", name, "string object")
    }

    #[native(getter)]
    fn __qualname__(cx: &mut Context, this: Gc<Closure>) -> Value {
        kept(cx, this.into(), "__qualname__", |cx| new_str(cx, &qualname(cx, this)))
    }

    #[native(setter, name = "__qualname__")]
    fn set_qualname(cx: &mut Context, this: Value, name: Option<Value>) -> Result<()> {
        assign::<Str>(cx, this, "__qualname__", name, "string object")
    }
}

#[natives]
pub(super) mod by_name {
    #[native]
    fn __reduce__(cx: &Context, this: Gc<Closure>) -> Value {
        new_str(cx, this.lambda(cx).name())
    }
}

#[natives]
pub(super) mod members {
    #[native]
    #[expect(clippy::too_many_arguments, reason = "they are Python's")]
    fn __new__(
        cx: &mut Context,
        _class: Value,
        #[named] code: Gc<Code>,
        #[named] globals: Dict,
        #[named] name: OrNil<Str>,
        #[named] argdefs: OrNil<Tuple>,
        #[named] closure: OrNil<Tuple>,
        #[named] kwdefaults: OrNil<Dict>,
    ) -> Result<Value> {
        if code.get(cx).compiled.is_some() {
            return crate::import::call_library(cx, "_frames", "_function_of_module", &[code.into(), globals.into()]);
        }
        let (globals, cells) =
            (globals.as_namespace(cx)?, closure.0.map_or_else(|| List::new(cx, Shape::LIST, &[]), |cells| cells.0));
        let function = assemble(cx, template_of(cx, code)?, globals.into(), cells)?.into();
        name.0.into_iter().for_each(|name| set_member(cx, function, "__name__", name.into()));
        set_member(cx, function, "__defaults__", argdefs.0.map_or(Value::NIL, Value::from));
        set_member(cx, function, "__kwdefaults__", kwdefaults.0.map_or(Value::NIL, Value::from));
        set_member(cx, function, "__annotate__", Value::NIL);
        Ok(function)
    }

    #[native]
    fn __call__(cx: &mut Context, this: Value, args: Rest, keywords: Keywords) -> Result<Value> {
        ops::forward(cx, this, &[], Some(args.0), keywords)
    }

    #[native]
    fn __repr__(cx: &Context, this: Gc<Closure>) -> Value {
        if !super::super::FUNCTION.has_instance(cx, this.into()) {
            return new_str(cx, &format!("<built-in function {}>", qualname(cx, this)));
        }
        new_str(cx, &object::describe(&format!("function {}", qualname(cx, this)), this.into()))
    }

    #[native(getter)]
    fn __doc__(cx: &mut Context, this: Gc<Closure>) -> Value {
        kept(cx, this.into(), "__doc__", |cx| info_of(cx, this).doc.as_ref().map_or(Value::NIL, |doc| new_str(cx, doc)))
    }

    #[native(setter, name = "__doc__")]
    fn set_doc(cx: &mut Context, this: Value, #[default(Value::NIL)] doc: Value) {
        set_member(cx, this, "__doc__", doc);
    }

    #[native(getter)]
    fn __module__(cx: &mut Context, this: Gc<Closure>) -> Result<Value> {
        assigned_or(cx, this, "__module__", |cx| Ok(module_name(cx, FromValue::from_value(cx, this.environment(cx))?)))
    }

    #[native(setter, name = "__module__")]
    fn set_module(cx: &mut Context, this: Value, #[default(Value::NIL)] module: Value) {
        set_member(cx, this, "__module__", module);
    }

    #[native(getter)]
    fn __type_params__(cx: &mut Context, this: Value) -> Value {
        kept(cx, this, "__type_params__", |cx| new_tuple(cx, &[]))
    }

    #[native(setter, name = "__type_params__")]
    fn set_type_parameters(cx: &mut Context, this: Value, parameters: Option<Value>) -> Result<()> {
        assign::<Tuple>(cx, this, "__type_params__", parameters, "tuple")
    }

    #[native(getter)]
    fn __annotate__(cx: &Context, this: Gc<Closure>) -> Option<Value> {
        member(cx, this.into(), "__annotate__").or_else(|| Some(this.field(cx, info_of(cx, this).annotate_field?)))
    }

    #[native(setter, name = "__annotate__")]
    fn set_annotate(cx: &mut Context, this: Value, annotate: Option<Value>) -> Result<()> {
        let annotate = check_annotate(cx, annotate)?;
        set_member(cx, this, "__annotate__", annotate);
        if !annotate.is_nil() {
            this.remove_property(cx, &hidden("__annotations__"));
        }
        Ok(())
    }

    #[native(getter)]
    fn __annotations__(cx: &mut Context, this: Gc<Closure>) -> Result<Value> {
        if let Some(known) = member(cx, this.into(), "__annotations__").filter(|known| !known.is_nil()) {
            return Ok(known);
        }
        evaluate_annotations(cx, __annotate__(cx, this))
            .inspect(|&annotations| set_member(cx, this.into(), "__annotations__", annotations))
    }

    #[native(setter, name = "__annotations__")]
    fn set_annotations(cx: &mut Context, this: Value, #[default(Value::NIL)] annotations: Value) -> Result<()> {
        assign::<OrNil<Dict>>(cx, this, "__annotations__", Some(annotations), "dict object")
            .map(|()| set_member(cx, this, "__annotate__", Value::NIL))
    }

    #[native(getter)]
    fn __defaults__(cx: &mut Context, this: Gc<Closure>) -> Result<Value> {
        assigned_or(cx, this, "__defaults__", |cx| {
            let parameters = &info_of(cx, this).parameters;
            let fields = parameters.default_fields[..parameters.positional].iter().flatten();
            let values: Vec<_> = fields.map(|&index| this.field(cx, index)).collect();
            Ok(if values.is_empty() { Value::NIL } else { new_tuple(cx, &values) })
        })
    }

    #[native(setter, name = "__defaults__")]
    fn set_defaults(cx: &mut Context, this: Value, #[default(Value::NIL)] defaults: Value) -> Result<()> {
        assign::<OrNil<Tuple>>(cx, this, "__defaults__", Some(defaults), "tuple object")
    }

    #[native(getter)]
    fn __kwdefaults__(cx: &mut Context, this: Gc<Closure>) -> Result<Value> {
        assigned_or(cx, this, "__kwdefaults__", |cx| {
            let (parameters, dict) = (info_of(cx, this).parameters.clone(), Dict::new(cx));
            for (name, index) in parameters.names.iter().zip(parameters.default_fields).skip(parameters.positional) {
                index.map_or(Ok(()), |index| dict.set(cx, new_str(cx, name), this.field(cx, index)))?;
            }
            if dict.is_empty(cx) {
                return Ok(Value::NIL);
            }
            set_member(cx, this.into(), "__kwdefaults__", dict.into());
            Ok(dict.into())
        })
    }

    #[native(setter, name = "__kwdefaults__")]
    fn set_keyword_defaults(cx: &mut Context, this: Value, #[default(Value::NIL)] defaults: Value) -> Result<()> {
        assign::<OrNil<Dict>>(cx, this, "__kwdefaults__", Some(defaults), "dict object")
    }

    #[native(getter)]
    fn __globals__(cx: &mut Context, this: Gc<Closure>) -> Result<Dict> {
        let globals = FromValue::from_value(cx, this.environment(cx))?;
        crate::import::deferred::resolve_all(cx, globals).map(|()| Dict::of_names(cx, globals.into()))
    }

    #[native(getter)]
    fn __builtins__(cx: &mut Context, this: Gc<Closure>) -> Result<Value> {
        crate::builtins::seen_from(cx, this.environment(cx))
    }

    #[native(getter)]
    fn __closure__(cx: &Context, this: Gc<Closure>) -> Option<Value> {
        Some(cells(cx, this)).filter(|cells| !cells.is_empty()).map(|cells| new_tuple(cx, &cells))
    }

    #[native(getter)]
    fn __code__(cx: &mut Context, this: Gc<Closure>) -> Value {
        member(cx, this.into(), "__code__").unwrap_or_else(|| {
            let code = Code::of(cx, this.lambda(cx));
            code.get_mut(cx).template.get_or_insert(this);
            code.into()
        })
    }

    #[native(setter, name = "__code__")]
    fn set_code(cx: &mut Context, this: Gc<Closure>, code: Option<Value>) -> Result<()> {
        let code: Gc<Code> = code
            .and_then(|code| code.downcast(cx))
            .ok_or_else(|| type_error("__code__ must be set to a code object"))?;
        let kind = |lambda: &dlr_core::Lambda| lambda.info::<crate::objects::CodeInfo>().and_then(|info| info.makes);
        let current = __code__(cx, this);
        let current = Gc::<Code>::from_value(cx, current)?;
        if kind(&code.get(cx).lambda) != kind(&current.get(cx).lambda) {
            let message = "Assigning a code object of non-matching type is deprecated (e.g., from a generator to a plain function)";
            ops::warn(cx, &errors::DEPRECATION_WARNING, message)?;
        }
        if code.get(cx).is_of(this.lambda(cx)) {
            this.value().remove_property(cx, &hidden(REPLACEMENT));
        } else {
            let replacement = assemble(
                cx,
                template_of(cx, code)?,
                this.environment(cx),
                List::new(cx, Shape::LIST, &cells(cx, this)),
            )?;
            let defaults = [("__defaults__", __defaults__(cx, this)?), ("__kwdefaults__", __kwdefaults__(cx, this)?)];
            defaults.into_iter().for_each(|(name, value)| set_member(cx, this.into(), name, value));
            set_member(cx, this.into(), REPLACEMENT, replacement.into());
        }
        set_member(cx, this.into(), "__code__", code.into());
        Code::adopt_flags(cx, code)
    }
}
