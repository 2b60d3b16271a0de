//! Numbers, strings, symbols, regular expressions and collections.

use dlr_core::{Cell, Encoding, Expr, Value};
use ruby_prism::{Integer, Node, NodeList, StringNode};

use super::calls::{Arguments, array, hash, send};
use super::{Lowering, match_node, support};
use crate::binders::{Access, Interpolate, NewRange, Target};
use crate::builtins::Builtin;
use crate::builtins::encoding::US_ASCII;
use crate::builtins::encoding::table::{EUC_JP, WINDOWS_31J};
use crate::builtins::regexp::{FIXED_ENCODING, NO_ENCODING};
use crate::support::literals::{
    self, BigInteger, BuiltinClass, EncodedSymbol, FrozenString, RegexpLiteral, SymbolLiteral,
};

/// The options of a regular expression's node, and the encoding that they name.
macro_rules! regexp_options {
    ($node:expr) => {{
        let named =
            [($node.is_utf_8(), Encoding::UTF8), ($node.is_euc_jp(), EUC_JP), ($node.is_windows_31j(), WINDOWS_31J)];
        let encoding = named.into_iter().find(|(is_chosen, _)| *is_chosen).map(|(_, encoding)| encoding);
        let flags = [
            ($node.is_ignore_case(), 1),
            ($node.is_extended(), 2),
            ($node.is_multi_line(), 4),
            (encoding.is_some(), FIXED_ENCODING),
            ($node.is_ascii_8bit(), NO_ENCODING),
        ];
        (flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, bit)| bit).sum::<i64>(), encoding)
    }};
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
pub(super) fn once(value: Expr) -> Expr {
    Expr::literal(literals::EmptyCell).bind(|cell| {
        let known = cell.clone().load(Cell::VALUE);
        Expr::if_else(known.clone().is_missing(), cell.store(Cell::VALUE, value), known)
    })
}

pub(super) fn kernel_call(method: &str, args: impl IntoIterator<Item = Expr>) -> Expr {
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
            as_symbol_node(name) => {
                let encoding = self.literal_encoding(name.is_forced_binary_encoding(), name.is_forced_utf8_encoding());
                Expr::literal(EncodedSymbol(name.unescaped().into(), encoding))
            },
            as_string_node(string) => {
                let frozen = self.text(&string);
                if string.is_frozen() { frozen } else { literals::copy_of_string(frozen) }
            },
            as_interpolated_string_node(string) => self.interpolation(string.parts()),
            as_interpolated_symbol_node(symbol) => send(self.interpolation(symbol.parts()), "to_sym", []),
            as_x_string_node(command) => send(self.this(), "`", [frozen_string(command.unescaped())]),
            as_interpolated_x_string_node(command) => send(self.this(), "`", [self.interpolation(command.parts())]),
            as_regular_expression_node(regexp) => self.regexp(regexp.unescaped(), regexp_options!(regexp)),
            as_interpolated_regular_expression_node(regexp) => {
                let made = self.interpolated_regexp(regexp.parts(), regexp_options!(regexp));
                if regexp.is_once() { once(made) } else { made }
            },
            as_match_last_line_node(regexp) => self.match_last_line(self.regexp(regexp.unescaped(), regexp_options!(regexp))),
            as_interpolated_match_last_line_node(regexp) => {
                let made = self.interpolated_regexp(regexp.parts(), regexp_options!(regexp));
                self.match_last_line(made)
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
                once(kernel_call("Rational", [integer(&number.numerator()), integer(&number.denominator())]))
            },
            as_imaginary_node(number) => once(kernel_call("Complex", [Expr::int(0), self.value(&number.numeric())])),
            as_implicit_node(implicit) => self.value(&implicit.value()),
            as_source_file_node(file) => {
                let name = frozen_string(self.source.name.as_bytes());
                if file.is_frozen() { name } else { literals::copy_of_string(name) }
            },
            as_source_line_node(_) => Expr::int(self.line(node).into()),
            as_source_encoding_node(_) => send(self.empty_text(), "encoding", []),
        })
    }

    fn literal_encoding(&self, is_binary: bool, is_utf8: bool) -> Encoding {
        match (is_binary, is_utf8) {
            (true, _) => Encoding::BINARY,
            (_, true) => Encoding::UTF8,
            _ => self.encoding,
        }
    }

    fn empty_text(&self) -> Expr {
        Expr::literal(FrozenString([].into(), self.encoding))
    }

    fn regexp(&self, source: &[u8], (options, named): (i64, Option<Encoding>)) -> Expr {
        let own = if options & NO_ENCODING != 0 && source.is_ascii() { US_ASCII } else { self.encoding };
        Expr::literal(RegexpLiteral(source.into(), named.unwrap_or(own), options))
    }

    fn interpolated_regexp(&mut self, parts: NodeList, (options, named): (i64, Option<Encoding>)) -> Expr {
        let mut source = self.interpolation(parts);
        if let Some(encoding) = named {
            source = send(
                source,
                "force_encoding",
                [send(Expr::literal(FrozenString([].into(), encoding)), "encoding", [])],
            );
        }
        support(literals::regexp, [source, Expr::int(options)])
    }

    /// A regular expression as a condition, which matches `$_`.
    fn match_last_line(&mut self, regexp: Expr) -> Expr {
        let (line, target) = (self.read_global("$_".into()), Target::Method("=~".into(), Access::Public));
        self.tracking_match("=~", regexp, Arguments::of([line]), target)
    }

    fn text(&self, string: &StringNode) -> Expr {
        let encoding = self.literal_encoding(string.is_forced_binary_encoding(), string.is_forced_utf8_encoding());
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
        // The result is in the source's encoding even if it starts with another's ASCII.
        let start = parts.first().is_none_or(|first| first.as_string_node().is_none()).then(|| self.empty_text());
        let part = |node: Node| {
            let part = match_node!(node, {
                as_string_node(text) => self.text(&text),
                as_embedded_statements_node(code) => Expr::dynamic(Interpolate, [self.statements(code.statements())]),
                as_embedded_variable_node(code) => Expr::dynamic(Interpolate, [self.value(&code.variable())]),
            });
            part.unwrap_or_else(|| self.value(&node))
        };
        literals::joined_strings(start.into_iter().chain(parts.iter().map(part)).collect())
    }
}
