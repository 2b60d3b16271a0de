//! Defining, removing and listing a module's methods.

use dlr_core::FastSet;

use crate::binders::blocks::as_proc;
use crate::builtins::catalog;
use crate::builtins::object::reflection::is_identifier;
use crate::builtins::procs::mark_ruby2_keywords;
use crate::model::function::Function;
use crate::model::lexical::Lexical;
use crate::model::lookup::Search;
use crate::model::method::{self, Body, BoundMethod, Method, Visibility};
use crate::model::module::{ancestors, class_name, display_name, inherits as is_below, singleton_class};
use crate::prelude::*;
use crate::support::convert::to_name;
use crate::support::exceptions::name_error;

/// The names among `arguments`, any of which may be an Array of them.
pub fn names_in(cx: &mut Context, arguments: Rest) -> Result<Vec<Name>> {
    let flatten = |&name: &Value| Array::of(cx, name).map_or(vec![name], |names| names.items(cx).to_vec());
    let names = List::new(cx, Shape::LIST, &arguments.0.items(cx).iter().flat_map(flatten).collect::<Vec<_>>());
    (0..names.len(cx)).map(|index| to_name(cx, names.items(cx)[index])).collect()
}

/// The names of the methods in `module` itself, some of which may be undefined.
pub fn own_method_names(cx: &Context, module: Gc<Module>) -> Vec<Name> {
    let methods = module.get(cx).methods;
    let is_builtin = |name: &Name| {
        name.starts_with("__")
            && methods.value_of(cx, name).and_then(|m| m.downcast::<Method>(cx)).is_some_and(|m| m.get(cx).is_builtin)
    };
    methods
        .names(cx)
        .into_iter()
        .filter(|name| !is_builtin(name))
        .chain(catalog::method_names(cx, module).map(Name::new_static))
        .collect()
}

/// The methods that instances of `module` answer.
pub fn visible_methods(cx: &mut Context, module: Gc<Module>, inherits: bool) -> Result<Vec<(Name, Visibility)>> {
    let owners: Vec<_> = if inherits { ancestors(cx, module).collect() } else { vec![module] };
    let names: Vec<_> = owners.iter().map(|&owner| own_method_names(cx, owner)).collect();
    let most = names.iter().map(Vec::len).sum();
    let (mut seen, mut found) = (FastSet::with_capacity_and_hasher(most, Default::default()), Vec::with_capacity(most));
    for (owner, names) in owners.into_iter().zip(names) {
        for name in names {
            let visibility = match owner.get(cx).methods.value_of(cx, &name).map(|method| method.downcast::<Method>(cx))
            {
                Some(None) => continue,
                Some(Some(method)) => {
                    Some(method.get(cx)).filter(|m| !matches!(m.body, Body::Undefined)).map(|m| m.visibility)
                }
                None => catalog::visibility(cx, owner, &name),
            };
            if seen.insert(name.clone()) {
                found.extend(visibility.map(|visibility| (name, visibility)));
            }
        }
    }
    Ok(found)
}

fn visibility_name(visibility: Visibility) -> &'static str {
    match visibility {
        Visibility::Public => "public",
        Visibility::Protected => "protected",
        Visibility::Private => "private",
    }
}

/// The visibility that `private` and its like have set for new methods of `module`.
fn default_visibility(cx: &Context, module: Gc<Module>) -> Visibility {
    let lexical = Lexical::of_caller(cx).get(cx);
    let is_top_level = lexical.parent.is_none() && module == Builtin::Object.module(cx);
    let is_in_method = cx
        .frames()
        .next()
        .and_then(|frame| frame.lambda().info::<Function>())
        .is_some_and(|caller| caller.name.is_some());
    if lexical.defines_in(module) && !is_top_level && !is_in_method { lexical.visibility } else { Visibility::Public }
}

fn define_attributes(cx: &mut Context, module: Gc<Module>, names: Rest, suffixes: &[&str]) -> Result<Array> {
    let (defined, visibility) = (Array::new(cx, &[]), default_visibility(cx, module));
    for name in names_in(cx, names)? {
        if !is_identifier(&name) {
            return Err(name_error(
                cx,
                Builtin::NameError,
                format!("invalid attribute name '{name}'"),
                &name,
                module.into(),
            ));
        }
        for suffix in suffixes {
            let (ivar, method_name) = (format!("@{name}").into(), format!("{name}{suffix}").into());
            let body = if suffix.is_empty() { Body::Reader(ivar) } else { Body::Writer(ivar) };
            method::define(cx, module, &method_name, visibility, body)?;
            defined.push(cx, symbol(cx, &method_name));
        }
    }
    Ok(defined)
}

