//! The standard library, as the importer sees it.

use std::ops::Range;
use std::sync::Mutex;

use dlr_core::natives::NativeFunction;
use dlr_core::{FastMap, Prototype};

use crate::Python;
use crate::lower::{Options, Origin, Outline};
use crate::objects::builtin;
use crate::prelude::*;

/// Adds whatever a module has besides functions and classes.
pub type Initialize = fn(&mut Context, Gc<Namespace>) -> Result<()>;

/// A module that is written in Rust. Source of the same name, if there is any, runs afterwards and adds to it.
pub struct ModuleDef {
    pub name: &'static str,
    pub natives: &'static [&'static [NativeFunction]],
    pub classes: &'static [&'static TypeDef],
    pub constants: &'static [(&'static str, i64)],
    pub initialize: Option<Initialize>,
}

impl ModuleDef {
    /// A module of `natives` alone.
    pub const fn native(name: &'static str, natives: &'static [&'static [NativeFunction]]) -> Self {
        Self { name, natives, classes: &[], constants: &[], initialize: None }
    }

    pub const fn classes(self, classes: &'static [&'static TypeDef]) -> Self {
        Self { classes, ..self }
    }

    pub const fn constants(self, constants: &'static [(&'static str, i64)]) -> Self {
        Self { constants, ..self }
    }

    pub const fn initialize(self, initialize: Initialize) -> Self {
        Self { initialize: Some(initialize), ..self }
    }

    fn fill(&self, cx: &mut Context, namespace: Gc<Namespace>) -> Result<()> {
        for name in self.natives.iter().copied().flatten().flat_map(|function| function.names) {
            namespace.set(
                cx,
                name,
                builtin::new_function(cx, self.name, self.natives, name).expect("it is in the table"),
            );
        }
        self.classes.iter().for_each(|class| namespace.set(cx, class.name, class.class(cx).into()));
        self.constants.iter().for_each(|&(name, value)| namespace.set(cx, name, cx.integer(value)));
        self.initialize.map_or(Ok(()), |initialize| initialize(cx, namespace))
    }
}

/// A module that is written in Python.
pub struct SourceDef {
    pub name: &'static str,
    pub is_package: bool,
    /// Whether it stands for what CPython writes in C. Its frames are then hidden, and no file can take its place.
    pub is_builtin: bool,
    /// The text, packed.
    pub whole: &'static [u8],
    /// The same, with most functions' bodies left for their first calls to parse. After its docstring, each has become
    /// `__omitted__(start, end)`, with the offsets of its definition in the whole, and then as many lines as it had.
    /// One that uses its class has `__class__` as a third argument.
    ///
    /// The `postponed` definitions have been moved to the end. `__postponed__(start, end)` stands for each run of them.
    pub outline: &'static [u8],
    /// The definitions, at the top level, that are parsed and run only when their names are first used.
    pub postponed: &'static [Postponed],
}

/// A definition in an outline. It has offsets, since a table of pointers would have to be relocated at start-up.
pub struct Postponed {
    pub(crate) text: Range<u32>,
    pub(crate) name: Range<u32>,
    pub(crate) line: u32,
}

impl Postponed {
    pub const fn new([start, end, name_start, name_end, line]: [u32; 5]) -> Self {
        Self { text: start..end, name: name_start..name_end, line }
    }
}

pub struct Library {
    pub natives: &'static [&'static ModuleDef],
    /// In order of name.
    pub sources: &'static [SourceDef],
    pub unpack: fn(&[u8]) -> Vec<u8>,
    /// Why a module of CPython's is not here, if that is known.
    pub explain_absence: fn(&str) -> Option<&'static str>,
}

/// The sources that have been compiled, which all of a runtime's scopes share.
#[derive(Default)]
pub(crate) struct Compiled(Mutex<FastMap<&'static str, Prototype>>);

/// What the library has under one name.
#[derive(Clone, Copy)]
pub struct Entry {
    native: Option<&'static ModuleDef>,
    pub source: Option<&'static SourceDef>,
}

impl Library {
    pub fn of(cx: &Context) -> &'static Self {
        Python::of(cx).library
    }

    pub fn find(&self, name: &str) -> Option<Entry> {
        let native = self.natives.iter().copied().find(|module| module.name == name);
        let source =
            self.sources.binary_search_by_key(&name, |source| source.name).ok().map(|index| &self.sources[index]);
        (native.is_some() || source.is_some()).then_some(Entry { native, source })
    }
}

impl Entry {
    pub fn is_builtin(self) -> bool {
        self.native.is_some() || self.source.is_some_and(|source| source.is_builtin)
    }

    pub fn is_package(self) -> bool {
        self.source.is_some_and(|source| source.is_package)
    }

    /// What tracebacks and `__file__` say. No such file exists.
    pub fn file_name(self) -> Option<String> {
        let SourceDef { name, is_package, .. } = self.source?;
        Some(format!("dlr:/{}{}.py", name.replace('.', "/"), if *is_package { "/__init__" } else { "" }))
    }

    pub fn text(self, cx: &Context) -> Option<Vec<u8>> {
        Some((Library::of(cx).unpack)(self.source?.whole))
    }

    /// Defines the module's names in `namespace`.
    pub fn run(self, cx: &mut Context, namespace: Gc<Namespace>) -> Result<()> {
        self.native.map_or(Ok(()), |native| native.fill(cx, namespace))?;
        let Some(source) = self.source else { return Ok(()) };
        super::run_code(cx, &self.compiled(cx, source)?, namespace)?;
        // This is how dlr changes what one of CPython's modules defines.
        let amendment = Library::of(cx).find(&format!("_amended.{}", source.name));
        amendment.map_or(Ok(()), |amendment| amendment.run(cx, namespace))
    }

    fn compiled(self, cx: &Context, definition: &'static SourceDef) -> Result<Prototype> {
        let cache = || Python::of(cx).compiled.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        if let Some(known) = cache().get(definition.name) {
            return Ok(known.clone());
        }
        let outline = Outline::new(self.file_name().unwrap_or_default(), definition, Library::of(cx).unpack);
        let origin = if definition.is_builtin { Origin::Builtin } else { Origin::Library };
        let lambda = outline.lower_module(Options { origin, ..Options::default() })?;
        Ok(cache().entry(definition.name).or_insert(lambda.into()).clone())
    }
}
