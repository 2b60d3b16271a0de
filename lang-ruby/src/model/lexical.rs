//! The environment of Ruby's code: where it looks for constants, and where `def` defines.

use dlr_core::Trace;

use super::method::Visibility;
use super::module::singleton_class;
use super::refinements::Activation;
use crate::prelude::*;

#[derive(Clone, Copy, Trace)]
pub enum Definee {
    Module(Gc<Module>),
    /// Made only if something is defined.
    SingletonOf(Value),
}

#[derive(Clone, Trace)]
pub struct Lexical {
    pub module: Gc<Module>,
    pub parent: Option<Gc<Lexical>>,
    pub definee: Definee,
    #[trace(skip)]
    pub visibility: Visibility,
    pub makes_module_functions: bool,
    /// The owner and name of the method, for `super`.
    pub method: Option<(Gc<Module>, Name)>,
    /// Whether the source was run against the scope, rather than required.
    pub sees_scope: bool,
    pub activations: Vec<Activation>,
    /// How many copies for one caller this code is within.
    pub copies: u8,
}

impl Lexical {
    pub fn of(cx: &Context, environment: Value) -> Gc<Self> {
        environment.downcast(cx).unwrap_or_else(|| Self::top_level(cx, false))
    }

    /// That of the script code which called the running builtin.
    pub fn of_caller(cx: &Context) -> Gc<Self> {
        Self::of(cx, cx.frames().next().map_or(Value::NIL, |frame| frame.environment()))
    }

    pub fn top_level(cx: &Context, sees_scope: bool) -> Gc<Self> {
        let object = Builtin::Object.module(cx);
        cx.alloc_internal(Self { visibility: Visibility::Private, sees_scope, ..Self::root(object) })
    }

    pub fn root(module: Gc<Module>) -> Self {
        Self {
            module,
            parent: None,
            definee: Definee::Module(module),
            visibility: Visibility::Public,
            makes_module_functions: false,
            method: None,
            sees_scope: false,
            activations: Vec::new(),
            copies: 0,
        }
    }

    /// For the body of `module`.
    pub fn nested(cx: &Context, parent: Gc<Self>, module: Gc<Module>) -> Gc<Self> {
        cx.alloc_internal(Self { parent: Some(parent), sees_scope: parent.get(cx).sees_scope, ..Self::root(module) })
    }

    fn public(&self) -> Self {
        Self { visibility: Visibility::Public, makes_module_functions: false, ..self.clone() }
    }

    pub fn for_method(&self, cx: &Context, owner: Gc<Module>, name: &Name) -> Gc<Self> {
        cx.alloc_internal(Self { method: Some((owner, name.clone())), ..self.public() })
    }

    /// For a block run by `instance_eval` or `class_eval`.
    pub fn with_definee(&self, cx: &Context, definee: Definee) -> Gc<Self> {
        cx.alloc_internal(Self { definee, ..self.public() })
    }

    /// The enclosing modules, innermost first, without the top level.
    pub fn nesting(cx: &Context, lexical: Gc<Self>) -> impl Iterator<Item = Gc<Module>> {
        let scopes = std::iter::successors(Some(lexical.get(cx)), |scope| Some(scope.parent?.get(cx)));
        scopes.filter(|scope| scope.parent.is_some()).map(|scope| scope.module)
    }

    pub fn definee(cx: &mut Context, lexical: Gc<Self>) -> Result<Gc<Module>> {
        match lexical.get(cx).definee {
            Definee::Module(module) => Ok(module),
            Definee::SingletonOf(object) => singleton_class(cx, object),
        }
    }

    pub fn defines_in(&self, module: Gc<Module>) -> bool {
        matches!(self.definee, Definee::Module(definee) if definee == module)
    }
}
