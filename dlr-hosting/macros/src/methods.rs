//! `#[methods]`.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Attribute, Error, FnArg, ImplItem, ImplItemFn, ItemImpl, LitStr, Pat, Result, Signature, Visibility};

use crate::options::{Options, is_ours};

pub fn expand(mut block: ItemImpl) -> TokenStream {
    if let Some((_, path, _)) = &block.trait_ {
        return Error::new_spanned(path, "#[methods] goes on an inherent impl block").into_compile_error();
    }
    // The block is kept even when a member is wrong, so that the one error is not buried under others.
    let members: Vec<_> =
        block.items.iter_mut().map(|item| declare(item).unwrap_or_else(Error::into_compile_error)).collect();
    let (self_type, (generics, _, bounds)) = (&block.self_ty, block.generics.split_for_impl());
    quote! {
        #block

        impl #generics #self_type #bounds {
            #[doc(hidden)]
            #[allow(unused_variables)]
            pub fn __dlr_methods(builder: &mut ::dlr::TypeBuilder<Self>) {
                #(#members)*
            }
        }
    }
}

fn declare(item: &mut ImplItem) -> Result<TokenStream> {
    let (attributes, visibility, ident, allowed): (_, _, _, &[_]) = match item {
        ImplItem::Fn(function) => (
            &mut function.attrs,
            &function.vis,
            &function.sig.ident,
            &["new", "get", "set", "name", "operator", "skip"],
        ),
        ImplItem::Const(constant) => (&mut constant.attrs, &constant.vis, &constant.ident, &["name", "skip"]),
        _ => return Ok(TokenStream::new()),
    };
    let ours: Vec<Attribute> = attributes.extract_if(.., |attribute| is_ours(attribute)).collect();
    let conditions: Vec<Attribute> =
        attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).cloned().collect();
    let (options, is_public) = (Options::parse(&ours, allowed)?, matches!(visibility, Visibility::Public(_)));
    if options.has("skip") || !is_public && ours.is_empty() {
        return Ok(TokenStream::new());
    }
    if !is_public {
        return Err(Error::new_spanned(ident, "scripts see only `pub` members"));
    }
    let (name, ident) = (options.name(ident), ident.clone());
    let call = match item {
        ImplItem::Fn(function) => declare_function(function, &options, &name)?,
        _ => quote_spanned!(ident.span()=> constant(#name, Self::#ident)),
    };
    Ok(quote!(#(#conditions)* builder.#call;))
}

/// The builder's method, with its arguments.
fn declare_function(function: &ImplItemFn, options: &Options, name: &str) -> Result<TokenStream> {
    let signature = &function.sig;
    let refuse = |message: &str| Err(Error::new_spanned(signature, format!("{message}; or hide it with #[dlr(skip)]")));
    let is_member = options.has("get") || options.has("set") || options.operator.is_some();
    match signature.receiver() {
        _ if signature.asyncness.is_some() => return refuse("scripts cannot call an async function"),
        _ if signature.unsafety.is_some() => return refuse("scripts cannot call an unsafe function"),
        _ if signature.generics.type_params().next().is_some() => {
            return refuse("scripts cannot call a generic function");
        }
        Some(receiver) if receiver.reference.is_none() => return refuse("a method takes `&self` or `&mut self`"),
        Some(_) if options.has("new") => return refuse("a constructor does not take `self`"),
        None if is_member => return refuse("a property or operator takes `&self` or `&mut self`"),
        _ => {}
    }
    let (callee, span) = (callee(signature), signature.ident.span());
    let parameters = signature.inputs.iter().filter_map(|input| match input {
        FnArg::Typed(typed) if let Pat::Ident(pattern) = &*typed.pat => Some(pattern.ident.unraw().to_string()),
        FnArg::Typed(_) => Some(String::new()),
        FnArg::Receiver(_) => None,
    });
    Ok(if let Some(symbol) = &options.operator {
        let operator = operator(symbol)?;
        quote_spanned!(span=> operator(::dlr::Operator::#operator, #callee))
    } else if options.has("new") {
        quote_spanned!(span=> constructor(&[#(#parameters),*], #callee))
    } else if options.has("get") {
        quote_spanned!(span=> getter(#name, #callee))
    } else if options.has("set") {
        let name = options.given_name().unwrap_or_else(|| name.trim_start_matches("set_").into());
        quote_spanned!(span=> setter(#name, #callee))
    } else if signature.receiver().is_some() {
        quote_spanned!(span=> method(#name, &[#(#parameters),*], #callee))
    } else {
        quote_spanned!(span=> static_method(#name, &[#(#parameters),*], #callee))
    })
}

/// The function itself, or a closure that copies its result if that borrows from the arguments.
fn callee(signature: &Signature) -> TokenStream {
    let ident = &signature.ident;
    if !borrows(signature.output.to_token_stream()) {
        return quote!(Self::#ident);
    }
    let names: Vec<_> = (0..signature.inputs.len()).map(|index| format_ident!("argument{index}")).collect();
    let types = signature.inputs.iter().map(|input| match input {
        FnArg::Receiver(receiver) => &receiver.ty,
        FnArg::Typed(typed) => &typed.ty,
    });
    quote!(|#(#names: #types),*| ::dlr::__macro_support::Detach::detach(Self::#ident(#(#names),*)))
}

/// Whether a type has a reference or a lifetime, other than `'static` ones.
fn borrows(tokens: TokenStream) -> bool {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is = |index: usize, text: &str| tokens.get(index).is_some_and(|token| token.to_string() == text);
    tokens.iter().enumerate().any(|(index, token)| match token {
        TokenTree::Group(group) => borrows(group.stream()),
        _ => is(index, "&") && !is(index + 1, "'") || is(index, "'") && !is(index + 1, "static"),
    })
}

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
fn operator(symbol: &LitStr) -> Result<TokenStream> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_get_messages_that_say_what_to_do() {
        for (item, advice) in [
            ("pub fn f(self) {}", "takes `&self` or `&mut self`; or hide it"),
            ("pub async fn f(&self) {}", "an async function"),
            ("pub fn f<T>(&self, t: T) {}", "a generic function"),
            ("#[dlr(new)] pub fn f(&self) {}", "does not take `self`"),
            ("#[dlr(get)] fn f(&self) {}", "only `pub` members"),
            ("#[dlr(operator = \"<>\")] pub fn f(&self) {}", "expected one of: + -"),
        ] {
            let message = declare(&mut syn::parse_str(item).unwrap()).unwrap_err().to_string();
            assert!(message.contains(advice), "{item}: {message}");
        }
    }

    #[test]
    fn only_results_that_borrow_are_copied() {
        let types = ["&str", "Option<(&'a T,)>", "Cow<'_, str>", "&'static str", "Vec<String>"];
        assert_eq!(types.map(|text| borrows(text.parse().unwrap())), [true, true, true, false, false]);
    }
}
