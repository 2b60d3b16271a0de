//! Methods, and the tables that hold them.

use dlr_core::natives::NativeFunction;
use dlr_core::protocol::CallShape;
use dlr_core::{Closure, Record, Trace};

use super::function::{Function, Kind};
use super::lexical::Lexical;
use super::lookup::Search;
use super::module::display_name;
use crate::prelude::*;
use crate::support::exceptions::name_error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Protected,
    Private,
}

/// A method that makes its own rule from the call, receiver first.
pub type Intrinsic = fn(&mut Context, &mut RuleBuilder, &CallShape, &[Operand]) -> Result<Expr>;

#[derive(Clone, Trace)]
pub enum Body {
    /// From `def` or `define_method`.
    Closure(Gc<Closure>),
    Natives(Vec<&'static NativeFunction>),
    Intrinsic(#[trace(skip)] Intrinsic),
    /// Of this instance variable.
    Reader(Name),
    Writer(Name),
    /// Gives this visibility to whatever the search finds next.
    Inherited,
    /// Ends a search, as `undef` does.
    Undefined,
}

#[derive(Clone, Trace)]
pub struct Method {
    /// The name that it was defined by, which an alias keeps.
    pub name: Name,
    pub owner: Gc<Module>,
    #[trace(skip)]
    pub visibility: Visibility,
    pub body: Body,
    pub is_builtin: bool,
}

impl Method {
    /// Whether it has code of its own.
    pub fn is_callable(&self) -> bool {
        !matches!(self.body, Body::Inherited | Body::Undefined)
    }
}

/// A Method, or an UnboundMethod if the receiver is missing.
#[derive(Clone, Copy, Record)]
#[repr(C)]
pub struct BoundMethod {
    #[record(immutable)]
    pub receiver: Value,
    #[record(immutable)]
    pub method: Value,
    #[record(immutable)]
    pub name: Value,
}

impl BoundMethod {
    pub fn new(cx: &Context, receiver: Value, method: Gc<Method>, name: &str) -> Gc<Self> {
        let class = if receiver.present().is_some() { Builtin::Method } else { Builtin::UnboundMethod };
        cx.alloc(class.shape(cx), Self { receiver, method: method.into(), name: symbol(cx, name) })
    }

    pub fn method(&self, cx: &Context) -> Gc<Method> {
        self.method.downcast(cx).expect("it was made with one")
    }
}

/// Adds a method to `owner`, and calls the hook for that.
pub fn define(cx: &mut Context, owner: Gc<Module>, name: &Name, visibility: Visibility, body: Body) -> Result<()> {
    define_copy(cx, owner, [name, name], visibility, body)
}

/// These are private wherever they are defined, except in a singleton class.
fn visibility_for(cx: &Context, owner: Gc<Module>, name: &str, wanted: Visibility) -> Visibility {
    let is_special = matches!(
        name,
        "initialize" | "initialize_copy" | "initialize_dup" | "initialize_clone" | "respond_to_missing?"
    );
    if is_special && owner.get(cx).attached.is_none() { Visibility::Private } else { wanted }
}

/// As [`define`], for the body of a method that was first defined as `original`.
pub fn define_copy(
    cx: &mut Context,
    owner: Gc<Module>,
    [name, original]: [&Name; 2],
    visibility: Visibility,
    mut body: Body,
) -> Result<()> {
    if let Body::Closure(closure) = &mut body {
        let function = Function::of(cx, *closure);
        let is_def = function.kind == Kind::Method;
        if function.uses_super || function.defines_methods && is_def {
            let environment = Lexical::of(cx, closure.environment(cx)).get(cx).for_method(cx, owner, name);
            *closure = closure.with_environment(cx, environment.into())?;
        }
    }
    let visibility = visibility_for(cx, owner, name, visibility);
    install(cx, owner, name, Method { name: original.clone(), owner, visibility, body, is_builtin: false })?;
    call_hook(cx, owner, "added", name)
}

pub fn install(cx: &mut Context, owner: Gc<Module>, name: &str, method: Method) -> Result<()> {
    check_frozen(cx, owner.get(cx).attached.unwrap_or(owner.into()))?;
    check_frozen(cx, owner.into())?;
    if super::refinements::target(cx, owner).is_some() {
        super::refinements::note_refined(cx, name);
    }
    let method = cx.alloc_internal(method);
    owner.get(cx).methods.set(cx, name, method.into());
    Ok(())
}

/// Calls `method_added` or one of its relatives, if a script has defined it.
pub fn call_hook(cx: &mut Context, owner: Gc<Module>, event: &str, name: &str) -> Result<()> {
    let (receiver, hook) = match owner.get(cx).attached {
        Some(object) => (object, format!("singleton_method_{event}")),
        None => (owner.into(), format!("method_{event}")),
    };
    let class = class_of(cx, receiver);
    if Search::once()
        .method(cx, class, &hook.as_str().into())?
        .is_none_or(|hook| !hook.get(cx).is_builtin || hook.get(cx).owner.get(cx).builtin == Some(Builtin::Numeric))
    {
        send(cx, receiver, &hook, &[symbol(cx, name)])?;
    }
    Ok(())
}

/// The method that `alias` or `private` in `module` means by `name`.
pub fn existing(cx: &mut Context, module: Gc<Module>, name: &Name) -> Result<Gc<Method>> {
    let mut found = Search::once().method(cx, module, name)?;
    if let (None, Some(refined)) = (found, super::refinements::target(cx, module)) {
        found = Search::once().method(cx, refined, name)?;
    }
    if found.is_none() && !module.get(cx).is_class {
        found = Search::once().method(cx, Builtin::Object.module(cx), name)?;
    }
    found.ok_or_else(|| undefined_in(cx, module, name))
}

pub fn undefined_in(cx: &mut Context, module: Gc<Module>, name: &str) -> Error {
    let module = module.get(cx).attached.and_then(|attached| attached.downcast(cx)).unwrap_or(module);
    let kind = if module.get(cx).is_class { "class" } else { "module" };
    let message = format!("undefined method '{name}' for {kind} '{}'", display_name(cx, module));
    name_error(cx, Builtin::NameError, message, name, module.into())
}

pub fn alias(cx: &mut Context, module: Gc<Module>, new: &Name, old: &Name) -> Result<()> {
    let method = existing(cx, module, old)?.get(cx).clone();
    let visibility = visibility_for(cx, module, new, method.visibility);
    let owner = if method.is_builtin { method.owner } else { module };
    install(cx, module, new, Method { visibility, owner, ..method })?;
    call_hook(cx, module, "added", new)
}

pub fn set_visibility(cx: &mut Context, module: Gc<Module>, name: &Name, visibility: Visibility) -> Result<()> {
    let own = Search::once().own_method(cx, module, name)?.filter(|own| !matches!(own.get(cx).body, Body::Undefined));
    let method = own.map_or_else(|| existing(cx, module, name), Ok)?.get(cx).clone();
    if method.visibility == visibility {
        return Ok(());
    }
    let body = if own.is_some() { method.body } else { Body::Inherited };
    install(cx, module, name, Method { visibility, body, ..method })?;
    if own.is_none() { call_hook(cx, module, "added", name) } else { Ok(()) }
}
