//! Annotations, which are evaluated when they are asked for.

use dlr_core::{Expr, Name, Prim, Variable};
use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::{self as ast, Stmt};
use ruff_text_size::Ranged;

use super::names::{Scope, ScopeKind};
use super::{Lowerer, literal};
use crate::binders::{Build, Contains, SetItem, native, site};
use crate::objects::{CodeInfo, CodeKind, Parameters};
use crate::runtime::{classes, displays};

/// The annotated names of a module or a class, at any depth of its compound statements.
#[derive(Default)]
struct Annotated<'a>(Vec<&'a ast::StmtAnnAssign>);

impl<'a> StatementVisitor<'a> for Annotated<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        match statement {
            Stmt::AnnAssign(node) if node.simple => self.0.push(node),
            Stmt::FunctionDef(_) | Stmt::ClassDef(_) => {}
            _ => statement_visitor::walk_stmt(self, statement),
        }
    }
}

fn mark_of(node: &ast::StmtAnnAssign) -> Expr {
    Expr::int(node.start().to_u32().into())
}

impl Lowerer {
    /// The body of a module or a class, which also stores the function for its annotations as `attribute`.
    pub(super) fn annotated_body(
        &mut self,
        body: &[Stmt],
        attribute: &str,
        lower: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        let mut annotated = Annotated::default();
        annotated.visit_body(body);
        let Some(first) = annotated.0.first().filter(|_| self.unit.options.origin != super::Origin::Builtin) else {
            return lower(self);
        };
        if self.unit.options.has_string_annotations {
            return Expr::sequence([
                self.store_name("__annotations__", native("new_dict", displays::dict_from_pairs, [])),
                lower(self),
            ]);
        }
        let is_class = matches!(self.scope().kind, ScopeKind::Class { .. });
        let is_certain = is_class
            && annotated.0.len() == body.iter().filter_map(Stmt::as_ann_assign_stmt).filter(|node| node.simple).count();
        let reached = (!is_certain).then(|| Variable::new(super::REACHED_ANNOTATIONS));
        let annotate = self.lazily("__annotate__", self.line_of(*first), |this| {
            native("new_dict", displays::dict_from_pairs, []).bind(|dict| {
                let steps = annotated.0.iter().filter_map(|node| {
                    let name = literal::text(&this.mangle(&node.target.as_name_expr()?.id));
                    let insert =
                        native("insert", displays::insert, [dict.clone(), name, this.expression(&node.annotation)]);
                    let test = reached.as_ref().map(|reached| site(Contains, [reached.get(), mark_of(node)]));
                    Some(Expr::if_then(test.unwrap_or_else(|| Expr::constant(true)), insert))
                });
                Expr::sequence(steps.chain([dict.clone()]))
            })
        });
        self.body.reached = reached.clone();
        let (store, body) = (self.store_name(attribute, annotate), lower(self));
        let steps = Expr::sequence(if is_class { [body, store] } else { [store, body] });
        reached.into_iter().fold(steps, |steps, reached| Expr::let_in(reached, site(Build::List(0), []), steps))
    }

    pub(super) fn annotated_assignment(&mut self, node: &ast::StmtAnnAssign) -> Expr {
        let assignment = match (&node.value, &*node.target) {
            (Some(value), target) => {
                let value = self.expression(value);
                self.assign(target, value)
            }
            (None, ast::Expr::Attribute(target)) => self.expression(&target.value),
            (None, ast::Expr::Subscript(target)) => {
                Expr::sequence([self.expression(&target.value), self.expression(&target.slice)])
            }
            (None, _) => Expr::nil(),
        };
        let is_recorded = node.simple && !matches!(self.scope().kind, ScopeKind::Function { .. });
        let record = match (node.target.as_name_expr().filter(|_| is_recorded), &self.body.reached) {
            (Some(_), Some(reached)) => Expr::prim(Prim::ListPush, [reached.get(), mark_of(node)]),
            (Some(name), None) if self.unit.options.has_string_annotations && self.is_in_annotated_body() => site(
                SetItem,
                [
                    self.load_name("__annotations__"),
                    literal::text(&self.mangle(&name.id)),
                    self.as_written(&node.annotation),
                ],
            ),
            _ => Expr::nil(),
        };
        Expr::sequence([assignment, record])
    }

    /// Statements that a host runs against its scope's variables have no annotations.
    fn is_in_annotated_body(&self) -> bool {
        self.scopes.len() > 1 || self.unit.source.kind == dlr_core::SourceKind::File || self.unit.options.displays
    }

    /// The source of an annotation, on one line and with the quotes that `repr` would choose.
    fn as_written(&self, annotation: &ast::Expr) -> Expr {
        let text = &self.unit.text[annotation.range()];
        let lines: Vec<&str> = text
            .lines()
            .map(|line| if text.contains('\n') { line.split(" #").next().unwrap_or(line).trim() } else { line })
            .collect();
        let joined = lines.join("\n").replace(",\n]", "]").replace("[\n", "[").replace("\n]", "]").replace('\n', " ");
        literal::text(&if joined.contains('\'') { joined } else { joined.replace('"', "'") })
    }

    /// The `__annotate__` of a function, if it has annotations.
    pub(super) fn function_annotations(&mut self, node: &ast::StmtFunctionDef) -> Option<Expr> {
        let annotated = node.parameters.iter().filter_map(|it| Some((self.mangle(it.name()), it.annotation()?)));
        let annotated: Vec<(Name, _)> =
            annotated.chain(node.returns.as_deref().map(|it| ("return".into(), it))).collect();
        let line = self.line_of(annotated.first()?.1);
        let qualname = self.qualify(&node.name);
        Some(self.lazily(&format!("{qualname}.__annotate__"), line, |this| {
            let mut pairs = Vec::new();
            for (name, annotation) in &annotated {
                pairs.push(literal::text(name));
                pairs.push(if this.unit.options.has_string_annotations {
                    this.as_written(annotation)
                } else {
                    this.expression(annotation)
                });
            }
            native("new_dict", displays::dict_from_pairs, pairs)
        }))
    }

    /// A function of one argument, the format, that evaluates what `lower` makes. A name with dots is already qualified.
    pub(super) fn lazily(&mut self, name: &str, line: u32, lower: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let (scope, format) = (Scope::new(ScopeKind::Annotation, self.scope().prefix.clone()), Variable::readonly());
        let (name, qualname) =
            name.rsplit_once('.').map_or_else(|| (name, self.qualify(name)), |(_, last)| (last, name.into()));
        let info = CodeInfo {
            parameters: Parameters::positional(["format".into()]),
            ..CodeInfo::new(CodeKind::Function, qualname)
        };
        let body = Expr::sequence([
            native("check_format", classes::check_annotation_format, [format.get()]),
            self.nested(scope, lower),
        ]);
        Expr::closure(self.lambda_builder(name, line, info, false).parameters([format]).body(body.at_line(line)), [])
    }
}
