//! `class`.

use dlr_core::{Expr, Prim, Variable};
use ruff_python_ast as ast;

use super::bindings::{Bindings, Methods};
use super::names::{Scope, ScopeKind};
use super::type_parameters::call_typing;
use super::{Lowerer, literal};
use crate::binders::{get_global_once, native};
use crate::objects::{CodeInfo, CodeKind};
use crate::runtime::classes;

impl Lowerer {
    pub(super) fn class_definition(&mut self, node: &ast::StmtClassDef) -> Expr {
        let class = self.decorated(&node.decorator_list, |this| {
            this.with_type_parameters(node.type_params.as_deref(), Some(&node.name), |this, type_parameters| {
                let (bases, keywords) =
                    node.arguments.as_ref().map_or((&[][..], &[][..]), |it| (&it.args, &it.keywords));
                let mut bases = this.list(bases);
                if let Some(parameters) = type_parameters.clone() {
                    bases = Expr::prim(Prim::ListPush, [bases, call_typing("_generic_base", [parameters])]);
                }
                let operands = [
                    this.class_body(node, type_parameters),
                    literal::text(&node.name),
                    bases,
                    this.keywords(Expr::nil(), keywords),
                ];
                native("build_class", classes::build_class, operands).at_line(this.line_of(&node.name))
            })
        });
        self.store_name(&node.name, class)
    }

    /// A closure that takes the namespace to fill, and the cell that will hold the class.
    fn class_body(&mut self, node: &ast::StmtClassDef, type_parameters: Option<Expr>) -> Expr {
        let (namespace, cell) = (Variable::new(super::NAMESPACE), Variable::readonly());
        let (qualname, line) = (self.qualify(&node.name), self.line_of(node));
        let kind =
            ScopeKind::Class { namespace: namespace.clone(), cell: cell.clone(), name: node.name.as_str().into() };
        let bindings = Bindings::of(&node.body);
        let reads_frame = bindings.reads_frame;
        let body = self.nested(Scope::new(kind, format!("{qualname}.").into()), |this| {
            let mut scope = this.scope().clone();
            this.declare(&mut scope, bindings);
            scope.members = scope.locals.drain(..).map(|(name, _)| name).collect();
            *this.scopes.last_mut().expect("it was just pushed") = scope;
            let mut steps = vec![
                this.store_name("__module__", get_global_once("__name__".into())),
                this.store_name("__qualname__", literal::text(&qualname)),
                this.store_name("__firstlineno__", Expr::int(line.into())),
            ];
            steps.extend(type_parameters.map(|parameters| this.store_name("__type_params__", parameters)));
            steps.extend(this.docstring(&node.body).map(|doc| this.store_name("__doc__", literal::text(&doc))));
            steps.push(this.annotated_body(&node.body, "__annotate_func__", |this| this.block(&node.body)));
            let methods = (this.unit.options.origin == super::Origin::Script).then(|| Methods::of(&node.body));
            if let Some(methods) = &methods {
                let names =
                    methods.assigned_attributes.iter().map(|name| literal::Constant::Str(name.as_bytes().into()));
                steps.push(
                    this.store_name("__static_attributes__", literal::Constant::Tuple(names.collect()).into_expr()),
                );
            }
            let text = &this.unit.text[node.range];
            if methods.map_or_else(|| text.contains("super") || text.contains("__class__"), |methods| methods.use_class)
            {
                steps.push(this.store_name("__classcell__", cell.get()));
            }
            Expr::sequence(steps).at_line(line)
        });
        let builder = self.lambda_builder(&node.name, line, CodeInfo::new(CodeKind::Body, qualname), reads_frame);
        Expr::closure(builder.parameters([namespace, cell]).body(body), [])
    }
}
