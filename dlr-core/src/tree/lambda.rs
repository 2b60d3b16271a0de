//! Lambdas: the functions of expression trees.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use super::{Expr, Node, Variable};
use crate::{Context, FastIndexMap, FastSet, LanguageId, Name, Result, Source, SyntaxError, Value};

/// What a language knows about one of its functions, such as its signature.
pub trait FunctionInfo: Any + Send + Sync {
    /// The owner and class of the function's closures. The owner is also the language of its frames.
    fn closure_class(&self, cx: &mut Context) -> Result<(LanguageId, Value)>;
}

/// A function with a fixed number of parameters. Matching a call's arguments to them is the work of a rule.
#[derive(Clone)]
pub struct Lambda(Arc<Definition>);

struct Definition {
    head: LambdaBuilder,
    body: Body,
    reduced: OnceLock<Result<Expr, Box<SyntaxError>>>,
    usage: OnceLock<Box<Usage>>,
}

enum Body {
    Ready(Expr),
    Deferred { captures: Vec<Variable>, lower: Box<dyn Fn() -> Result<Expr, SyntaxError> + Send + Sync> },
}

/// How a lambda uses variables.
#[derive(Default)]
pub(crate) struct Usage {
    /// Those declared outside it, and whether it assigns them.
    pub free: FastIndexMap<Variable, bool>,
    /// Those that lambdas within it use.
    pub captured: FastSet<Variable>,
    /// Those that it or lambdas within it assign.
    pub assigned: FastSet<Variable>,
}

/// All of a lambda but its body.
#[derive(Clone, Default)]
pub struct LambdaBuilder {
    name: Name,
    parameters: Vec<Variable>,
    source: Option<Arc<Source>>,
    line: u32,
    info: Option<Arc<dyn FunctionInfo>>,
    is_hidden: bool,
    is_inspectable: bool,
    starts_interpreted: bool,
    is_resumable: bool,
}

impl LambdaBuilder {
    /// Sets the parameters.
    pub fn parameters(self, parameters: impl IntoIterator<Item = Variable>) -> Self {
        Self { parameters: parameters.into_iter().collect(), ..self }
    }

    /// Says where the function is defined.
    pub fn source(self, source: &Arc<Source>, line: u32) -> Self {
        Self { source: Some(source.clone()), line, ..self }
    }

    /// Attaches the language's own knowledge. Without it, closures belong to no language.
    pub fn info(self, info: Arc<dyn FunctionInfo>) -> Self {
        Self { info: Some(info), ..self }
    }

    /// Leaves the function's frames out of [`Context::frames`] and tracebacks.
    pub fn hidden(self) -> Self {
        Self { is_hidden: true, ..self }
    }

    /// Keeps the variables of the function's frames where callees can read and set them, in compiled code too.
    /// [`Context::keep_frames_inspectable`] does so for every function.
    pub fn inspectable(self) -> Self {
        Self { is_inspectable: true, ..self }
    }

    /// Leaves every call to the interpreter, which still hands its hot loops on. It is for a function that asks for a
    /// collection: compiled code may have left a dead object where the collector would find it.
    pub fn interpreted(self) -> Self {
        Self { starts_interpreted: true, ..self }
    }

    /// Makes each closure a state machine that [`Expr::suspend`] can leave and a later call continues. Its parameters
    /// must be read-only, and it must not be called while it is running or finished:
    /// see [`ResumeState`](crate::ResumeState).
    pub fn resumable(self) -> Self {
        Self { is_resumable: true, ..self }
    }

    /// Finishes the lambda.
    pub fn body(self, body: Expr) -> Lambda {
        self.finish(Body::Ready(body))
    }

    /// Finishes the lambda with a body that `lower` makes at the first call. It may use no outer variables but
    /// `captures`, which are taken to be assigned unless they are read-only.
    pub fn deferred_body(
        self,
        captures: Vec<Variable>,
        lower: impl Fn() -> Result<Expr, SyntaxError> + Send + Sync + 'static,
    ) -> Lambda {
        self.finish(Body::Deferred { captures, lower: Box::new(lower) })
    }

    fn finish(self, body: Body) -> Lambda {
        Lambda(Arc::new(Definition { head: self, body, reduced: OnceLock::new(), usage: OnceLock::new() }))
    }
}

impl Lambda {
    /// Starts a lambda that tracebacks call `name`.
    pub fn builder(name: impl Into<Name>) -> LambdaBuilder {
        LambdaBuilder { name: name.into(), ..LambdaBuilder::default() }
    }

    /// The name.
    pub fn name(&self) -> &Name {
        &self.0.head.name
    }

    /// The parameters.
    pub fn parameters(&self) -> &[Variable] {
        &self.0.head.parameters
    }

