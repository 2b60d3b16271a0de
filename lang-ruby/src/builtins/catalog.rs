//! Making built-in classes, methods and constants on first use.
//!
//! A core source file is not parsed whole. It is cut by its layout: a class starts at `class Full::Name` or
//! `module Full::Name` in the first column, and each `def`, `alias`, `undef`, constant and visibility line of it is indented by
//! exactly two spaces.

use std::sync::{Arc, OnceLock};

use dlr_core::natives::NativeFunction;
use dlr_core::{FastIndexMap, Prototype, Source, SyntaxError};

use super::classes::DECLARATIONS;
use crate::lower::{Mode, lower};
use crate::model::constants;
use crate::model::lexical::Lexical;
use crate::model::method::{Body, Intrinsic, Method, Visibility};
use crate::model::module::{Layout, instance_shape, own_ancestors};
use crate::prelude::*;

/// Constants that are too many to write out, and are made from their names.
#[derive(Clone, Copy)]
pub struct ConstantFamily {
    pub names: fn() -> Vec<String>,
    pub make: fn(&mut Context, &str) -> Result<Value>,
}

/// What a built-in class is made of.
#[derive(Clone, Copy)]
pub struct Declaration {
    pub name: &'static str,
    pub is_class: bool,
    pub superclass: Option<Builtin>,
    includes: &'static [Builtin],
    layout: Option<Layout>,
    /// The tags are `private`, `singleton` and `function`, which is both of those.
    natives: &'static [&'static [NativeFunction]],
    intrinsics: &'static [(&'static str, Intrinsic)],
    sources: &'static [&'static str],
    constants: Option<ConstantFamily>,
    /// The singleton methods that it does not inherit, such as `new`.
    lacks: &'static [&'static str],
}

impl Declaration {
    pub const fn module(name: &'static str) -> Self {
        Self {
            name,
            is_class: false,
            superclass: None,
            includes: &[],
            layout: None,
            natives: &[],
            intrinsics: &[],
            sources: &[],
            constants: None,
            lacks: &[],
        }
    }

    pub const fn class(self, superclass: Option<Builtin>) -> Self {
        Self { is_class: true, superclass, ..self }
    }

    pub const fn includes(self, includes: &'static [Builtin]) -> Self {
        Self { includes, ..self }
    }

    pub const fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    pub const fn natives(self, natives: &'static [&'static [NativeFunction]]) -> Self {
        Self { natives, ..self }
    }

    pub const fn intrinsics(self, intrinsics: &'static [(&'static str, Intrinsic)]) -> Self {
        Self { intrinsics, ..self }
    }

    pub const fn sources(self, sources: &'static [&'static str]) -> Self {
        Self { sources, ..self }
    }

    pub const fn lacks(self, lacks: &'static [&'static str]) -> Self {
        Self { lacks, ..self }
    }

    pub const fn constants(self, family: ConstantFamily) -> Self {
        Self { constants: Some(family), ..self }
    }
}

impl Builtin {
    /// The class or module in this scope.
    #[inline]
    pub(crate) fn module(self, cx: &Context) -> Gc<Module> {
        *state(cx).classes[self as usize].get_or_init(|| self.create(cx))
    }

    /// The shape of its direct instances.
    #[inline]
    pub fn shape(self, cx: &Context) -> Shape {
        instance_shape(cx, self.module(cx))
    }

    #[cold]
    fn create(self, cx: &Context) -> Gc<Module> {
        let declaration = &DECLARATIONS[self as usize];
        let mut module = Module::describe(cx, declaration.superclass.map(|superclass| superclass.module(cx)));
        (module.name, module.builtin) = (Some(Name::new_static(declaration.name)), Some(self));
        module.has_permanent_name = true;
        (module.is_class, module.layout) = (declaration.is_class, declaration.layout.unwrap_or(module.layout));
        module.included = declaration.includes.iter().flat_map(|mixin| own_ancestors(cx, mixin.module(cx))).collect();
        module.allocate(cx, Value::NIL)
    }

