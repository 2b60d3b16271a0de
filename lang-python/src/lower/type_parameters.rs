//! Type parameters and `type` statements. The objects are made by `_typing`.

use dlr_core::{Expr, Variable};
use ruff_python_ast as ast;

use super::names::{Scope, ScopeKind};
use super::{Lowerer, literal};
use crate::binders::{Build, native, site};
use crate::import::call_library;

pub(super) fn call_typing(function: &'static str, args: impl IntoIterator<Item = Expr>) -> Expr {
    native(function, move |cx, args| call_library(cx, "_typing", function, args), args)
}

impl Lowerer {
    /// Lowers a definition in the scope of its type parameters. `define` gets a tuple of them, if there are any.
    pub(super) fn with_type_parameters(
        &mut self,
        parameters: Option<&ast::TypeParams>,
        class: Option<&str>,
        define: impl FnOnce(&mut Self, Option<Expr>) -> Expr,
    ) -> Expr {
        let Some(parameters) = parameters else { return define(self, None) };
        let mut scope = Scope::new(ScopeKind::Annotation, self.scope().prefix.clone());
        let mut variables = Vec::new();
        for name in parameters.iter().map(|parameter| parameter.name()) {
            let variable = Variable::unassigned(self.mangle(name));
            // The body of a generic class knows a private parameter by a name of its own.
            let names = [Some(self.mangle(name)), class.map(|class| super::names::mangle_in(class, name))];
            scope.locals.extend(names.into_iter().flatten().map(|name| (name, variable.clone())));
            variables.push(variable);
        }
        self.scopes.push(scope);
        let mut steps: Vec<Expr> = parameters
            .iter()
            .zip(&variables)
            .map(|(parameter, variable)| variable.set(self.type_parameter(parameter)))
            .collect();
        let tuple = Variable::readonly();
        let definition = define(self, Some(tuple.get()));
        steps.push(Expr::let_in(
            tuple,
            site(Build::Tuple(variables.len()), variables.iter().map(Variable::get)),
            definition,
        ));
        self.scopes.pop();
        Expr::scope(variables, Expr::sequence(steps))
    }

    fn type_parameter(&mut self, parameter: &ast::TypeParam) -> Expr {
        let (name, bound) = (parameter.name(), parameter.as_type_var().and_then(|variable| variable.bound.as_deref()));
        let kind = match parameter {
            ast::TypeParam::TypeVar(_) => "TypeVar",
            ast::TypeParam::ParamSpec(_) => "ParamSpec",
            ast::TypeParam::TypeVarTuple(_) => "TypeVarTuple",
        };
        let parts =
            [bound.filter(|it| !it.is_tuple_expr()), bound.filter(|it| it.is_tuple_expr()), parameter.default()];
        let parts = parts
            .map(|part| part.map_or_else(Expr::nil, |part| self.lazily(name, self.line, |this| this.expression(part))));
        call_typing("_make_parameter", [literal::text(kind), literal::text(name)].into_iter().chain(parts))
    }

    pub(super) fn type_alias(&mut self, node: &ast::StmtTypeAlias) -> Expr {
        let name = &node.name.as_name_expr().expect("the parser accepts only a name").id;
        let alias = self.with_type_parameters(node.type_params.as_deref(), None, |this, parameters| {
            let value = this.lazily(name, this.line, |this| this.expression(&node.value));
            call_typing("_make_alias", [literal::text(name), value].into_iter().chain(parameters))
        });
        self.store_name(name, alias)
    }
}
