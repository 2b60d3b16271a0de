//! A module's name and ancestors.

use dlr_core::Closure;

use crate::builtins::encoding::US_ASCII;
use crate::builtins::object::basic::{eval_in, run_block_in};
use crate::builtins::object::identity::instance_test;
use crate::builtins::string::basics::interned;
use crate::model::constants::give_name;
use crate::model::lexical::{Definee, Lexical};
use crate::model::method::{self, Intrinsic, Method};
use crate::model::module::{ancestors, class_name, display_name, inherits, metaclass, mix_in, own_ancestors};
use crate::model::refinements::Activation;
use crate::prelude::*;

pub const INTRINSICS: &[(&str, Intrinsic)] = &[("module_exec", MODULE_EXEC), ("class_exec", MODULE_EXEC)];

const MODULE_EXEC: Intrinsic = |cx, rule, shape, args| {
    run_block_in(
        cx,
        rule,
        |cx, module| Definee::Module(module.downcast(cx).expect("only modules have this method")),
        shape,
        args,
    )
};

/// Gives `target` the mixins, methods and constants of `source`.
pub fn fill_from(cx: &mut Context, target: Gc<Module>, source: Gc<Module>) -> Result<()> {
    let mixins: Vec<_> = own_ancestors(cx, source).filter(|&mixin| mixin != source).collect();
    for mixin in mixins.into_iter().rev() {
        mix_in(cx, target, mixin, source.get(cx).prepended.contains(&mixin))?;
    }
    let Module { methods, constants, .. } = *source.get(cx);
    for name in methods.names(cx) {
        if let Some(original) = methods.value_of(cx, &name).and_then(|method| method.downcast::<Method>(cx)) {
            let Method { visibility, body, .. } = original.get(cx).clone();
            method::define(cx, target, &name, visibility, body)?;
        }
    }
    for name in constants.names(cx) {
        target.get(cx).constants.set(cx, &name, constants.value_of(cx, &name).unwrap_or_default());
    }
    let notes = source.get(cx).constant_notes.clone();
    target.get_mut(cx).constant_notes = notes;
    Ok(())
}

pub fn copy_module(cx: &mut Context, source: Gc<Module>) -> Result<Gc<Module>> {
    let copy = match source.get(cx).superclass {
        Some(superclass) => Module::new_class(cx, superclass),
        None => Module::describe(cx, None).allocate(cx, source.shape().class(cx)),
    };
    if source == Builtin::BasicObject.module(cx) {
        return Err(type_error(cx, "can't copy the root class"));
    }
    if source.get(cx).builtin.is_some() || source.get(cx).attached.is_some() {
        return Err(type_error(cx, format!("can't copy {}", display_name(cx, source))));
    }
    fill_from(cx, copy, source)?;
    let singletons = [copy, source].map(|module| metaclass(cx, module));
    fill_from(cx, singletons[0], singletons[1]).map(|()| copy)
}

#[natives]
pub mod methods {
    /// Only a permanent name is sure to stay.
    fn inline_name(cx: &mut Context, rule: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        rule.require_same(&args[0]);
        let module = args[0].value.downcast::<Module>(cx).filter(|module| module.get(cx).has_permanent_name);
        Ok(module.and_then(|module| name(cx, module)).map(Expr::constant))
    }

    #[native(inline = inline_name)]
    fn name(cx: &mut Context, this: Gc<Module>) -> Option<Value> {
        let name = this.get(cx).name.clone()?;
        let encoding = if name.is_ascii() { US_ASCII } else { dlr_core::Encoding::UTF8 };
        Some(interned(cx, Str::frozen(cx, encoding, name.as_bytes())))
    }

    /// Its name, unless that starts in a module which has none.
    #[native]
    fn __permanent_name(cx: &Context, this: Gc<Module>) -> Option<Str> {
        this.get(cx).name.as_ref().filter(|name| !name.starts_with('#')).map(|name| string(cx, name.as_bytes()))
    }

    #[native]
    fn set_temporary_name(cx: &mut Context, this: Gc<Module>, name: OrNil<Str>) -> Result<Gc<Module>> {
        let name = name.0.map(|name| name.to_string_lossy(cx).into_owned());
        let is_path = |name: &str| {
            name.strip_prefix("::").unwrap_or(name).split("::").all(super::super::constants::is_constant_name)
        };
        match name.as_deref() {
            _ if this.get(cx).has_permanent_name => Err(Builtin::RuntimeError.error(cx, "can't change permanent name")),
            Some("") => Err(argument_error(cx, "empty class/module name")),
            Some(name) if is_path(name) => {
                Err(argument_error(cx, "the temporary name must not be a constant path to avoid confusion"))
            }
            name => {
                give_name(cx, this, name, false);
                Ok(this)
            }
        }
    }

