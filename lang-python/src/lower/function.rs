//! `def`, `lambda`, annotations and type parameters.

use dlr_core::protocol::CallShape;
use dlr_core::{Expr, Lambda, Name, Variable};
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::Ranged;

use super::bindings::Bindings;
use super::names::{Scope, ScopeKind};
use super::statement::{import_member, import_module};
use super::{Body, Lowerer, literal};
use crate::binders::{Build, Call, native, site};
use crate::objects::{CodeInfo, CodeKind, Parameters};
use crate::runtime::displays;

/// All that lowering a function's body needs, apart from the statements.
#[derive(Clone)]
struct Head {
    scope: Scope,
    name: Name,
    qualname: Name,
    line: u32,
    resumable: Option<CodeKind>,
}

impl Lowerer {
    pub(super) fn function_definition(&mut self, node: &ast::StmtFunctionDef) -> Expr {
        let function = self.decorated(&node.decorator_list, |this| {
            let defaults = this.defaults(Some(&node.parameters));
            this.with_type_parameters(node.type_params.as_deref(), |this, _| this.function(node, defaults))
        });
        self.store_name(&node.name, function)
    }

    fn function(&mut self, node: &ast::StmtFunctionDef, mut fields: Vec<Expr>) -> Expr {
        let line = self.line_of(node);
        let (head, mut info, parameters) =
            self.head(&node.name, line, Some(&node.parameters), Bindings::of(&node.body), node.is_async);
        let annotated = node.parameters.iter().filter_map(|it| Some((self.mangle(it.name()), it.annotation()?)));
        let annotated: Vec<_> = annotated.chain(node.returns.as_deref().map(|it| ("return".into(), it))).collect();
        if let Some(annotate) = self.annotations(&annotated) {
            info.annotate_field = Some(fields.len() as u16);
            fields.push(annotate);
        }
        info.doc = docstring(&node.body);
        let builder = self.lambda_builder(&node.name, line, info, head.scope.reads_frame).parameters(parameters);
        let builder = if head.resumable.is_some() { builder.hidden() } else { builder };
        let lower = |this: &mut Self, head, body: &[Stmt]| {
            this.function_body(head, |this| Expr::sequence([this.block(body), this.result(Expr::nil())]))
        };
        // A body that can use outer variables is lowered now, since only that shows which ones it captures.
        if self.scopes.iter().any(|scope| !scope.locals.is_empty()) {
            return Expr::closure(builder.body(lower(self, head, &node.body)), fields);
        }
        let text = &self.unit.text[node.range];
        let uses_class = text.contains("super") || text.contains("__class__");
        let cells = self.scopes.iter().filter_map(|scope| match &scope.kind {
            ScopeKind::Class { cell, .. } if uses_class => Some(cell.clone()),
            _ => None,
        });
        let outline = |scope: &Scope| Scope::new(scope.kind.clone(), scope.prefix.clone());
        let (unit, scopes, body) =
            (self.unit.clone(), self.scopes.iter().map(outline).collect::<Vec<_>>(), node.body.clone());
        let lambda = builder.deferred_body(cells.collect(), move || {
            let mut lowerer = Self { unit: unit.clone(), scopes: scopes.clone(), body: Body::default(), line: 0 };
            Ok(super::with_stack_for(unit.survey.depth, || lower(&mut lowerer, head.clone(), &body)))
        });
        Expr::closure(lambda, fields)
    }