fn change_visibility(cx: &mut Context, module: Gc<Module>, names: Rest, visibility: Visibility) -> Result<Value> {
    if names.0.is_empty(cx) {
        let lexical = Lexical::of_caller(cx).get_mut(cx);
        (lexical.visibility, lexical.makes_module_functions) = (visibility, false);
    }
    for name in names_in(cx, names)? {
        method::set_visibility(cx, module, &name, visibility)?;
    }
    Ok(match names.0.items(cx) {
        [] => Value::NIL,
        [only] => *only,
        several => Array::new(cx, several).into(),
    })
}

#[natives]
pub mod methods {
    #[native]
    fn attr_reader(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<Array> {
        define_attributes(cx, this, names, &[""])
    }

    #[native]
    fn attr_writer(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<Array> {
        define_attributes(cx, this, names, &["="])
    }

    #[native]
    fn attr_accessor(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<Array> {
        define_attributes(cx, this, names, &["", "="])
    }

    /// Defines a reader of `ivar`, or a writer if `name` ends with `=`.
    #[native]
    fn __define_accessor(cx: &mut Context, this: Gc<Module>, name: Name, ivar: Name) -> Result<()> {
        let body = if name.ends_with('=') { Body::Writer(ivar) } else { Body::Reader(ivar) };
        method::define(cx, this, &name, Visibility::Public, body)
    }

    #[native(private)]
    fn public(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<Value> {
        change_visibility(cx, this, names, Visibility::Public)
    }

    #[native(private)]
    fn protected(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<Value> {
        change_visibility(cx, this, names, Visibility::Protected)
    }

    #[native(private)]
    fn private(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<Value> {
        change_visibility(cx, this, names, Visibility::Private)
    }

    #[native(private)]
    fn module_function(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<Value> {
        if this.get(cx).is_class {
            return Err(type_error(cx, "module_function must be called for modules"));
        }
        for name in names_in(cx, names)? {
            let (body, singleton) =
                (method::existing(cx, this, &name)?.get(cx).body.clone(), singleton_class(cx, this.into())?);
            method::define(cx, singleton, &name, Visibility::Public, body)?;
        }
        let result = change_visibility(cx, this, names, Visibility::Private)?;
        if names.0.is_empty(cx) {
            Lexical::of_caller(cx).get_mut(cx).makes_module_functions = true;
        }
        Ok(result)
    }

    #[native]
    fn define_method(
        cx: &mut Context,
        this: Gc<Module>,
        name: Name,
        code: Option<Value>,
        block: Block,
    ) -> Result<Value> {
        let code = code.or(block.0).ok_or_else(|| argument_error(cx, "tried to create Proc object without a block"))?;
        let (original, body) = match (as_proc(cx, code), code.downcast::<BoundMethod>(cx)) {
            (Some(closure), _) => (name.clone(), Body::Closure(closure)),
            (_, Some(method)) => {
                let Method { owner, ref name, ref body, .. } = *method.get(cx).method(cx).get(cx);
                if owner.get(cx).is_class && !is_below(cx, this, owner) {
                    let problem = match owner.get(cx).attached {
                        Some(_) => "can't bind singleton method to a different class".into(),
                        None => format!("bind argument must be a subclass of {}", display_name(cx, owner)),
                    };
                    return Err(type_error(cx, problem));
                }
                (name.clone(), body.clone())
            }
            _ => {
                let message =
                    format!("wrong argument type {} (expected Proc/Method/UnboundMethod)", class_name(cx, code));
                return Err(type_error(cx, message));
            }
        };
        let visibility = default_visibility(cx, this);
        method::define_copy(cx, this, [&name, &original], visibility, body.clone())?;
        if visibility == Visibility::Private && Lexical::of_caller(cx).get(cx).makes_module_functions {
            let singleton = singleton_class(cx, this.into())?;
            method::define_copy(cx, singleton, [&name, &original], Visibility::Public, body)?;
        }
        Ok(symbol(cx, &name))
    }

    #[native(private)]
    fn ruby2_keywords(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<()> {
        for name in names_in(cx, names)? {
            let method = method::existing(cx, this, &name)?.get(cx).clone();
            let problem = match method.body {
                _ if method.owner != this => "can only set in method defining module",
                Body::Closure(closure) if mark_ruby2_keywords(cx, closure) => {
                    method::install(cx, this, &name, method)?;
                    continue;
                }
                Body::Closure(_) => {
                    "method accepts keywords or post arguments or method does not accept argument splat"
                }
                _ => "method not defined in Ruby",
            };
            let message = string(cx, format!("Skipping set of ruby2_keywords flag for {name} ({problem})"));
            send(cx, Builtin::Kernel.module(cx).into(), "__warn_here", &[message.into()])?;
        }
        Ok(())
    }

    #[native]
    fn alias_method(cx: &mut Context, this: Gc<Module>, new: Name, old: Name) -> Result<Value> {
        method::alias(cx, this, &new, &old).map(|()| symbol(cx, &new))
    }

    #[native]
    fn remove_method(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<Gc<Module>> {
        for name in names_in(cx, names)? {
            check_frozen(cx, this.into())?;
            if Search::once().own_method(cx, this, &name)?.is_none_or(|own| matches!(own.get(cx).body, Body::Undefined))
            {
                let message = format!("method '{name}' not defined in {}", display_name(cx, this));
                return Err(name_error(cx, Builtin::NameError, message, &name, this.into()));
            }
            this.get(cx).methods.set(cx, &name, Value::MISSING);
            method::call_hook(cx, this, "removed", &name)?;
        }
        Ok(this)
    }

    #[native]
    fn undef_method(cx: &mut Context, this: Gc<Module>, names: Rest) -> Result<Gc<Module>> {
        for name in names_in(cx, names)? {
            check_frozen(cx, this.into())?;
            let old = method::existing(cx, this, &name)?.get(cx).clone();
            method::install(cx, this, &name, Method { body: Body::Undefined, ..old })?;
            method::call_hook(cx, this, "undefined", &name)?;
        }
        Ok(this)
    }

    #[native]
    fn instance_method(cx: &mut Context, this: Gc<Module>, name: Name) -> Result<Gc<BoundMethod>> {
        let found = Search::once().method(cx, this, &name)?.ok_or_else(|| method::undefined_in(cx, this, &name))?;
        Ok(BoundMethod::new(cx, Value::MISSING, found, &name))
    }

    #[native]
    fn undefined_instance_methods(cx: &mut Context, this: Gc<Module>) -> Result<Array> {
        let undefined = Array::new(cx, &[]);
        for name in own_method_names(cx, this) {
            if Search::once()
                .own_method(cx, this, &name)?
                .is_some_and(|own| matches!(own.get(cx).body, Body::Undefined))
            {
                undefined.push(cx, symbol(cx, &name));
            }
        }
        Ok(undefined)
    }

    /// `:public`, `:protected` or `:private`, if it has the method.
    #[native]
    fn __visibility(cx: &mut Context, this: Gc<Module>, name: Name, inherits: bool) -> Result<Option<Value>> {
        let found = if inherits {
            Search::once().method(cx, this, &name)?
        } else {
            Search::once().own_method(cx, this, &name)?
        };
        let found = found.map(|method| method.get(cx)).filter(|method| !matches!(method.body, Body::Undefined));
        Ok(found.map(|method| symbol(cx, visibility_name(method.visibility))))
    }

    /// The names of the methods that it has for the core library's own use.
    #[native]
    fn __helper_names(cx: &Context, this: Gc<Module>) -> Array {
        Array::collect(cx, catalog::helper_names(cx, this).map(|name| symbol(cx, name)))
    }

    /// The names of its methods that have one of `visibilities`.
    #[native]
    fn __method_names(cx: &mut Context, this: Gc<Module>, inherits: bool, visibilities: Rest) -> Result<Array> {
        let (wanted, all) = (names_in(cx, visibilities)?, visible_methods(cx, this, inherits)?);
        let chosen =
            all.iter().filter(|(_, visibility)| wanted.iter().any(|name| name == visibility_name(*visibility)));
        Ok(Array::collect(cx, chosen.map(|(name, _)| symbol(cx, name))))
    }
}