    #[native(name = "to_s", alias = "inspect")]
    fn describe(cx: &Context, this: Gc<Module>) -> Str {
        let name = display_name(cx, this);
        if name.is_ascii() { ascii(cx, name) } else { string(cx, name) }
    }

    #[native(name = "===", inline = |cx, rule, args| instance_test(cx, rule, &args[1], &args[0]))]
    fn has_instance(cx: &mut Context, this: Gc<Module>, object: Value) -> bool {
        is_a(cx, object, this)
    }

    #[native(name = "ancestors")]
    fn list_ancestors(cx: &Context, this: Gc<Module>) -> Array {
        Array::collect(cx, ancestors(cx, this).filter(|module| module.get(cx).builtin != Some(Builtin::Main)))
    }

    #[native(name = "<=")]
    fn is_at_most(cx: &Context, this: Gc<Module>, other: Value) -> Result<Option<bool>> {
        let other = other.downcast(cx).ok_or_else(|| type_error(cx, "compared with non class/module"))?;
        Ok(if inherits(cx, this, other) { Some(true) } else { inherits(cx, other, this).then_some(false) })
    }

    #[native(name = "singleton_class?")]
    fn is_singleton(cx: &Context, this: Gc<Module>) -> bool {
        this.get(cx).attached.is_some()
    }

    #[native(private)]
    fn append_features(cx: &mut Context, this: Gc<Module>, target: Gc<Module>) -> Result<Gc<Module>> {
        if this.get(cx).is_class {
            return Err(wrong_argument(cx, this.into(), "Module"));
        }
        check_frozen(cx, target.get(cx).attached.unwrap_or(target.into()))?;
        mix_in(cx, target, this, false).map(|()| this)
    }

    #[native(private)]
    fn prepend_features(cx: &mut Context, this: Gc<Module>, target: Gc<Module>) -> Result<Gc<Module>> {
        check_frozen(cx, target.into())?;
        mix_in(cx, target, this, true).map(|()| this)
    }

    #[native(private)]
    fn extend_object(cx: &mut Context, this: Gc<Module>, object: Value) -> Result<Value> {
        let singleton = crate::model::module::singleton_class(cx, object)?;
        append_features(cx, this, singleton).map(|_| object)
    }

    #[native(singleton)]
    fn __check_mixins(cx: &Context, _this: Value, mixins: Array) -> Result<Array> {
        let is_mixin = |value: &&Value| value.downcast::<Module>(cx).is_some_and(|module| !module.get(cx).is_class);
        match mixins.items(cx).iter().find(|value| !is_mixin(value)) {
            _ if mixins.is_empty(cx) => Err(argument_error(cx, "wrong number of arguments (given 0, expected 1+)")),
            Some(&other) => {
                Err(type_error(cx, format!("wrong argument type {} (expected Module)", class_name(cx, other))))
            }
            None => Ok(mixins),
        }
    }

    #[native]
    fn __module_eval(
        cx: &mut Context,
        this: Gc<Module>,
        code: Str,
        file: OrNil<Str>,
        line: OrNil<i64>,
    ) -> Result<Value> {
        eval_in(cx, this.into(), Lexical::nested(cx, Lexical::of_caller(cx), this), code, file.0, line.0)
    }

    /// Turns `refinements` on for the rest of the caller's file or module body.
    #[native(singleton)]
    fn __activate(cx: &mut Context, _this: Value, refinements: Hash) {
        let place = cx.backtrace().next().map(|caller| (caller.source_name().into(), caller.line));
        let (file, line) = place.unwrap_or_default();
        Lexical::of_caller(cx).get_mut(cx).activations.push(Activation { refinements: refinements.into(), file, line });
    }

    /// The Hashes of refinements that the caller has turned on.
    #[native(singleton)]
    fn __activations(cx: &Context, _this: Value) -> Array {
        Array::collect(
            cx,
            crate::model::refinements::activations(cx, Lexical::of_caller(cx)).map(|active| active.refinements),
        )
    }

    /// A copy of `block` that sees `refinements`.
    #[native(singleton)]
    fn __with_refinements(
        cx: &mut Context,
        _this: Value,
        block: Gc<Closure>,
        refinements: Hash,
    ) -> Result<Gc<Closure>> {
        let mut lexical = Lexical::of(cx, block.environment(cx)).get(cx).clone();
        lexical.activations.push(Activation { refinements: refinements.into(), file: Name::default(), line: 0 });
        block.with_environment(cx, cx.alloc_internal(lexical).into())
    }

    #[native(singleton)]
    fn nesting(cx: &Context, _this: Value) -> Array {
        Array::collect(cx, Lexical::nesting(cx, Lexical::of_caller(cx)))
    }
}
