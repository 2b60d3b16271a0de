//! F-strings and t-strings.

use dlr_core::Expr;
use ruff_python_ast::{self as ast, ConversionFlag, FStringPart, InterpolatedStringElement};
use ruff_text_size::{Ranged, TextRange};

use super::Lowerer;
use super::literal::{self, Constant, with_surrogates};
use crate::binders::native;
use crate::import::call_library;
use crate::runtime::displays;

pub(super) fn conversion_of(field: &ast::InterpolatedElement) -> Option<char> {
    match field.conversion {
        ConversionFlag::None if field.debug_text.is_some() && field.format_spec.is_none() => Some('r'),
        conversion => conversion.to_char(),
    }
}

/// The source of a field's expression, with any parentheses and spaces around it.
pub(super) fn expression_text<'a>(field: &ast::InterpolatedElement, source: &'a str) -> &'a str {
    let (start, end) = (usize::from(field.start()) + 1, usize::from(field.expression.end()));
    let closing = source[end..].find(|character: char| character != ')' && !character.is_whitespace()).unwrap_or(0);
    &source[start..end + closing]
}

/// The `text` that `field` shows for its `=`, without the comments around its expression.
fn without_comments(text: &str, field: &ast::InterpolatedElement) -> String {
    let start = usize::from(field.expression.start() - field.start()) - 1;
    let end = start + usize::from(field.expression.range().len());
    let strip =
        |part: &str| part.split('\n').map(|line| line.split('#').next().unwrap_or(line)).collect::<Vec<_>>().join("\n");
    match (text.get(..start), text.get(start..end), text.get(end..)) {
        (Some(before), Some(expression), Some(after)) => [&strip(before), expression, &strip(after)].concat(),
        _ => text.into(),
    }
}
impl Lowerer {
    fn plain_text(&self, value: &str, range: TextRange) -> Expr {
        Constant::Str(with_surrogates(value, &self.unit.text[range]).into()).into_expr()
    }

    pub(super) fn f_string(&mut self, node: &ast::ExprFString) -> Expr {
        let mut parts = Vec::new();
        for part in &node.value {
            match part {
                FStringPart::Literal(it) => parts.push(self.plain_text(&it.value, it.range)),
                FStringPart::FString(it) => self.interpolate(&it.elements, &mut parts, Self::formatted),
            }
        }
        joined(parts)
    }

    pub(super) fn t_string(&mut self, node: &ast::ExprTString) -> Expr {
        let mut parts = Vec::new();
        node.value.iter().for_each(|part| self.interpolate(&part.elements, &mut parts, Self::interpolation));
        native("template", |cx, args| call_library(cx, "_template", "Template", args), parts)
    }

    fn interpolate(
        &mut self,
        elements: &ast::InterpolatedStringElements,
        parts: &mut Vec<Expr>,
        lower: fn(&mut Self, &ast::InterpolatedElement) -> Expr,
    ) {
        for element in elements {
            match element {
                InterpolatedStringElement::Literal(it) => parts.push(self.plain_text(&it.value, it.range)),
                InterpolatedStringElement::Interpolation(field) => {
                    parts.extend(
                        field.debug_text.as_ref().map(|text| literal::text(&without_comments(text.as_str(), field))),
                    );
                    parts.push(lower(self, field));
                }
            }
        }
    }

    fn format_spec(&mut self, field: &ast::InterpolatedElement) -> Option<Expr> {
        let mut parts = Vec::new();
        self.interpolate(&field.format_spec.as_ref()?.elements, &mut parts, Self::formatted);
        Some(joined(parts))
    }

    fn formatted(&mut self, field: &ast::InterpolatedElement) -> Expr {
        let (conversion, operands) =
            (conversion_of(field), std::iter::once(self.expression(&field.expression)).chain(self.format_spec(field)));
        native("format_field", move |cx, args| displays::format_part(cx, args, conversion), operands)
    }

    fn interpolation(&mut self, field: &ast::InterpolatedElement) -> Expr {
        let conversion =
            conversion_of(field).map_or_else(Expr::nil, |conversion| literal::text(&conversion.to_string()));
        let operands =
            [self.expression(&field.expression), literal::text(expression_text(field, &self.unit.text)), conversion];
        let operands = operands.into_iter().chain(self.format_spec(field));
        native("interpolation", |cx, args| call_library(cx, "_template", "Interpolation", args), operands)
    }
}

fn joined(mut parts: Vec<Expr>) -> Expr {
    if matches!(&parts[..], [only] if matches!(only.node(), dlr_core::Node::Literal(_))) {
        parts.remove(0)
    } else {
        native("concatenate", displays::concatenate, parts)
    }
}
