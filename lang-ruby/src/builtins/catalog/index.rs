//! The definitions of a built-in class, by name.
//!
//! A core source file is not parsed whole. It is cut by its layout: a class starts at `class Full::Name` or
//! `module Full::Name` in the first column, and each `def`, `alias`, `undef`, constant and visibility line of it is indented by
//! exactly two spaces.

use std::sync::{Arc, OnceLock};

use dlr_core::natives::NativeFunction;
use dlr_core::{FastIndexMap, Prototype, Source, SyntaxError};

use super::{ConstantFamily, Declaration};
use crate::builtins::classes::DECLARATIONS;
use crate::lower::{Mode, lower};
use crate::model::lexical::Lexical;
use crate::model::method::{Intrinsic, Visibility};
use crate::prelude::*;

/// A piece of core source, lowered once.
pub struct Snippet {
    text: &'static str,
    prototype: OnceLock<Result<Prototype, SyntaxError>>,
}

impl Snippet {
    fn new(text: &'static str) -> Arc<Self> {
        Arc::new(Self { text, prototype: OnceLock::new() })
    }

    pub fn instantiate(&self, cx: &mut Context, lexical: Lexical) -> Result<Gc<dlr_core::Closure>> {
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
pub enum Recipe {
    Natives(Vec<&'static NativeFunction>),
    Intrinsic(Intrinsic),
    Ruby(Arc<Snippet>),
    Undefined,
}

#[derive(Clone)]
pub struct Definition {
    pub name: &'static str,
    pub visibility: Visibility,
    pub recipe: Recipe,
}

pub enum Constant {
    Class(Builtin),
    Family(ConstantFamily),
    Ruby(Arc<Snippet>),
}

#[derive(Default)]
pub struct Index {
    /// Instance methods, then singleton methods.
    pub methods: [FastIndexMap<&'static str, Definition>; 2],
    pub constants: FastIndexMap<Name, Constant>,
}

impl Index {
    pub fn of(declaration: &Declaration) -> Self {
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
            let (tag, name) = name.split_once(' ').unwrap_or(("", name));
            index.add(name, tag, Recipe::Intrinsic(intrinsic));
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
