//! Running `def`, `class`, `module` and constant assignment.

use dlr_core::Closure;

use crate::binders::scope::publish;
use crate::interop;
use crate::model::constants;
use crate::model::function::Function;
use crate::model::lexical::Lexical;
use crate::model::lookup::Search;
use crate::model::method::{self, Body, BoundMethod, Visibility};
use crate::model::module::{class_name, singleton_class};
use crate::model::values::name_of;
use crate::prelude::*;

pub fn as_module(cx: &mut Context, value: Value) -> Result<Gc<Module>> {
    match value.downcast(cx) {
        Some(module) => Ok(module),
        None => {
            let shown = inspect(cx, value)?;
            Err(type_error(cx, format!("{shown} is not a class/module")))
        }
    }
}

pub fn as_superclass(cx: &mut Context, value: Value) -> Result<Gc<Module>> {
    let problem = match value.downcast::<Module>(cx).filter(|module| module.get(cx).is_class) {
        Some(class) if class.get(cx).attached.is_some() => "can't make subclass of singleton class".into(),
        Some(class) if class == Builtin::Class.module(cx) => "can't make subclass of Class".into(),
        Some(class) => return Ok(class),
        None if interop::is_foreign(cx, value) => match interop::superclass_for(cx, value)? {
            Some(class) => return Ok(class),
            None => "superclass must be a Ruby class or the host's, not one from another language".into(),
        },
        None if value.is_nil() => "superclass must be an instance of Class (given nil)".into(),
        None => format!("superclass must be an instance of Class (given an instance of {})", class_name(cx, value)),
    };
    Err(type_error(cx, problem))
}

/// The module and name that `[environment, scope or missing, name, ...]` denote.
fn place(cx: &mut Context, args: &[Value]) -> Result<(Gc<Module>, Name)> {
    let owner = match args[1].present() {
        Some(scope) => as_module(cx, scope)?,
        None => Lexical::of(cx, args[0]).get(cx).module,
    };
    Ok((owner, name_of(cx, args[2])))
}

/// `[environment, scope or missing, name, value]`
pub fn set_constant(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (owner, name) = place(cx, args)?;
    constants::set(cx, owner, &name, args[3])?;
    if owner == Builtin::Object.module(cx) && Lexical::of(cx, args[0]).get(cx).sees_scope {
        publish(cx, &name, args[3]);
    }
    Ok(args[3])
}

fn reopened(cx: &mut Context, args: &[Value], is_class: bool) -> Result<Option<Gc<Module>>> {
    let (owner, name) = place(cx, args)?;
    let Some(known) = constants::loaded(cx, &name, |cx| Search::once().own_constant(cx, owner, &name))? else {
        return Ok(None);
    };
    if args[1].present().is_some() && owner.get(cx).is_private(&name) {
        return Err(super::exceptions::private_constant_error(cx, owner, &name));
    }
    known.downcast::<Module>(cx).filter(|module| module.get(cx).is_class == is_class).map(Some).ok_or_else(|| {
        let place = constants::place_of(cx, owner, &name);
        let note = place.map(|place| format!("\n{place}: previous definition of {name} was here")).unwrap_or_default();
        type_error(cx, format!("{name} is not a {}{note}", if is_class { "class" } else { "module" }))
    })
}

/// `[environment, scope or missing, name, superclass or missing]`
pub fn open_class(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let superclass = args[3].present().map(|superclass| as_superclass(cx, superclass)).transpose()?;
    if let Some(class) = reopened(cx, args, true)? {
        if superclass.is_some() && class.get(cx).superclass != superclass {
            return Err(type_error(cx, format!("superclass mismatch for class {}", name_of(cx, args[2]))));
        }
        return Ok(class.into());
    }
    let superclass = superclass.unwrap_or_else(|| Builtin::Object.module(cx));
    let class = Module::new_class(cx, superclass).value();
    set_constant(cx, &[args[0], args[1], args[2], class])?;
    if Search::once().is_overridden(cx, superclass.into(), "inherited")? {
        send(cx, superclass.into(), "inherited", &[class])?;
    }
    Ok(class)
}

/// `[environment, scope or missing, name]`
pub fn open_module(cx: &mut Context, args: &[Value]) -> Result<Value> {
    match reopened(cx, args, false)? {
        Some(module) => Ok(module.into()),
        None => {
            set_constant(cx, &[args[0], args[1], args[2], Module::describe(cx, None).allocate(cx, Value::NIL).into()])
        }
    }
}

/// `[object]`
pub fn open_singleton_class(cx: &mut Context, args: &[Value]) -> Result<Value> {
    singleton_class(cx, args[0]).map(Into::into)
}

fn as_closure(cx: &Context, value: Value) -> Gc<Closure> {
    value.downcast(cx).expect("lowering passes a closure")
}

/// `[environment, module, body]`
pub fn run_body(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let module = as_module(cx, args[1])?;
    let body =
        as_closure(cx, args[2]).with_environment(cx, Lexical::nested(cx, Lexical::of(cx, args[0]), module).into())?;
    cx.call(body, &[args[1], Value::NIL])
}

/// `[environment]`
pub fn definee(cx: &mut Context, args: &[Value]) -> Result<Value> {
    Lexical::definee(cx, Lexical::of(cx, args[0])).map(Into::into)
}

fn method_parts(cx: &Context, closure: Value) -> (Name, Body) {
    let closure = as_closure(cx, closure);
    (Function::of(cx, closure).name.clone().unwrap_or_default(), Body::Closure(closure))
}

/// `[environment, closure]`
pub fn define_method(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (lexical, (name, body)) = (Lexical::of(cx, args[0]), method_parts(cx, args[1]));
    let owner = Lexical::definee(cx, lexical)?;
    let Lexical { visibility, makes_module_functions, sees_scope, parent, .. } = *lexical.get(cx);
    method::define(cx, owner, &name, visibility, body.clone())?;
    if makes_module_functions {
        let singleton = singleton_class(cx, owner.into())?;
        method::define(cx, singleton, &name, Visibility::Public, body)?;
    }
    if sees_scope && parent.is_none() && owner == Builtin::Object.module(cx) {
        let method = method::existing(cx, owner, &name)?;
        publish(cx, &name, BoundMethod::new(cx, state(cx).main(cx), method, &name).into());
    }
    Ok(symbol(cx, &name))
}

/// `[environment, closure, object]`
pub fn define_singleton_method(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let (owner, (name, body)) = (singleton_class(cx, args[2])?, method_parts(cx, args[1]));
    method::define(cx, owner, &name, Visibility::Public, body)?;
    Ok(symbol(cx, &name))
}

/// `[module, new, old]`
pub fn alias(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let module = as_module(cx, args[0])?;
    method::alias(cx, module, &name_of(cx, args[1]), &name_of(cx, args[2])).map(|()| Value::NIL)
}
