//! What Python knows about a lambda, and code objects.

mod object;

use std::sync::{Arc, OnceLock};

pub use object::{CODE, Code};
pub(crate) use object::{Codes, capture_name, is_iterable_coroutine};

use dlr_core::signature::{Parameter, ParameterKind};
use dlr_core::{FunctionInfo, Lambda, LanguageId};

use super::function::{FUNCTION, LIBRARY_FUNCTION};
use super::generator::{COROUTINE, GENERATOR, asynchronous};
use crate::prelude::*;
use crate::state;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeKind {
    Function,
    /// A function of a built-in module that is written in Python. Like any built-in, it does not become a method.
    LibraryFunction,
    /// Of a module or a class.
    Body,
    Generator,
    Coroutine,
    AsyncGenerator,
}

#[derive(Clone)]
pub struct CodeInfo {
    /// The named variables that are not parameters, once the body has been seen. A function shares it with the
    /// resumable lambda that it returns, so its address also says that they are one piece of code to scripts.
    pub locals: Arc<OnceLock<Vec<Name>>>,
    pub doc: Option<Arc<str>>,
    /// Whether its source imports `annotations` from `__future__`.
    pub has_string_annotations: bool,
    /// Whether it was compiled from a syntax tree, so that its spans are in no text that a script has seen.
    pub is_unparsed: bool,
    pub kind: CodeKind,
    pub qualname: Name,
    pub parameters: Parameters,
    /// What a call returns, if it does not run the body at once.
    pub makes: Option<CodeKind>,
    /// The closure's field that holds `__annotate__`.
    pub annotate_field: Option<u16>,
}

/// The named variables of `lambda` that are not parameters. Its body may first have to be parsed.
fn locals_of(lambda: &Lambda) -> &[Name] {
    let known = || lambda.info::<CodeInfo>()?.locals.get();
    known().or_else(|| lambda.reduced_body().ok().and_then(|_| known())).map_or(&[], Vec::as_slice)
}

/// The lambda takes `names`, then the tuple for `*rest`, then the dict for `**keywords`.
#[derive(Clone, Default)]
pub struct Parameters {
    /// Those that can be passed by position, then the keyword-only ones.
    pub names: Vec<Name>,
    /// For each name, the closure's field that holds its default.
    pub default_fields: Vec<Option<u16>>,
    pub positional_only: usize,
    pub positional: usize,
    pub rest: Option<Name>,
    pub keywords: Option<Name>,
}

impl CodeInfo {
    pub fn new(kind: CodeKind, qualname: Name) -> Self {
        Self {
            locals: Arc::default(),
            doc: None,
            has_string_annotations: false,
            is_unparsed: false,
            kind,
            qualname,
            parameters: Parameters::default(),
            makes: None,
            annotate_field: None,
        }
    }
}

impl FunctionInfo for CodeInfo {
    fn closure_class(&self, cx: &mut Context) -> Result<(LanguageId, Value)> {
        state::enter(cx);
        let class = match self.kind {
            CodeKind::Body => return Ok((state::state(cx).id, Value::NIL)),
            CodeKind::Function => &FUNCTION,
            CodeKind::LibraryFunction => &LIBRARY_FUNCTION,
            CodeKind::Generator => &GENERATOR,
            CodeKind::Coroutine => &COROUTINE,
            CodeKind::AsyncGenerator => &asynchronous::ASYNC_GENERATOR,
        };
        Ok((state::state(cx).id, class.class(cx).into()))
    }
}

impl Parameters {
    pub fn positional<const N: usize>(names: [Name; N]) -> Self {
        Self {
            names: names.into(),
            default_fields: vec![None; N],
            positional_only: N,
            positional: N,
            ..Self::default()
        }
    }

    /// In the lambda's order.
    pub fn all_names(&self) -> impl Iterator<Item = &Name> {
        self.names.iter().chain(&self.rest).chain(&self.keywords)
    }

    pub fn signature(&self, has_default: impl Fn(usize) -> bool) -> Vec<Parameter> {
        let kind = |index| match index {
            _ if index < self.positional_only => ParameterKind::Positional,
            _ if index < self.positional => ParameterKind::Either,
            _ if index < self.names.len() => ParameterKind::Keyword,
            _ if index == self.names.len() && self.rest.is_some() => ParameterKind::Rest,
            _ => ParameterKind::KeywordRest,
        };
        let is_optional = |index| index < self.names.len() && has_default(index);
        (self.all_names().enumerate())
            .map(|(index, name)| Parameter { name: name.clone(), kind: kind(index), is_optional: is_optional(index) })
            .collect()
    }
}
