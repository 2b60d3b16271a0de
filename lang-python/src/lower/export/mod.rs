//! From Ruff's syntax tree to the objects of the module `ast`.
//!
//! Nothing here polls, so the nodes that have been made are safe in a `Vec`.

mod expressions;
mod statements;

use std::sync::Arc;

use dlr_core::{Source, SourceKind};
use ruff_python_ast as ast;
use ruff_text_size::{Ranged, TextRange};

use super::{Options, Unit, parse, with_stack_for};
use crate::objects::module::Module;
use crate::objects::object::Instance;
use crate::prelude::*;

/// `compile(source, flags=ast.PyCF_ONLY_AST)`.
pub(crate) fn syntax_tree(cx: &mut Context, source: &Arc<Source>, options: Options) -> Result<Value> {
    let module = crate::import::import(cx, "_ast")?;
    let classes = Gc::<Module>::from_value(cx, module)?.get(cx).namespace;
    let parsed = cx.parse_for_script(source, move |source| parse::parse(source, options))?;
    let (unit, statements) = parsed.map_err(|error| crate::builtins::syntax_error(cx, &error, source))?;
    let mut exporter = Exporter { cx, classes, unit: &unit, failure: None };
    let tree = with_stack_for(unit.survey.depth, || exporter.module(source.kind, &{ statements }));
    exporter.failure.map_or(Ok(tree), Err)
}

struct Exporter<'a> {
    cx: &'a mut Context,
    classes: Gc<Namespace>,
    unit: &'a Unit,
    failure: Option<Error>,
}

/// A node of the class `$class` at `$range`, with fields made by [`Export`].
macro_rules! node {
    ($exporter:expr, $class:expr, $range:expr $(, $field:ident: $value:expr)* $(,)?) => {{
        let fields = [$((stringify!($field).trim_start_matches("r#"), $value.export($exporter))),*];
        $exporter.node($class, $range.into(), &fields)
    }};
}
use node;

impl Exporter<'_> {
    fn module(&mut self, kind: SourceKind, body: &[ast::Stmt]) -> Value {
        match (kind, body) {
            (SourceKind::Expression, [ast::Stmt::Expr(only)]) => node!(self, "Expression", None, body: only.value),
            (SourceKind::Interactive, _) => node!(self, "Interactive", None, body: body),
            _ => node!(self, "Module", None, body: body, type_ignores: body[..0]),
        }
    }

    fn node(&mut self, class: &str, range: Option<TextRange>, fields: &[(&str, Value)]) -> Value {
        let cx = &mut *self.cx;
        let class = self.classes.value_of(cx, class).and_then(|class| class.downcast::<Type>(cx));
        let Some(class) = class.filter(|class| class.get(cx).layout.is(&crate::objects::OBJECT)) else {
            self.failure = Some(type_error("a class of the module _ast has been replaced"));
            return Value::NIL;
        };
        let node: Value = cx.alloc(class.get(cx).shape, Instance {}).into();
        fields.iter().for_each(|&(name, value)| node.set_property(cx, name, value));
        let ends = range
            .into_iter()
            .flat_map(|range| [("lineno", "col_offset", range.start()), ("end_lineno", "end_col_offset", range.end())]);
        for (line, column, offset) in ends {
            node.set_property(cx, line, Value::int(self.unit.lines.line(offset.into()).into()));
            node.set_property(cx, column, Value::int(i64::from(self.unit.lines.column(offset.into())) - 1));
        }
        node
    }

    /// A node that has no fields, such as an operator, whose class has the name that Ruff gives it.
    fn token(&mut self, token: &dyn std::fmt::Debug) -> Value {
        self.node(&format!("{token:?}"), None, &[])
    }
}

trait Export {
    fn export(&self, exporter: &mut Exporter) -> Value;
}

