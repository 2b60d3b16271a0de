//! `#[methods]`.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Error, Expr, FnArg, ImplItem, ImplItemFn, ItemImpl, Pat, Result, Signature, Type, Visibility};

use crate::operators::operator;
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
            #[allow(unused_variables, clippy::unnecessary_lazy_evaluations, clippy::redundant_closure)]
            pub fn __dlr_methods(builder: &mut ::dlr::TypeBuilder<Self>) {
                #(#members)*
            }
        }
    }
}

fn declare(item: &mut ImplItem) -> Result<TokenStream> {
    let defaults = if let ImplItem::Fn(function) = item { take_defaults(&mut function.sig) } else { Ok(Vec::new()) };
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
    let options = Options::parse(attributes, allowed);
    let is_marked = attributes.extract_if(.., |attribute| is_ours(attribute)).count() > 0;
    let conditions: Vec<Attribute> =
        attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).cloned().collect();
    let (options, defaults, is_public) = (options?, defaults?, matches!(visibility, Visibility::Public(_)));
    if options.has("skip") || !is_public && !is_marked {
        return Ok(TokenStream::new());
    }
    if !is_public {
        return Err(Error::new_spanned(ident, "scripts see only `pub` members"));
    }
    let (name, ident) = (options.name(ident), ident.clone());
    let call = match item {
        ImplItem::Fn(function) => declare_function(function, &defaults, &options, &name)?,
        _ => quote_spanned!(ident.span()=> constant(#name, Self::#ident)),
    };
    let doc = options.doc;
    Ok(quote!(#(#conditions)* builder.doc(#doc).#call;))
}

/// The builder's method, with its arguments.
fn declare_function(
    function: &ImplItemFn,
    defaults: &[Option<Expr>],
    options: &Options,
    name: &str,
) -> Result<TokenStream> {
    let signature = &function.sig;
    let refuse = |message: &str| Err(Error::new_spanned(signature, format!("{message}; or hide it with #[dlr(skip)]")));
    let is_member = options.has("get") || options.has("set") || options.operator.is_some();
    match signature.receiver() {
        _ if signature.asyncness.is_some() && is_member => return refuse("a property or operator cannot be async"),
        _ if signature.asyncness.is_some() && signature.inputs.iter().any(is_mutable_reference) => {
            return refuse("an async function cannot keep `&mut` while it waits: take a `Host<T>` instead");
        }
        _ if signature.unsafety.is_some() => return refuse("scripts cannot call an unsafe function"),
        _ if signature.generics.type_params().next().is_some() => {
            return refuse("scripts cannot call a generic function");
        }
        Some(receiver) if receiver.reference.is_none() => return refuse("a method takes `&self` or `&mut self`"),
        Some(_) if options.has("new") => return refuse("a constructor does not take `self`"),
        None if is_member => return refuse("a property or operator takes `&self` or `&mut self`"),
        _ => {}
    }
    let (callee, span) = (callee(signature, defaults), signature.ident.span());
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
        let name = options.given_name().unwrap_or_else(|| name.strip_prefix("set_").unwrap_or(name).into());
        quote_spanned!(span=> setter(#name, #callee))
    } else if signature.receiver().is_some() {
        quote_spanned!(span=> method(#name, &[#(#parameters),*], #callee))
    } else {
        quote_spanned!(span=> static_method(#name, &[#(#parameters),*], #callee))
    })
}

/// Takes our attributes off the parameters, and returns the default of each.
fn take_defaults(signature: &mut Signature) -> Result<Vec<Option<Expr>>> {
    let take = |input: &mut FnArg| {
        let FnArg::Typed(typed) = input else { return Ok(None) };
        let ours: Vec<Attribute> = typed.attrs.extract_if(.., |attribute| is_ours(attribute)).collect();
        Ok(Options::parse(&ours, &["default"])?.default)
    };
    signature.inputs.iter_mut().map(take).collect::<Vec<_>>().into_iter().collect()
}

/// The function itself, or a closure that adapts it: one that fills in defaults, copies a result that borrows from the
/// arguments, or gives a future what it borrows.
fn callee(signature: &Signature, defaults: &[Option<Expr>]) -> TokenStream {
    let (ident, is_borrowed) = (&signature.ident, borrows(signature.output.to_token_stream()));
    if !is_borrowed && signature.asyncness.is_none() && defaults.iter().all(Option::is_none) {
        return quote!(Self::#ident);
    }
    let (mut parameters, mut preparations, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (input, default)) in signature.inputs.iter().zip(defaults).enumerate() {
        let name = format_ident!("argument{index}");
        let declared = match input {
            FnArg::Receiver(receiver) => &*receiver.ty,
            FnArg::Typed(typed) => &*typed.ty,
        };
        parameters.push(if default.is_some() { quote!(#name: Option<#declared>) } else { quote!(#name: #declared) });
        preparations.extend(default.iter().map(|default| quote!(let #name = #name.unwrap_or_else(|| #default);)));
        if let Type::Reference(reference) = declared.clone()
            && signature.asyncness.is_some()
        {
            let target = reference.elem;
            preparations.push(quote_spanned!(declared.span()=> let #name = <#target as ToOwned>::to_owned(#name);));
            arguments.push(quote!(&#name));
        } else {
            arguments.push(quote!(#name));
        }
    }
    let mut call = quote!(Self::#ident(#(#arguments),*));
    call.extend(signature.asyncness.map(|_| quote!(.await)));
    if is_borrowed {
        call = quote!(::dlr::__macro_support::Detach::detach(#call));
    }
    let body = if signature.asyncness.is_some() { quote!(async move { #call }) } else { call };
    quote!(|#(#parameters),*| { #(#preparations)* #body })
}

fn is_mutable_reference(input: &FnArg) -> bool {
    match input {
        FnArg::Receiver(receiver) => receiver.mutability.is_some(),
        FnArg::Typed(typed) => matches!(&*typed.ty, Type::Reference(reference) if reference.mutability.is_some()),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_results_that_borrow_are_copied() {
        let types = ["&str", "Option<(&'a T,)>", "Cow<'_, str>", "&'static str", "Vec<String>"];
        assert_eq!(types.map(|text| borrows(text.parse().unwrap())), [true, true, true, false, false]);
    }
}
