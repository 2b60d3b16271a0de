//! The operators that `#[dlr(operator = "...")]` knows.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Error, LitStr, Result};

const BINARY: [(&str, &str); 17] = [
    ("+", "Add"),
    ("-", "Subtract"),
    ("*", "Multiply"),
    ("/", "Divide"),
    ("//", "FloorDivide"),
    ("%", "Modulo"),
    ("**", "Power"),
    ("&", "And"),
    ("|", "Or"),
    ("^", "Xor"),
    ("<<", "ShiftLeft"),
    (">>", "ShiftRight"),
    ("==", "Equal"),
    ("<", "Less"),
    ("<=", "LessOrEqual"),
    (">", "Greater"),
    (">=", "GreaterOrEqual"),
];
const UNARY: [(&str, &str); 4] = [("-@", "Negate"), ("+@", "Plus"), ("~", "Invert"), ("abs", "Absolute")];
const OTHER: [(&str, &str); 9] = [
    ("[]", "GetIndex"),
    ("[]=", "SetIndex"),
    ("len", "Length"),
    ("contains", "Contains"),
    ("iter", "Iterate"),
    ("call", "Call"),
    ("hash", "Hash"),
    ("display", "Display"),
    ("inspect", "Inspect"),
];

/// The variant of `Operator`.
pub fn operator(symbol: &LitStr) -> Result<TokenStream> {
    let find = |table: &[(&str, &str)]| {
        table.iter().find(|(known, _)| *known == symbol.value()).map(|(_, variant)| format_ident!("{variant}"))
    };
    (find(&BINARY).map(|variant| quote!(Binary(::dlr::BinaryOp::#variant))))
        .or_else(|| find(&UNARY).map(|variant| quote!(Unary(::dlr::UnaryOp::#variant))))
        .or_else(|| find(&OTHER).map(ToTokens::into_token_stream))
        .ok_or_else(|| {
            let known: Vec<&str> = BINARY.iter().chain(&UNARY).chain(&OTHER).map(|(known, _)| *known).collect();
            Error::new_spanned(symbol, format!("expected one of: {}", known.join(" ")))
        })
}
