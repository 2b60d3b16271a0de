//! F-strings.

use dlr_core::Expr;
use ruff_python_ast::{self as ast, ConversionFlag, FStringPart, InterpolatedStringElement};

use super::Lowerer;
use super::literal::{self, Constant};
use crate::binders::native;
use crate::runtime::displays;

impl Lowerer {
    pub(super) fn f_string(&mut self, node: &ast::ExprFString) -> Expr {
        let mut parts = Vec::new();
        for part in &node.value {
            match part {
                FStringPart::Literal(it) => {
                    parts.push(Constant::string(&it.value, &self.unit.text[it.range]).into_expr())
                }
                FStringPart::FString(it) => self.interpolate(&it.elements, &mut parts),
            }
        }
        joined(parts)
    }

    fn interpolate(&mut self, elements: &ast::InterpolatedStringElements, parts: &mut Vec<Expr>) {
        for element in elements {
            let field = match element {
                InterpolatedStringElement::Interpolation(field) => field,
                InterpolatedStringElement::Literal(it) => {
                    parts.push(Constant::string(&it.value, &self.unit.text[it.range]).into_expr());
                    continue;
                }
            };
            parts.extend(field.debug_text.as_ref().map(|text| literal::text(text.as_str())));
            let conversion = match field.conversion {
                ConversionFlag::None if field.debug_text.is_some() && field.format_spec.is_none() => Some('r'),
                conversion => conversion.to_char(),
            };
            let value = self.expression(&field.expression);
            let spec = field.format_spec.as_ref().map(|spec| {
                let mut parts = Vec::new();
                self.interpolate(&spec.elements, &mut parts);
                joined(parts)
            });
            let operands = std::iter::once(value).chain(spec);
            parts.push(native("format_field", move |cx, args| displays::format_field(cx, args, conversion), operands));
        }
    }
}

fn joined(mut parts: Vec<Expr>) -> Expr {
    if parts.len() == 1 { parts.remove(0) } else { native("concatenate", displays::concatenate, parts) }
}
