//! The table of a module's native functions.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{
    Attribute, Error, Expr, FnArg, Item, ItemFn, ItemMod, LitStr, Meta, Pat, PatType, Result, Type, parse_quote,
};

pub fn module(mut module: ItemMod) -> Result<TokenStream> {
    let Some((_, items)) = &mut module.content else {
        return Err(Error::new_spanned(module, "#[natives] needs a module with a body"));
    };
    let mut entries = Vec::new();
    for item in items.iter_mut() {
        if let Item::Fn(function) = item
            && let Some(attribute) = take_attribute(&mut function.attrs, "native")
        {
            entries.push(entry(function, &attribute)?);
        }
    }
    items.push(parse_quote!(
        #[allow(unused_imports)]
        use super::*;
    ));
    items.push(parse_quote! {
        /// The native functions of this module.
        pub static NATIVES: &[::dlr_core::natives::NativeFunction] = &[#(#entries),*];
    });
    Ok(quote!(#module))
}

#[derive(Default)]
struct Options {
    name: Option<String>,
    aliases: Vec<String>,
    tags: Vec<String>,
    inline: Option<Expr>,
}

impl Options {
    fn parse(attribute: &Attribute) -> Result<Self> {
        let mut options = Self::default();
        if !matches!(attribute.meta, Meta::Path(_)) {
            attribute.parse_nested_meta(|option| {
                match option.path.require_ident()?.unraw().to_string().as_str() {
                    "name" => options.name = Some(option.value()?.parse::<LitStr>()?.value()),
                    "alias" => options.aliases.push(option.value()?.parse::<LitStr>()?.value()),
                    "inline" => options.inline = Some(option.value()?.parse()?),
                    tag => options.tags.push(tag.into()),
                }
                Ok(())
            })?;
        }
        Ok(options)
    }
}

fn entry(function: &mut ItemFn, attribute: &Attribute) -> Result<TokenStream> {
    let Options { name, aliases, tags, inline } = Options::parse(attribute)?;
    let ident = &function.sig.ident;
    let name = name.unwrap_or_else(|| ident.unraw().to_string());
    let inline = inline.map_or_else(|| quote!(None), |path| quote!(Some(#path)));
    let doc = documentation(&function.attrs);

    let (mut context, mut is_leaf, mut parameters) = (None, true, Vec::new());
    for (position, input) in function.sig.inputs.iter_mut().enumerate() {
        match input {
            FnArg::Typed(PatType { ty, .. }) if let Type::Reference(reference) = &**ty => {
                if position > 0 {
                    return Err(Error::new_spanned(ty, "only the first parameter, the context, can be a reference"));
                }
                (context, is_leaf) = (Some(quote!(cx,)), reference.mutability.is_none());
            }
            FnArg::Typed(parameter) => parameters.push(Parameter::parse(parameter, parameters.len())?),
            FnArg::Receiver(receiver) => return Err(Error::new_spanned(receiver, "name the receiver: `this: Type`")),
        }
    }
    let descriptions = parameters.iter().map(|parameter| &parameter.description);
    let types = parameters.iter().map(|parameter| &parameter.type_description);
    let conversions = parameters.iter().map(|parameter| &parameter.conversion);
    let positions = (0..parameters.len()).map(syn::Index::from);
    let convert_result = quote_spanned!(function.sig.output.span()=> ::dlr_core::natives::IntoResult::into_result);
    Ok(quote! {
        ::dlr_core::natives::NativeFunction {
            names: &[#name #(, #aliases)*],
            tags: &[#(#tags),*],
            doc: #doc,
            parameters: &[#(#descriptions),*],
            types: &[#(#types),*],
            is_leaf: #is_leaf,
            inline: #inline,
            #[allow(unused_variables, clippy::let_unit_value, clippy::unit_arg)]
            function: ::dlr_core::natives::StaticFunction::new(|cx, args| {
                cx.before_builtin()?;
                let arguments = (#(#conversions,)*);
                #convert_result(self::#ident(#context #(arguments.#positions),*), cx)
            }),
        }
    })
}

struct Parameter {
    description: TokenStream,
    type_description: TokenStream,
    conversion: TokenStream,
}

impl Parameter {
    fn parse(parameter: &mut PatType, index: usize) -> Result<Self> {
        let ty = &parameter.ty;
        let from_value = quote_spanned!(ty.span()=> <#ty as ::dlr_core::natives::FromValue>);
        let name = match &*parameter.pat {
            Pat::Ident(pattern) => pattern.ident.unraw().to_string().trim_start_matches('_').into(),
            _ => format!("argument{index}"),
        };
        let kind = match ["keyword", "named"].map(|word| take_attribute(&mut parameter.attrs, word).is_some()) {
            [true, _] => quote!(::dlr_core::signature::ParameterKind::Keyword),
            [_, true] => quote!(::dlr_core::signature::ParameterKind::Either),
            _ => quote!(#from_value::KIND),
        };
        let convert = quote!(#from_value::from_value(cx, args[#index])?);
        let (is_optional, conversion) = match take_attribute(&mut parameter.attrs, "default") {
            Some(attribute) => {
                let default: Expr = attribute.parse_args()?;
                (quote!(true), quote!(if args[#index].present().is_some() { #convert } else { #default }))
            }
            None => (quote!(#from_value::IS_OPTIONAL), convert),
        };
        Ok(Self {
            description: quote! {
                ::dlr_core::signature::Parameter {
                    name: ::dlr_core::Name::new_static(#name),
                    kind: #kind,
                    is_optional: #is_optional,
                }
            },
            type_description: quote!(::dlr_core::natives::ParameterType::of::<#ty>()),
            conversion,
        })
    }
}

fn take_attribute(attributes: &mut Vec<Attribute>, name: &str) -> Option<Attribute> {
    attributes.extract_if(.., |attribute| attribute.path().is_ident(name)).next()
}

fn documentation(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) if attribute.path().is_ident("doc") => {
            Some(text.value())
        }
        _ => None,
    };
    let lines: Vec<String> = attributes.iter().filter_map(line).collect();
    lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
}