    /// The source that defines it.
    pub fn source(&self) -> Option<&Arc<Source>> {
        self.0.head.source.as_ref()
    }

    pub(crate) fn source_name(&self) -> &str {
        self.source().map_or("<tree>", |source| &source.name)
    }

    /// The line that defines it.
    pub fn line(&self) -> u32 {
        self.0.head.line
    }

    /// The language's own knowledge, if it is a `T`.
    pub fn info<T: FunctionInfo>(&self) -> Option<&T> {
        (self.function_info()? as &dyn Any).downcast_ref()
    }

    /// Whether tracebacks leave it out.
    pub fn is_hidden(&self) -> bool {
        self.0.head.is_hidden
    }

    /// Whether callees can always read and set its variables.
    pub fn is_inspectable(&self) -> bool {
        self.0.head.is_inspectable
    }

    /// Whether its calls are left to the interpreter.
    pub fn starts_interpreted(&self) -> bool {
        self.0.head.starts_interpreted
    }

    /// Whether it can suspend.
    pub fn is_resumable(&self) -> bool {
        self.0.head.is_resumable
    }

    /// The body as it was given, unless it is deferred.
    pub fn given_body(&self) -> Option<&Expr> {
        if let Body::Ready(body) = &self.0.body { Some(body) } else { None }
    }

    /// The same function with another body.
    pub fn with_body(&self, body: Expr) -> Self {
        self.0.head.clone().body(body)
    }

    /// The body, lowered if it was deferred, with its extensions reduced.
    pub fn reduced_body(&self) -> Result<&Expr, SyntaxError> {
        let reduce = || {
            let body = match &self.0.body {
                Body::Ready(body) => body.clone(),
                Body::Deferred { lower, .. } => lower()?,
            };
            self.check_height(self.check_height(body)?.reduced())
        };
        self.0.reduced.get_or_init(|| reduce().map_err(Box::new)).as_ref().map_err(|error| (**error).clone())
    }

    fn check_height(&self, body: Expr) -> Result<Expr, SyntaxError> {
        if body.height() > Expr::MAX_HEIGHT { Err(self.error("is nested too deeply")) } else { Ok(body) }
    }

    pub(crate) fn error(&self, problem: &str) -> SyntaxError {
        let source_name = self.source_name().into();
        SyntaxError { source_name, line: self.line(), column: 0, message: format!("{} {problem}", self.name()) }
    }

    pub(crate) fn function_info(&self) -> Option<&dyn FunctionInfo> {
        self.0.head.info.as_deref()
    }

    /// The outer variables that it uses, and whether it assigns them. This does not lower a deferred body.
    pub(crate) fn free_variables(&self) -> Result<Vec<(Variable, bool)>, SyntaxError> {
        Ok(match &self.0.body {
            Body::Deferred { captures, .. } => captures.iter().map(|v| (v.clone(), !v.is_readonly())).collect(),
            Body::Ready(_) => self.usage()?.free.iter().map(|(v, &is_assigned)| (v.clone(), is_assigned)).collect(),
        })
    }

    pub(crate) fn usage(&self) -> Result<&Usage, SyntaxError> {
        if let Some(usage) = self.0.usage.get() {
            return Ok(usage);
        }
        let mut usage = Usage::default();
        let mut declared = self.parameters().iter().cloned().collect();
        usage.visit(self.reduced_body()?, &mut declared)?;
        usage.free.retain(|variable, _| !declared.contains(variable));
        usage.free.iter_mut().for_each(|(variable, is_assigned)| *is_assigned = usage.assigned.contains(variable));
        Ok(self.0.usage.get_or_init(|| usage.into()))
    }
}

impl Usage {
    fn visit(&mut self, expr: &Expr, declared: &mut FastSet<Variable>) -> Result<(), SyntaxError> {
        declared.extend(expr.node().declarations().iter().cloned());
        match expr.node() {
            Node::Variable(variable) => self.note(variable, false, declared),
            Node::Assign(variable) => self.note(variable, true, declared),
            Node::Lambda(lambda) => {
                for (variable, is_assigned) in lambda.free_variables()? {
                    self.note(&variable, is_assigned, declared);
                    self.captured.insert(variable);
                }
            }
            _ => {}
        }
        expr.children().iter().try_for_each(|child| self.visit(child, declared))
    }

    fn note(&mut self, variable: &Variable, is_assigned: bool, declared: &FastSet<Variable>) {
        if !declared.contains(variable) && !self.free.contains_key(variable) {
            self.free.insert(variable.clone(), false);
        }
        if is_assigned {
            self.assigned.insert(variable.clone());
        }
    }
}