    fn index(self) -> &'static Index {
        static INDEXES: [OnceLock<Index>; Builtin::COUNT] = [const { OnceLock::new() }; Builtin::COUNT];
        INDEXES[self as usize].get_or_init(|| Index::of(&DECLARATIONS[self as usize]))
    }
}

/// A piece of core source, lowered once.
struct Snippet {
    text: &'static str,
    prototype: OnceLock<Result<Prototype, SyntaxError>>,
}

impl Snippet {
    fn new(text: &'static str) -> Arc<Self> {
        Arc::new(Self { text, prototype: OnceLock::new() })
    }

    fn instantiate(&self, cx: &mut Context, lexical: Lexical) -> Result<Gc<dlr_core::Closure>> {
        let compile = || {
            lower(
                &Arc::new(Source::new(lexical.module.get(cx).name.as_deref().unwrap_or_default(), self.text)),
                Mode::Core,
                &[],
            )
            .map(Prototype::from)
        };
        let prototype = self.prototype.get_or_init(compile).as_ref().map_err(Clone::clone)?;
        cx.instantiate(prototype, cx.alloc_internal(lexical).into())
    }
}

#[derive(Clone)]
enum Recipe {
    Natives(Vec<&'static NativeFunction>),
    Intrinsic(Intrinsic),
    Ruby(Arc<Snippet>),
    Undefined,
}

#[derive(Clone)]
struct Definition {
    name: &'static str,
    visibility: Visibility,
    recipe: Recipe,
}

enum Constant {
    Class(Builtin),
    Family(ConstantFamily),
    Ruby(Arc<Snippet>),
}

#[derive(Default)]
struct Index {
    /// Instance methods, then singleton methods.
    methods: [FastIndexMap<&'static str, Definition>; 2],
    constants: FastIndexMap<Name, Constant>,
}

impl Index {
    fn of(declaration: &Declaration) -> Self {
        let mut index = Self::default();
        for function in declaration.natives.iter().copied().flatten() {
            let tag = ["private", "singleton", "function"].into_iter().find(|tag| function.has_tag(tag));
            for name in function.names {
                let mut overloads = match index.methods[usize::from(tag == Some("singleton"))].get(name) {
                    Some(Definition { recipe: Recipe::Natives(earlier), .. }) => earlier.clone(),
                    _ => Vec::new(),
                };
                overloads.push(function);
                index.add(name, tag.unwrap_or_default(), Recipe::Natives(overloads));
            }
        }
        for &(name, intrinsic) in declaration.intrinsics {
            index.add(name, "", Recipe::Intrinsic(intrinsic));
        }
        for name in declaration.lacks {
            index.add(name, "singleton", Recipe::Undefined);
        }
        if let Some(family) = declaration.constants {
            index.constants.extend((family.names)().into_iter().map(|name| (name.into(), Constant::Family(family))));
        }
        for source in declaration.sources {
            index.scan(source, declaration.name);
        }
        for (builtin, nested) in Builtin::ALL.iter().zip(DECLARATIONS).filter(|(builtin, _)| **builtin != Builtin::Main)
        {
            let (outer, name) = nested.name.rsplit_once("::").unwrap_or(("Object", nested.name));
            if outer == declaration.name {
                index.constants.insert(Name::new_static(name), Constant::Class(*builtin));
            }
        }
        index
    }

    fn add(&mut self, name: &'static str, tag: &str, recipe: Recipe) {
        let is_initializer = name.starts_with("initialize");
        if matches!(tag, "singleton" | "function") {
            self.methods[1].insert(name, Definition { name, visibility: Visibility::Public, recipe: recipe.clone() });
        }
        let visibility = match tag {
            "singleton" => return,
            "protected" => Visibility::Protected,
            _ if matches!(tag, "private" | "function") || is_initializer => Visibility::Private,
            _ => Visibility::Public,
        };
        self.methods[0].insert(name, Definition { name, visibility, recipe });
    }

