//! `def` and `lambda`.

use dlr_core::protocol::CallShape;
use dlr_core::{Expr, Lambda, LambdaBuilder, Name, Variable};
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::Ranged;

use super::bindings::Bindings;
use super::names::{Scope, ScopeKind};
use super::outline::Omission;
use super::{Lowerer, Origin};
use crate::binders::{Call, SetAttr, site};
use crate::objects::{CodeInfo, CodeKind, Parameters};

/// All that lowering a function's body needs, apart from the statements and what they bind.
#[derive(Clone)]
struct Head {
    name: Name,
    line: u32,
    parameters: Vec<Variable>,
    info: CodeInfo,
}

impl Lowerer {
    pub(super) fn function_definition(&mut self, node: &ast::StmtFunctionDef) -> Expr {
        let function = self.decorated(&node.decorator_list, |this| {
            let defaults = this.defaults(Some(&node.parameters));
            this.with_type_parameters(node.type_params.as_deref(), None, |this, parameters| {
                parameters.into_iter().fold(this.function(node, defaults), |function, parameters| {
                    function.bind(|function| {
                        Expr::sequence([
                            site(SetAttr("__type_params__".into()), [function.clone(), parameters]),
                            function,
                        ])
                    })
                })
            })
        });
        self.store_name(&node.name, function)
    }

    fn function(&mut self, node: &ast::StmtFunctionDef, mut fields: Vec<Expr>) -> Expr {
        let (line, bindings, omission) = (self.line_of(node), Bindings::of(&node.body), self.unit.omission(node));
        let mut head = self.head(&node.name, line, Some(&node.parameters), &bindings, node.is_async);
        if omission.is_none() {
            self.note_locals(&head, &bindings);
        }
        head.info.doc = self.docstring(&node.body).map(Into::into);
        let is_builtin = self.unit.options.origin == Origin::Builtin;
        if is_builtin && self.scopes.len() == 1 && !node.name.starts_with('_') {
            head.info.kind = CodeKind::LibraryFunction;
        }
        if !is_builtin && let Some(annotate) = self.function_annotations(node) {
            head.info.annotate_field = Some(fields.len() as u16);
            fields.push(annotate);
        }
        // A body that can use outer variables is lowered now, since only that shows which ones it captures.
        // So is a script's large one, since nothing could stop it being lowered at its first call.
        let is_large =
            self.unit.options.origin == Origin::Script && dlr_core::Source::is_large(node.range.len().into());
        let lambda = if is_large || self.scopes.iter().any(|scope| !scope.locals.is_empty()) {
            self.function_builder(head.clone(), &bindings).body(self.statements_of(head, bindings, &node.body))
        } else {
            self.deferred_function(node, head, &bindings, omission)
        };
        Expr::closure(lambda, fields)
    }

    /// A function whose body is lowered at its first call.
    fn deferred_function(
        &self,
        node: &ast::StmtFunctionDef,
        head: Head,
        bindings: &Bindings,
        omission: Option<Omission>,
    ) -> Lambda {
        let text = &self.unit.text[node.range];
        let cells = self.scopes.iter().filter_map(|scope| match &scope.kind {
            ScopeKind::Class { cell, .. } if text.contains("super") || text.contains("__class__") => Some(cell.clone()),
            _ => None,
        });
        let outer: Vec<_> = self.scopes.iter().map(|scope| (scope.kind.clone(), scope.prefix.clone())).collect();
        let (unit, range, line) = (self.unit.clone(), node.range, head.line);
        let (tree, parameters, locals) = (self.tree.clone(), head.parameters.clone(), head.info.locals.clone());
        self.function_builder(head, bindings).deferred_body(cells.collect(), move || {
            let (unit, tree, range) = match &omission {
                Some(omission) => {
                    unit.restore(omission).map(|(unit, tree)| (unit, tree.clone(), tree.statements[0].range()))?
                }
                None => (unit.clone(), tree.clone(), range),
            };
            let scopes = outer.iter().map(|(kind, prefix)| Scope::new(kind.clone(), prefix.clone())).collect();
            let mut lowerer = Self::new(unit, tree.clone(), scopes);
            Ok(super::with_stack_for(tree.depth, || {
                let node = tree.function_at(range);
                let bindings = Bindings::of(&node.body);
                let mut head = lowerer.head(&node.name, line, Some(&node.parameters), &bindings, node.is_async);
                (head.parameters, head.info.locals) = (parameters.clone(), locals.clone());
                lowerer.note_locals(&head, &bindings);
                lowerer.statements_of(head, bindings, &node.body)
            }))
        })
    }

    fn note_locals(&self, head: &Head, bindings: &Bindings) {
        let bound = bindings.bound.iter().map(|name| self.mangle(name));
        let locals = bound.filter(|name| head.info.parameters.all_names().all(|parameter| parameter != name));
        head.info.locals.get_or_init(|| locals.collect());
    }

    fn function_builder(&self, head: Head, bindings: &Bindings) -> LambdaBuilder {
        let is_hidden = head.info.makes.is_some();
        let builder =
            self.lambda_builder(&head.name, head.line, head.info, bindings.reads_frame).parameters(head.parameters);
        let builder = if bindings.collects_garbage { builder.interpreted() } else { builder };
        if is_hidden { builder.hidden() } else { builder }
    }

