//! Expressions.

use dlr_core::Literal;
use ruff_python_ast::{self as ast, Expr as E, InterpolatedStringElement as Element};
use ruff_text_size::{Ranged, TextRange};

use super::{Export, Exporter, exports, node};
use crate::lower::literal::{Constant, with_surrogates};
use crate::lower::string::{conversion_of, expression_text};
use crate::prelude::*;

exports! {
    E => |expression, out| out.expression(expression);
}

/// The parts of an f-string or a t-string so far. Adjacent texts become one.
#[derive(Default)]
struct Parts {
    nodes: Vec<Value>,
    text: Vec<u8>,
    range: Option<TextRange>,
}

impl Parts {
    fn add_text(&mut self, text: &[u8], range: TextRange) {
        self.text.extend_from_slice(text);
        self.range = Some(self.range.map_or(range, |so_far| so_far.cover(range)));
    }

    fn end_text(&mut self, out: &mut Exporter) -> &mut Vec<Value> {
        let (text, range) = (std::mem::take(&mut self.text), self.range.take());
        if !text.is_empty() {
            self.nodes.push(
                node!(out, "Constant", range, value: Value::from(Str::from_bytes(out.cx, &text)), kind: Value::NIL),
            );
        }
        &mut self.nodes
    }

    fn add(&mut self, out: &mut Exporter, elements: &ast::InterpolatedStringElements, is_template: bool) {
        for element in elements {
            match element {
                Element::Literal(it) => self.add_text(&with_surrogates(&it.value, &out.unit.text[it.range]), it.range),
                Element::Interpolation(field) => {
                    field.debug_text.iter().for_each(|text| self.add_text(text.as_str().as_bytes(), field.range));
                    let field = out.field(field, is_template);
                    self.end_text(out).push(field);
                }
            }
        }
    }
}

impl Exporter<'_> {
    fn field(&mut self, field: &ast::InterpolatedElement, is_template: bool) -> Value {
        let conversion = Value::int(conversion_of(field).map_or(-1, |letter| u32::from(letter).into()));
        let spec = field.format_spec.as_ref().map(|spec| {
            let mut parts = Parts::default();
            parts.add(self, &spec.elements, false);
            node!(self, "JoinedStr", spec.range, values: parts.end_text(self))
        });
        let (range, value, text) = (field.range, &field.expression, expression_text(field, &self.unit.text));
        if is_template {
            node!(self, "Interpolation", range, value: value, str: text, conversion: conversion, format_spec: spec)
        } else {
            node!(self, "FormattedValue", range, value: value, conversion: conversion, format_spec: spec)
        }
    }

    fn constant(&mut self, literal: &E) -> Value {
        let value =
            Constant::of(literal, &self.unit.text).map_or(Ok(Value::NIL), |constant| constant.materialize(self.cx));
        let value = value.map_err(|error| self.failure = Some(error)).unwrap_or_default();
        let kind = literal.as_string_literal_expr().filter(|text| text.value.is_unicode()).map(|_| "u");
        node!(self, "Constant", literal.range(), value: value, kind: kind)
    }

    fn expression(&mut self, expression: &E) -> Value {
        let (range, mut parts) = (expression.range(), Parts::default());
        match expression {
            E::BoolOp(it) => node!(self, "BoolOp", range, op: it.op, values: it.values),
            E::Named(it) => node!(self, "NamedExpr", range, target: it.target, value: it.value),
            E::BinOp(it) => node!(self, "BinOp", range, left: it.left, op: it.op, right: it.right),
            E::UnaryOp(it) => node!(self, "UnaryOp", range, op: it.op, operand: it.operand),
            E::Lambda(it) => {
                node!(self, "Lambda", range, args: it.parameters.clone().unwrap_or_default(), body: it.body)
            }
            E::If(it) => node!(self, "IfExp", range, test: it.test, body: it.body, orelse: it.orelse),
            E::Dict(it) => {
                let (keys, values): (Vec<_>, Vec<_>) = it.items.iter().map(|item| (&item.key, &item.value)).unzip();
                node!(self, "Dict", range, keys: keys, values: values)
            }
            E::Set(it) => node!(self, "Set", range, elts: it.elts),
            E::ListComp(it) => node!(self, "ListComp", range, elt: it.elt, generators: it.generators),
            E::SetComp(it) => node!(self, "SetComp", range, elt: it.elt, generators: it.generators),
            E::DictComp(it) => node!(self, "DictComp", range, key: it.key, value: it.value, generators: it.generators),
            E::Generator(it) => node!(self, "GeneratorExp", range, elt: it.elt, generators: it.generators),
            E::Await(it) => node!(self, "Await", range, value: it.value),
            E::Yield(it) => node!(self, "Yield", range, value: it.value),
            E::YieldFrom(it) => node!(self, "YieldFrom", range, value: it.value),
            E::Compare(it) => node!(self, "Compare", range, left: it.left, ops: it.ops, comparators: it.comparators),
            E::Call(it) => {
                node!(self, "Call", range, func: it.func, args: it.arguments.args, keywords: it.arguments.keywords)
            }
            E::FString(it) => {
                for part in &it.value {
                    match part {
                        ast::FStringPart::Literal(text) => {
                            parts.add_text(&with_surrogates(&text.value, &self.unit.text[text.range]), text.range)
                        }
                        ast::FStringPart::FString(part) => parts.add(self, &part.elements, false),
                    }
                }
                node!(self, "JoinedStr", range, values: parts.end_text(self))
            }
            E::TString(it) => {
                it.value.iter().for_each(|part| parts.add(self, &part.elements, true));
                node!(self, "TemplateStr", range, values: parts.end_text(self))
            }
            E::Attribute(it) => node!(self, "Attribute", range, value: it.value, attr: it.attr, ctx: it.ctx),
            E::Subscript(it) => node!(self, "Subscript", range, value: it.value, slice: it.slice, ctx: it.ctx),
            E::Starred(it) => node!(self, "Starred", range, value: it.value, ctx: it.ctx),
            E::Name(it) => node!(self, "Name", range, id: it.id.as_str(), ctx: it.ctx),
            E::List(it) => node!(self, "List", range, elts: it.elts, ctx: it.ctx),
            E::Tuple(it) => node!(self, "Tuple", range, elts: it.elts, ctx: it.ctx),
            E::Slice(it) => node!(self, "Slice", range, lower: it.lower, upper: it.upper, step: it.step),
            literal => self.constant(literal),
        }
    }
}
