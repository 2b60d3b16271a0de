//! A function as one scope has it.

use std::rc::Rc;

use crate::bytecode::Bytecode;
use crate::interpreter::Step;
use crate::sites::{Retained, Site};
use crate::{Closure, Context, Gc, LanguageId, Prototype, Result, Shape, Trace, Value};

/// Shared bytecode, with this scope's call sites, literals, counters and native code.
#[derive(Trace)]
#[repr(C)]
pub(crate) struct Code {
    #[cfg(feature = "jit")]
    pub tiering: crate::jit::CodeState,
    /// Calls to go before the interpreter's slow path, which prepares the code and then compiles it.
    pub call_budget: i32,
    /// Turns of any of its loops to go before that loop is compiled.
    pub loop_budget: i32,
    /// Whether an exception has ever come to one of its handlers. Until then they are not worth compiling.
    pub has_handled_errors: bool,
    /// In `prototype`. Null until the first call.
    #[trace(skip)]
    pub bytecode: *const Bytecode,
    pub steps: Box<[Step]>,
    pub sites: Box<[Site]>,
    pub literals: Box<[Option<Value>]>,
    pub children: Box<[Option<Gc<Code>>]>,
    #[trace(skip)]
    pub prototype: Prototype,
    pub environment: Value,
    /// Of its closures.
    pub shape: Shape,
    pub closure_words: usize,
    /// The lambda's, which would otherwise be two cache misses away.
    pub is_resumable: bool,
    /// What the tree refers to, if it came from a rule.
    pub retained: Option<Rc<Retained>>,
}

impl Code {
    pub fn new(
        cx: &mut Context,
        prototype: Prototype,
        environment: Value,
        retained: Option<Rc<Retained>>,
    ) -> Result<Gc<Self>> {
        let (owner, class) = match prototype.lambda().function_info() {
            Some(info) => info.closure_class(cx)?,
            None => (LanguageId::CORE, Value::NIL),
        };
        let closure_words = prototype.closure_words()?;
        let shape = cx.shape::<Closure>(owner, class);
        let code = cx.alloc_internal(Self {
            #[cfg(feature = "jit")]
            tiering: Default::default(),
            call_budget: 0,
            loop_budget: i32::MAX,
            has_handled_errors: false,
            bytecode: std::ptr::null(),
            steps: Box::default(),
            sites: Box::default(),
            literals: Box::default(),
            children: Box::default(),
            is_resumable: prototype.lambda().is_resumable(),
            prototype,
            environment,
            shape,
            closure_words,
            retained,
        });
        cx.heap.change_shapes(|shapes| shapes.set_code(shape, code.into()));
        Ok(code)
    }

    /// Whether it has run, and no nested code, rule or compiled code has taken note of its environment.
    pub fn is_free_of_environment(&self) -> bool {
        #[cfg(feature = "jit")]
        if self.tiering.has_been_hot() {
            return false;
        }
        !self.bytecode.is_null() && self.children.is_empty() && self.sites.iter().all(Site::is_free_of_environment)
    }
}

impl Gc<Code> {
    /// Makes what the first call needs.
    pub(crate) fn prepare(self, cx: &mut Context) -> Result<()> {
        let prototype = self.get(cx).prototype.clone();
        let (lambda, bytecode) = (prototype.lambda(), prototype.bytecode()?);
        if cx.runtime().options().show_trees && self.get(cx).retained.is_none() {
            eprintln!("{}", lambda.with_body(lambda.reduced_body()?.clone()));
        }
        cx.account(bytecode.ops.len() * size_of::<Step>() + bytecode.sites.len() * size_of::<Site>());
        let code = self.get_mut(cx);
        code.steps = Step::translate(bytecode);
        code.sites = bytecode.sites.iter().map(|_| Site::default()).collect();
        code.literals = vec![None; bytecode.literals.len()].into();
        code.children = vec![None; bytecode.children.len()].into();
        code.bytecode = bytecode;
        Ok(())
    }

    /// The value of the literal `index`.
    pub(crate) fn literal(self, cx: &mut Context, index: usize) -> Result<Value> {
        if let Some(value) = self.get(cx).literals[index] {
            return Ok(value);
        }
        let value = self.get(cx).prototype.bytecode()?.literals[index].clone().materialize(cx)?;
        Ok(*self.get_mut(cx).literals[index].get_or_insert(value))
    }

    /// The code of the nested lambda `index`.
    #[inline]
    pub(crate) fn child(self, cx: &mut Context, index: usize) -> Result<Self> {
        self.get(cx).children[index].map_or_else(|| self.instantiate_child(cx, index), Ok)
    }

    #[cold]
    fn instantiate_child(self, cx: &mut Context, index: usize) -> Result<Self> {
        let Code { prototype, environment, retained, .. } = self.get(cx);
        let (prototype, environment, retained) =
            (prototype.bytecode()?.children[index].clone(), *environment, retained.clone());
        let child = Code::new(cx, prototype, environment, retained)?;
        Ok(*self.get_mut(cx).children[index].get_or_insert(child))
    }
}