    fn scan(&mut self, source: &'static str, class: &str) {
        let starts_entry = |line: &str| {
            let entry = line.strip_prefix("  ").unwrap_or("end");
            let is_keyword = [
                "def ",
                "alias ",
                "undef ",
                "singleton_class.alias_method ",
                "private",
                "protected",
                "public",
                "module_function",
            ]
            .iter()
            .any(|word| entry.starts_with(word));
            !line.starts_with([' ', '\n']) || is_keyword || entry.starts_with(|c: char| c.is_ascii_uppercase())
        };
        let line_starts =
            std::iter::once(0).chain(memchr::memchr_iter(b'\n', source.as_bytes()).map(|newline| newline + 1));
        let starts: Vec<_> = line_starts.filter(|&start| starts_entry(&source[start..])).collect();
        let (mut is_wanted, mut tag) = (false, "");
        for entry in starts.windows(2).map(|bounds| &source[bounds[0]..bounds[1]]) {
            let mut words = entry.split([' ', '\n', '(']).filter(|word| !word.is_empty());
            let [first, second, third] = [(); 3].map(|()| words.next().unwrap_or_default());
            match first {
                _ if !entry.starts_with(' ') => {
                    (is_wanted, tag) = (matches!(first, "class" | "module") && second == class, "")
                }
                _ if !is_wanted => {}
                "def" => match second.strip_prefix("self.") {
                    Some(name) => self.add(name, "singleton", Recipe::Ruby(Snippet::new(entry))),
                    None => self.add(second, tag, Recipe::Ruby(Snippet::new(entry))),
                },
                "alias" => {
                    for methods in &mut self.methods[..=usize::from(tag == "function")] {
                        methods.insert(second, methods[third].clone());
                    }
                }
                "singleton_class.alias_method" => {
                    let [new, old] = [second, third].map(|word| word.trim_matches([':', ',']));
                    self.methods[1].insert(new, self.methods[1][old].clone());
                }
                "undef" => {
                    let names = entry.split([' ', ',', '\n']).filter(|word| !word.is_empty()).skip(1);
                    names.take_while(|word| *word != "#").for_each(|name| self.add(name, "", Recipe::Undefined));
                }
                "module_function" => tag = "function",
                "private" | "protected" | "public" => tag = first,
                _ => {
                    _ = self
                        .constants
                        .insert(Name::new_static(first), Constant::Ruby(Snippet::new(&entry[first.len() + 4..])))
                }
            }
        }
    }
}

fn method_definitions(cx: &Context, module: Gc<Module>) -> Option<&'static FastIndexMap<&'static str, Definition>> {
    Some(&module.get(cx).builtin?.index().methods[usize::from(module.get(cx).attached.is_some())])
}

fn constant_definitions(cx: &Context, module: Gc<Module>) -> Option<&'static FastIndexMap<Name, Constant>> {
    Some(&module.get(cx).builtin.filter(|_| module.get(cx).attached.is_none())?.index().constants)
}

/// Where core source of `module` runs.
fn lexical_of(cx: &Context, module: Gc<Module>) -> Lexical {
    Lexical::root(module.get(cx).builtin.map_or(module, |builtin| builtin.module(cx)))
}

/// Puts the built-in method `name` in the table of `owner`, if it has one.
pub fn load_method(cx: &mut Context, owner: Gc<Module>, name: &str) -> Result<()> {
    let Some(definition) = method_definitions(cx, owner).and_then(|methods| methods.get(name)) else { return Ok(()) };
    let original = Name::new_static(definition.name);
    let body = match &definition.recipe {
        Recipe::Natives(overloads) => Body::Natives(overloads.clone()),
        Recipe::Intrinsic(intrinsic) => Body::Intrinsic(*intrinsic),
        Recipe::Undefined => Body::Undefined,
        Recipe::Ruby(snippet) => Body::Closure(
            snippet.instantiate(cx, Lexical { method: Some((owner, original.clone())), ..lexical_of(cx, owner) })?,
        ),
    };
    let method =
        cx.alloc_internal(Method { name: original, owner, visibility: definition.visibility, body, is_builtin: true });
    owner.get(cx).methods.set(cx, name, method.into());
    Ok(())
}

/// The native method that `owner` had for `name` at first.
pub fn native_method(cx: &Context, owner: Gc<Module>, name: &Name) -> Option<Gc<Method>> {
    let Definition { recipe: Recipe::Natives(overloads), visibility, .. } =
        method_definitions(cx, owner)?.get(&**name)?
    else {
        return None;
    };
    let body = Body::Natives(overloads.clone());
    Some(cx.alloc_internal(Method { name: name.clone(), owner, visibility: *visibility, body, is_builtin: true }))
}

/// Puts the built-in constant `name` in the table of `owner`, if it has one.
pub fn load_constant(cx: &mut Context, owner: Gc<Module>, name: &str) -> Result<()> {
    let value = match constant_definitions(cx, owner).and_then(|constants| constants.get(name)) {
        None => return Ok(()),
        Some(Constant::Class(builtin)) => builtin.module(cx).into(),
        Some(Constant::Family(family)) => (family.make)(cx, name)?,
        Some(Constant::Ruby(snippet)) => {
            let code = snippet.instantiate(cx, lexical_of(cx, owner))?;
            let value = cx.call(code, &[owner.into(), Value::NIL])?;
            if let Some(module) = value.downcast(cx) {
                constants::give_name(cx, module, Some(&constants::qualified_name(cx, owner, name)), true);
            }
            value
        }
    };
    owner.get(cx).constants.set(cx, name, value);
    Ok(())
}

/// The names of the built-in methods of `module`, without the core's own helpers.
pub fn method_names(cx: &Context, module: Gc<Module>) -> impl Iterator<Item = &'static str> + use<> {
    let names = method_definitions(cx, module).into_iter().flat_map(|methods| methods.keys().copied());
    names.filter(|name| !name.starts_with("__") || name.ends_with("__"))
}

