//! Numbers, strings, symbols, regular expressions and collections.

use dlr_core::{Cell, Encoding, Expr, Value};
use ruby_prism::{Integer, Node, NodeList, StringNode};

use super::calls::{array, hash, send};
use super::{Lowering, match_node, support};
use crate::binders::{Interpolate, NewRange};
use crate::builtins::Builtin;
use crate::support::literals::{self, BigInteger, BuiltinClass, FrozenString, RegexpLiteral, SymbolLiteral};

macro_rules! regexp_options {
    ($node:expr) => {
        i64::from($node.is_ignore_case()) | i64::from($node.is_extended()) << 1 | i64::from($node.is_multi_line()) << 2
    };
}

fn integer(integer: &Integer) -> Expr {
    let (is_negative, digits) = integer.to_u32_digits();
    let magnitude = digits.iter().rev().try_fold(0i64, |high, &low| high.checked_mul(1 << 32)?.checked_add(low.into()));
    let small = magnitude.and_then(|magnitude| Value::checked_int(if is_negative { -magnitude } else { magnitude }));
    small.map_or_else(|| Expr::literal(BigInteger { is_negative, digits: digits.into() }), Expr::constant)
}

pub(super) fn frozen_string(bytes: &[u8]) -> Expr {
    Expr::literal(FrozenString(bytes.into(), Encoding::UTF8))
}

pub(super) fn symbol(name: &str) -> Expr {
    Expr::literal(SymbolLiteral(name.into()))
}

/// Evaluates `value` only the first time.
fn once(value: Expr) -> Expr {
    Expr::literal(literals::EmptyCell).bind(|cell| {
        let known = cell.clone().load(Cell::VALUE);
        Expr::if_else(known.clone().is_missing(), cell.store(Cell::VALUE, value), known)
    })
}

fn kernel_call(method: &str, args: impl IntoIterator<Item = Expr>) -> Expr {
    send(Expr::literal(BuiltinClass(Builtin::Kernel)), method, args)
}

impl Lowering<'_> {
    pub(super) fn literal(&mut self, node: &Node) -> Option<Expr> {
        match_node!(node, {
            as_integer_node(number) => integer(&number.value()),
            as_nil_node(_) => Expr::nil(),
            as_true_node(_) => Expr::constant(true),
            as_false_node(_) => Expr::constant(false),
            as_float_node(number) => Expr::float(number.value()),
            as_symbol_node(name) => symbol(&String::from_utf8_lossy(name.unescaped())),
            as_string_node(string) => {
                let frozen = self.text(&string);
                if string.is_frozen() { frozen } else { literals::copy_of_string(frozen) }
            },
            as_interpolated_string_node(string) => self.interpolation(string.parts()),
            as_interpolated_symbol_node(symbol) => send(self.interpolation(symbol.parts()), "to_sym", []),
            as_x_string_node(command) => send(self.this(), "`", [frozen_string(command.unescaped())]),
            as_interpolated_x_string_node(command) => send(self.this(), "`", [self.interpolation(command.parts())]),
            as_regular_expression_node(regexp) => {
                Expr::literal(RegexpLiteral(regexp.unescaped().into(), regexp_options!(regexp)))
            },
            as_interpolated_regular_expression_node(regexp) => {
                let made = support(literals::regexp, [self.interpolation(regexp.parts()), Expr::int(regexp_options!(regexp))]);
                if regexp.is_once() { once(made) } else { made }
            },
            as_array_node(list) => array(list.elements().iter().map(|element| self.element(&element)).collect()),
            as_splat_node(_) => array(vec![self.element(node)]),
            as_hash_node(table) => hash(self.pairs(table.elements())),
            as_keyword_hash_node(table) => hash(self.pairs(table.elements())),
            as_range_node(range) => {
                let bounds = [self.optional(range.left()), self.optional(range.right())];
                Expr::dynamic(NewRange { excludes_end: range.is_exclude_end() }, bounds)
            },
            as_rational_node(number) => {
                kernel_call("Rational", [integer(&number.numerator()), integer(&number.denominator())])
            },
            as_imaginary_node(number) => kernel_call("Complex", [Expr::int(0), self.value(&number.numeric())]),
            as_implicit_node(implicit) => self.value(&implicit.value()),
            as_source_file_node(_) => literals::copy_of_string(frozen_string(self.source.name.as_bytes())),
            as_source_line_node(_) => Expr::int(self.line(node).into()),
            as_source_encoding_node(_) => send(frozen_string(b""), "encoding", []),
        })
    }

    fn text(&self, string: &StringNode) -> Expr {
        let encoding = match (string.is_forced_binary_encoding(), string.is_forced_utf8_encoding()) {
            (true, _) => Encoding::BINARY,
            (_, true) => Encoding::UTF8,
            _ => self.encoding,
        };
        Expr::literal(FrozenString(string.unescaped().into(), encoding))
    }

    /// An operand that is only compared, so that a string literal need not be copied.
    pub(super) fn compared(&mut self, node: &Node) -> Expr {
        match node.as_string_node() {
            Some(string) => self.text(&string),
            None => self.value(node),
        }
    }

    fn interpolation(&mut self, parts: NodeList) -> Expr {
        let part = |node: Node| {
            let part = match_node!(node, {
                as_string_node(text) => self.text(&text),
                as_embedded_statements_node(code) => Expr::dynamic(Interpolate, [self.statements(code.statements())]),
                as_embedded_variable_node(code) => Expr::dynamic(Interpolate, [self.value(&code.variable())]),
            });
            part.unwrap_or_else(|| self.value(&node))
        };
        literals::joined_strings(parts.iter().map(part).collect())
    }
}