    fn statements_of(&mut self, head: Head, bindings: Bindings, body: &[Stmt]) -> Expr {
        // Whatever remakes a class changes the cells of this name, and only what is assigned has a real one.
        let shared = head.parameters.iter().find(|parameter| parameter.name().is_some_and(|name| name == "__class__"));
        let share = shared.map(|variable| variable.set(variable.get()));
        self.function_body(head, bindings, |this| {
            Expr::sequence(share.into_iter().chain([this.block(body), this.result(Expr::nil())]))
        })
    }

    pub(super) fn lambda(&mut self, node: &ast::ExprLambda) -> Expr {
        let (parameters, bindings) = (node.parameters.as_deref(), Bindings::of_expressions([&*node.body]));
        let defaults = self.defaults(parameters);
        let head = self.head("<lambda>", self.line, parameters, &bindings, false);
        self.note_locals(&head, &bindings);
        let builder = self.function_builder(head.clone(), &bindings);
        let body = self.function_body(head, bindings, |this| {
            let value = this.expression(&node.body);
            this.result(value)
        });
        Expr::closure(builder.body(body), defaults)
    }

    fn defaults(&mut self, parameters: Option<&ast::Parameters>) -> Vec<Expr> {
        let defaults =
            parameters.into_iter().flat_map(ast::Parameters::iter_non_variadic_params).filter_map(|it| it.default());
        defaults.map(|default| self.expression(default)).collect()
    }

    fn head(
        &self,
        name: &str,
        line: u32,
        declared: Option<&ast::Parameters>,
        bindings: &Bindings,
        is_async: bool,
    ) -> Head {
        let parameters = declared.map(|declared| self.parameters(declared)).unwrap_or_default();
        let variables = parameters.all_names().cloned().map(Variable::unassigned).collect();
        let makes = match (is_async, bindings.has_yield) {
            (false, false) => None,
            (false, true) => Some(CodeKind::Generator),
            (true, false) => Some(CodeKind::Coroutine),
            (true, true) => Some(CodeKind::AsyncGenerator),
        };
        let name = self.unescaped(name).unwrap_or_else(|| name.into());
        let info = CodeInfo { parameters, makes, ..CodeInfo::new(CodeKind::Function, self.qualify(&name)) };
        Head { name, line, parameters: variables, info }
    }

    fn parameters(&self, declared: &ast::Parameters) -> Parameters {
        let named = || declared.iter_non_variadic_params();
        let mut fields = 0..;
        Parameters {
            names: named().map(|parameter| self.mangle(parameter.name())).collect(),
            default_fields: named().map(|parameter| parameter.default().and_then(|_| fields.next())).collect(),
            positional_only: declared.posonlyargs.len(),
            positional: declared.posonlyargs.len() + declared.args.len(),
            rest: declared.vararg.as_ref().map(|parameter| self.mangle(&parameter.name)),
            keywords: declared.kwarg.as_ref().map(|parameter| self.mangle(&parameter.name)),
        }
    }

    fn function_body(&mut self, head: Head, bindings: Bindings, lower: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let Head { name, line, parameters, info } = head;
        let receiver = parameters.first().filter(|_| info.parameters.positional > 0).cloned();
        let mut scope = Scope::new(ScopeKind::Function { receiver }, format!("{}.<locals>.", info.qualname).into());
        scope.parameters = info.parameters.all_names().cloned().collect();
        scope.locals = info.parameters.all_names().cloned().zip(parameters).collect();
        self.declare(&mut scope, bindings);
        // A variable that has a value when a closure is made still has one when it is called.
        let assigned = self.body.assigned.clone();
        self.nested(scope, |this| {
            this.body.assigned = assigned;
            match info.makes {
                Some(kind) => this.resumable(CodeInfo { kind, annotate_field: None, ..info }, &name, line, lower),
                None => Expr::scope(this.scope().declarations(), lower(this)).at_line(line),
            }
        })
    }

    pub(super) fn decorated(&mut self, decorators: &[ast::Decorator], define: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let callees: Vec<_> = decorators.iter().map(|it| (self.expression(&it.expression), self.line_of(it))).collect();
        callees.into_iter().rfold(define(self), |value, (callee, line)| call(callee, [value]).at_line(line))
    }

    /// The docstring, without the indentation that its lines share.
    pub(super) fn docstring(&self, body: &[Stmt]) -> Option<String> {
        let text = body.first()?.as_expr_stmt()?.value.as_string_literal_expr()?.value.to_str();
        (self.unit.options.optimization < 2).then(|| dedent(text))
    }
}

fn call<const N: usize>(callee: Expr, args: [Expr; N]) -> Expr {
    site(Call(CallShape::positional(N)), std::iter::once(callee).chain(args))
}

fn dedent(text: &str) -> String {
    let indentation = |line: &str| line.bytes().take_while(|&byte| byte == b' ').count();
    let indented = text.split('\n').skip(1).filter(|line| indentation(line) < line.len());
    let (margin, mut result) = (indented.map(indentation).min().unwrap_or(0), String::with_capacity(text.len()));
    for line in text.trim_start_matches(' ').split_inclusive('\n') {
        result += &line[indentation(line).min(margin)..];
    }
    result
}
