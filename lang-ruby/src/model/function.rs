//! What is known of a method or block before it runs.

use dlr_core::{Closure, FunctionInfo, LanguageId};

use crate::prelude::*;

/// The field of a block's closure that holds the self it was made with.
pub const SELF_FIELD: u16 = 0;
/// The field that holds the escape for `return`, if the block [has one](Function::has_return).
pub const RETURN_FIELD: u16 = 1;
/// The field that holds the accessor of the surrounding locals, if the block [has one](Function::has_binding).
pub const BINDING_FIELD: u16 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Program,
    ModuleBody,
    Method,
    Block,
    Lambda,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeywordRest {
    #[default]
    None,
    /// `**options`
    Collect,
    /// `**nil`
    Refuse,
}

/// The parameters, in the order of the lambda's own.
#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub required: usize,
    pub optional: usize,
    pub has_rest: bool,
    pub post: usize,
    /// Each name, and whether it is required.
    pub keywords: Vec<(Name, bool)>,
    pub keyword_rest: KeywordRest,
    /// `|first,|`
    pub has_trailing_comma: bool,
    /// Whether the one parameter takes several yielded values as an Array. So does `|item|` in the core library.
    pub packs_arguments: bool,
    /// What `parameters` reports.
    pub description: Vec<(&'static str, Option<Name>)>,
}

impl Signature {
    pub fn takes_keywords(&self) -> bool {
        !self.keywords.is_empty() || self.keyword_rest == KeywordRest::Collect
    }

    /// Whether a block with this signature spreads a lone Array over its parameters.
    pub fn spreads_array(&self) -> bool {
        self.required + self.optional + self.post + usize::from(self.has_rest || self.has_trailing_comma) > 1
    }

    pub fn arity(&self, is_strict: bool) -> i64 {
        let needs_keywords = self.keywords.iter().any(|&(_, is_required)| is_required);
        let least = (self.required + self.post) as i64;
        let has_optional = self.optional > 0 || self.takes_keywords() && !needs_keywords;
        if self.has_rest || has_optional && is_strict {
            -least - 1 - i64::from(needs_keywords)
        } else {
            least + i64::from(needs_keywords)
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub kind: Kind,
    /// A method's name.
    pub name: Option<Name>,
    pub signature: Signature,
    /// Whether it or a block in it depends on where `def` would define.
    pub defines_methods: bool,
    pub uses_super: bool,
    pub has_return: bool,
    pub has_binding: bool,
    /// Whether each site that passes it a block should get a copy of its own.
    pub is_specialized: bool,
    /// The method that it calls, if it is a Symbol's Proc.
    pub symbol: Option<Name>,
}

impl Function {
    pub fn new(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// `closure` must be Ruby's.
    pub fn of(cx: &Context, closure: Gc<Closure>) -> &Self {
        closure.lambda(cx).info().expect("each of Ruby's closures has its function")
    }
}

impl FunctionInfo for Function {
    fn closure_class(&self, cx: &mut Context) -> Result<(LanguageId, Value)> {
        State::install(cx);
        let is_proc = matches!(self.kind, Kind::Block | Kind::Lambda);
        Ok((state(cx).id, if is_proc { Builtin::Proc.module(cx).into() } else { Value::NIL }))
    }
}