    pub(super) fn lambda(&mut self, node: &ast::ExprLambda) -> Expr {
        let (parameters, line) = (node.parameters.as_deref(), self.line);
        let defaults = self.defaults(parameters);
        let (head, info, parameters) =
            self.head("<lambda>", line, parameters, Bindings::of_expressions([&*node.body]), false);
        let builder = self.lambda_builder("<lambda>", line, info, head.scope.reads_frame).parameters(parameters);
        let builder = if head.resumable.is_some() { builder.hidden() } else { builder };
        let body = self.function_body(head, |this| {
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
        bindings: Bindings,
        is_async: bool,
    ) -> (Head, CodeInfo, Vec<Variable>) {
        let qualname = self.qualify(name);
        let parameters = declared.map(|declared| self.parameters(declared)).unwrap_or_default();
        let mut scope = Scope::new(ScopeKind::Module, format!("{qualname}.<locals>.").into());
        for name in parameters.all_names() {
            scope.locals.insert(name.clone(), Variable::unassigned(name.clone()));
            scope.parameters.insert(name.clone());
        }
        let variables: Vec<Variable> = scope.locals.values().cloned().collect();
        scope.kind = ScopeKind::Function { receiver: variables.first().filter(|_| parameters.positional > 0).cloned() };
        let resumable = match (is_async, bindings.has_yield) {
            (false, false) => None,
            (false, true) => Some(CodeKind::Generator),
            (true, false) => Some(CodeKind::Coroutine),
            (true, true) => Some(CodeKind::AsyncGenerator),
        };
        self.declare(&mut scope, bindings);
        let info = CodeInfo { parameters, makes: resumable, ..CodeInfo::new(CodeKind::Function, qualname.clone()) };
        (Head { scope, name: name.into(), qualname, line, resumable }, info, variables)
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

    fn function_body(&mut self, head: Head, lower: impl FnOnce(&mut Self) -> Expr) -> Expr {
        // A variable that has a value when a closure is made still has one when it is called.
        let assigned = self.body.assigned.clone();
        self.nested(head.scope, |this| {
            this.body.assigned = assigned;
            match head.resumable {
                Some(kind) => this.resumable(kind, (&head.name, head.qualname), head.line, lower),
                None => Expr::scope(this.scope().declarations(), lower(this)).at_line(head.line),
            }
        })
    }

    pub(super) fn decorated(&mut self, decorators: &[ast::Decorator], define: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let callees: Vec<_> = decorators.iter().map(|it| (self.expression(&it.expression), self.line_of(it))).collect();
        callees.into_iter().rfold(define(self), |value, (callee, line)| call(callee, [value]).at_line(line))
    }

    /// The `__annotate__` function of the annotated assignments in a module or class, if there are any.
    pub(super) fn variable_annotations(&mut self, body: &[Stmt]) -> Option<Expr> {
        let annotated = body.iter().filter_map(Stmt::as_ann_assign_stmt).filter(|node| node.simple);
        let named: Vec<_> =
            annotated.filter_map(|it| Some((self.mangle(&it.target.as_name_expr()?.id), &*it.annotation))).collect();
        self.annotations(&named)
    }

    fn annotations(&mut self, annotated: &[(Name, &ast::Expr)]) -> Option<Expr> {
        let line = self.line_of(annotated.first()?.1);
        Some(self.lazily("__annotate__", line, |this| {
            let mut pairs = Vec::new();
            for (name, annotation) in annotated {
                let written = literal::text(&this.unit.text[annotation.range()]);
                pairs.push(literal::text(name));
                pairs.push(if this.unit.has_string_annotations { written } else { this.expression(annotation) });
            }
            native("new_dict", displays::dict_from_pairs, pairs)
        }))
    }

    /// A function of one ignored argument, the format, that evaluates what `lower` makes.
    fn lazily(&mut self, name: &str, line: u32, lower: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let scope = Scope::new(ScopeKind::Annotation, self.scope().prefix.clone());
        let parameters = Parameters::positional(["format".into()]);
        let info = CodeInfo { parameters, ..CodeInfo::new(CodeKind::Function, self.qualify(name)) };
        let lambda: Lambda = self
            .lambda_builder(name, line, info, false)
            .parameters([Variable::readonly()])
            .body(self.nested(scope, lower));
        Expr::closure(lambda, [])
    }

    /// Lowers a definition in the scope of its type parameters. `define` gets a tuple of them, if there are any.
    pub(super) fn with_type_parameters(
        &mut self,
        parameters: Option<&ast::TypeParams>,
        define: impl FnOnce(&mut Self, Option<Expr>) -> Expr,
    ) -> Expr {
        let Some(parameters) = parameters else { return define(self, None) };
        let mut scope = Scope::new(ScopeKind::Annotation, self.scope().prefix.clone());
        let mut steps = Vec::new();
        for parameter in parameters {
            let class = match parameter {
                ast::TypeParam::TypeVar(_) => "TypeVar",
                ast::TypeParam::ParamSpec(_) => "ParamSpec",
                ast::TypeParam::TypeVarTuple(_) => "TypeVarTuple",
            };
            let variable = Variable::temporary();
            steps.push(variable.set(call(from_typing(class), [literal::text(parameter.name())])));
            scope.locals.insert(self.mangle(parameter.name()), variable);
        }
        let variables = scope.declarations();
        let tuple = site(Build::Tuple(variables.len()), variables.iter().map(Variable::get));
        self.scopes.push(scope);
        steps.push(define(self, Some(tuple.clone())).bind(|defined| {
            Expr::sequence([site(crate::binders::SetAttr("__type_params__".into()), [defined.clone(), tuple]), defined])
        }));
        self.scopes.pop();
        Expr::scope(variables, Expr::sequence(steps))
    }

    pub(super) fn type_alias(&mut self, node: &ast::StmtTypeAlias) -> Expr {
        let name = &node.name.as_name_expr().expect("the parser accepts only a name").id;
        let alias = self.with_type_parameters(node.type_params.as_deref(), |this, _| {
            let value = this.lazily(name, this.line, |this| this.expression(&node.value));
            call(from_typing("_lazy_alias"), [literal::text(name), value])
        });
        self.store_name(name, alias)
    }
}

pub(super) fn from_typing(name: &str) -> Expr {
    import_member(import_module("typing", Expr::nil(), 0), name)
}

fn call<const N: usize>(callee: Expr, args: [Expr; N]) -> Expr {
    site(Call(CallShape::positional(N)), std::iter::once(callee).chain(args))
}

/// The docstring, without the indentation that its lines share.
pub(super) fn docstring(body: &[Stmt]) -> Option<String> {
    let text = body.first()?.as_expr_stmt()?.value.as_string_literal_expr()?.value.to_str();
    let indentation = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let margin =
        text.split('\n').skip(1).filter(|line| indentation(line) < line.len()).map(indentation).min().unwrap_or(0);
    let trimmed = text
        .split('\n')
        .enumerate()
        .map(|(index, line)| &line[if index == 0 { indentation(line) } else { indentation(line).min(margin) }..]);
    Some(trimmed.collect::<Vec<_>>().join("\n"))
}