/// Implements [`Export`] for each type.
macro_rules! exports {
    ($($type:ty => |$this:pat_param, $exporter:pat_param| $body:expr;)*) => {$(
        impl Export for $type {
            fn export(&self, $exporter: &mut Exporter) -> Value {
                let $this = self;
                $body
            }
        }
    )*};
}
use exports;

impl<T: Export> Export for [T] {
    fn export(&self, exporter: &mut Exporter) -> Value {
        let items = List::with_capacity(exporter.cx, crate::objects::list::LIST.shape(exporter.cx), self.len());
        for item in self {
            let item = item.export(exporter);
            items.push(exporter.cx, item);
        }
        items.into()
    }
}

impl<T: Export> Export for Option<T> {
    fn export(&self, exporter: &mut Exporter) -> Value {
        self.as_ref().map_or(Value::NIL, |value| value.export(exporter))
    }
}

impl<T: Export + ?Sized> Export for Box<T> {
    fn export(&self, exporter: &mut Exporter) -> Value {
        (**self).export(exporter)
    }
}

impl<T: Export + ?Sized> Export for &T {
    fn export(&self, exporter: &mut Exporter) -> Value {
        (**self).export(exporter)
    }
}

exports! {
    Value => |value, _| *value;
    bool => |flag, _| Value::int((*flag).into());
    str => |text, out| new_str(out.cx, text);
    ast::Identifier => |name, out| name.as_str().export(out);
    ast::Decorator => |decorator, out| decorator.expression.export(out);
    ast::ExprContext => |context, out| out.token(context);
    ast::Operator => |operator, out| out.token(operator);
    ast::UnaryOp => |operator, out| out.token(operator);
    ast::BoolOp => |operator, out| out.token(operator);
    ast::CmpOp => |operator, out| out.token(operator);
    ast::Alias => |it, out| node!(out, "alias", it.range, name: it.name, asname: it.asname);
    ast::Keyword => |it, out| node!(out, "keyword", it.range, arg: it.arg, value: it.value);
    ast::Parameter => |it, out| node!(out, "arg", it.name.range.cover(it.range().add_start(it.name.start() - it.start())),
        arg: it.name, annotation: it.annotation, type_comment: Value::NIL);
    ast::ParameterWithDefault => |it, out| it.parameter.export(out);
    ast::WithItem => |it, out| node!(out, "withitem", None, context_expr: it.context_expr, optional_vars: it.optional_vars);
    ast::MatchCase => |it, out| node!(out, "match_case", None, pattern: it.pattern, guard: it.guard, body: it.body);
    ast::Comprehension => |it, out|
        node!(out, "comprehension", None, target: it.target, iter: it.iter, ifs: it.ifs, is_async: it.is_async);
    ast::ExceptHandler => |ast::ExceptHandler::ExceptHandler(it), out|
        node!(out, "ExceptHandler", it.range, r#type: it.type_, name: it.name, body: it.body);
}

impl Export for ast::Parameters {
    fn export(&self, out: &mut Exporter) -> Value {
        let defaults: Vec<_> = self.posonlyargs.iter().chain(&self.args).filter_map(|it| it.default()).collect();
        let keyword_defaults: Vec<_> = self.kwonlyargs.iter().map(|it| it.default()).collect();
        node! {
            out, "arguments", None, posonlyargs: self.posonlyargs, args: self.args, vararg: self.vararg,
            kwonlyargs: self.kwonlyargs, kw_defaults: keyword_defaults, kwarg: self.kwarg, defaults: defaults,
        }
    }
}

impl Export for ast::TypeParam {
    fn export(&self, out: &mut Exporter) -> Value {
        let (range, name, default) = (self.range(), self.name(), self.default());
        match self {
            Self::TypeVar(it) => node!(out, "TypeVar", range, name: name, bound: it.bound, default_value: default),
            Self::ParamSpec(_) => node!(out, "ParamSpec", range, name: name, default_value: default),
            Self::TypeVarTuple(_) => node!(out, "TypeVarTuple", range, name: name, default_value: default),
        }
    }
}
