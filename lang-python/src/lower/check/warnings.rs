//! Code that is valid, but probably a mistake.

use ruff_python_ast::{self as ast, CmpOp};
use ruff_text_size::{Ranged, TextRange, TextSize};

use super::Checker;

/// The class of a literal or a display.
fn class_of(expression: &ast::Expr) -> Option<&'static str> {
    use ast::Expr as E;
    Some(match expression {
        E::NumberLiteral(number) => match number.value {
            ast::Number::Int(_) => "int",
            ast::Number::Float(_) => "float",
            ast::Number::Complex { .. } => "complex",
        },
        E::StringLiteral(_) | E::FString(_) => "str",
        E::BytesLiteral(_) => "bytes",
        E::Tuple(_) => "tuple",
        E::List(_) | E::ListComp(_) => "list",
        E::Set(_) | E::SetComp(_) => "set",
        E::Dict(_) | E::DictComp(_) => "dict",
        E::Generator(_) => "generator",

        E::Lambda(_) => "function",
        E::TString(_) => "string.templatelib.Template",
        E::BooleanLiteral(_) => "bool",
        E::NoneLiteral(_) => "NoneType",
        E::EllipsisLiteral(_) => "ellipsis",
        _ => return None,
    })
}

fn is_constant(expression: &ast::Expr) -> bool {
    match expression {
        ast::Expr::Tuple(tuple) => tuple.iter().all(|element| element.is_literal_expr()),
        _ => {
            expression.is_number_literal_expr()
                || expression.is_string_literal_expr()
                || expression.is_bytes_literal_expr()
        }
    }
}

fn mistake(expression: &ast::Expr) -> Option<String> {
    const COMMA: &str = "perhaps you missed a comma?";
    match expression {
        ast::Expr::Compare(node) => {
            let lefts = std::iter::once(&*node.left).chain(&node.comparators);
            lefts.zip(&node.comparators).zip(&node.ops).find_map(|((left, right), op)| {
                let meant = match op {
                    CmpOp::Is => "==",
                    CmpOp::IsNot => "!=",
                    _ => return None,
                };
                let class = class_of([left, right].into_iter().find(|operand| is_constant(operand))?)?;
                Some(format!("\"{op}\" with '{class}' literal. Did you mean \"{meant}\"?"))
            })
        }
        ast::Expr::Call(call) => class_of(&call.func)
            .filter(|&class| class != "function")
            .map(|class| format!("'{class}' object is not callable; {COMMA}")),
        ast::Expr::Subscript(node) if node.ctx.is_load() => match (class_of(&node.value)?, class_of(&node.slice)) {
            ("dict", _) | ("str" | "bytes" | "tuple" | "list", None | Some("int" | "bool")) => None,
            (class @ ("str" | "bytes" | "tuple" | "list"), Some(index)) => {
                Some(format!("{class} indices must be integers or slices, not {index}; {COMMA}"))
            }
            (class, _) => Some(format!("'{class}' object is not subscriptable; {COMMA}")),
        },
        _ => None,
    }
}

impl Checker<'_> {
    pub(super) fn warn_about(&mut self, expression: &ast::Expr) {
        // The parser lets a keyword follow a number without a space.
        let next =
            expression.is_number_literal_expr().then(|| self.text[usize::from(expression.end())..].chars().next());
        if let Some(next) = next.flatten().filter(char::is_ascii_alphabetic) {
            let message = crate::lower::messages::invalid_number(&self.text[expression.range()], next);
            self.warnings.push((expression.start(), message));
        }
        self.warnings.extend(mistake(expression).map(|message| (expression.start(), message)));
    }

    /// Warns of the backslashes in the plain parts of an f-string or a t-string, and in its format specifiers.
    pub(super) fn warn_about_fields(&mut self, elements: &ast::InterpolatedStringElements) {
        for element in elements {
            match element {
                // A backslash just before a field is not an escape either.
                ast::InterpolatedStringElement::Literal(it) => self.warn_about_escapes(
                    it.range.add_end(u32::from(self.text[usize::from(it.end())..].starts_with('{')).into()),
                    false,
                ),
                ast::InterpolatedStringElement::Interpolation(field) => {
                    field.format_spec.iter().for_each(|specifier| self.warn_about_fields(&specifier.elements))
                }
            }
        }
    }
    /// Warns of the first backslash in a literal that starts no escape.
    pub(super) fn warn_about_escapes(&mut self, range: TextRange, is_bytes: bool) {
        let (text, mut at) = (&self.text[range], 0);
        while let Some(start) = text[at..].find('\\').map(|found| at + found) {
            let (rest, next) = (&text[start + 1..], text[start + 1..].chars().next().unwrap_or('\\'));
            let octal = rest.get(..3).filter(|digits| u32::from_str_radix(digits, 8).is_ok_and(|value| value > 0xff));
            let is_known =
                "\n\\'\"abfnrtvx01234567".contains(next) || !is_bytes && "NuU".contains(next) || !next.is_ascii();
            if let Some((escape, kind)) =
                octal.map(|digits| (digits, "octal ")).or_else(|| (!is_known).then(|| (&rest[..1], "")))
            {
                let advice = format!(
                    "Such sequences will not work in the future. Did you mean \"\\\\{escape}\"? A raw string is also an option."
                );
                let position = range.start() + TextSize::new(start as u32);
                return self
                    .warnings
                    .push((position, format!("\"\\{escape}\" is an invalid {kind}escape sequence. {advice}")));
            }
            at = text.len().min(start + 1 + next.len_utf8());
        }
    }
}