/// The names of the core's own helpers that every instance of `module` may be asked.
pub fn helper_names(cx: &Context, module: Gc<Module>) -> impl Iterator<Item = &'static str> + use<> {
    let methods = method_definitions(cx, module).into_iter().flatten();
    let public = methods.filter(|(_, definition)| definition.visibility == Visibility::Public);
    public.map(|(name, _)| *name).filter(|name| name.starts_with("__") && !name.ends_with("__"))
}

pub fn visibility(cx: &Context, module: Gc<Module>, name: &str) -> Option<Visibility> {
    let definition = method_definitions(cx, module)?.get(name)?;
    (!matches!(definition.recipe, Recipe::Undefined)).then_some(definition.visibility)
}

/// The core's own constants end with an underscore, and are left out.
pub fn constant_names(cx: &Context, module: Gc<Module>) -> impl Iterator<Item = &'static str> + use<> {
    let names = constant_definitions(cx, module).into_iter().flat_map(|constants| constants.keys());
    names.map(|name| &**name).filter(|name| !name.ends_with('_'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_core_definition_lowers() {
        for index in Builtin::ALL.iter().map(|builtin| builtin.index()) {
            let methods = index.methods.iter().flat_map(|methods| methods.values());
            let methods =
                methods.filter_map(|method| if let Recipe::Ruby(code) = &method.recipe { Some(code) } else { None });
            let constants = index
                .constants
                .values()
                .filter_map(|value| if let Constant::Ruby(code) = value { Some(code) } else { None });
            for snippet in methods.chain(constants) {
                let lowered = lower(&Arc::new(Source::new("core", snippet.text)), Mode::Core, &[]);
                assert!(lowered.is_ok(), "{:?} in\n{}", lowered.err(), snippet.text);
            }
        }
    }
}
