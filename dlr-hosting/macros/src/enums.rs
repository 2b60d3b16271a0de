//! `#[derive(HostObject)]` on an enum.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{DataEnum, Error, Fields, Ident, Result, Variant};

use crate::options::Options;

/// The builder's calls that declare the variants.
pub fn declare(data: &DataEnum) -> Result<TokenStream> {
    let (mut declarations, mut name_arms) = (Vec::new(), Vec::new());
    for variant in &data.variants {
        let options = Options::parse(&variant.attrs, &["name", "skip"])?;
        let (ident, name) = (&variant.ident, options.name(&variant.ident));
        name_arms.push(quote!(Self::#ident { .. } => #name));
        if !options.has("skip") {
            let (doc, maker) = (&options.doc, maker(variant, &name));
            declarations.push(quote!(builder.doc(#doc).#maker;));
        }
    }
    let getters = getters(data)?;
    let is_plain = data.variants.iter().all(|variant| variant.fields.is_empty());
    let comparisons = is_plain.then(|| {
        quote! {
            builder.operator(::dlr::Operator::Binary(::dlr::BinaryOp::Equal), move |a: &Self, b: &Self| name(a) == name(b));
            builder.operator(::dlr::Operator::Hash, move |this: &Self| ::dlr::__macro_support::hash_of(name(this)));
            builder.operator(::dlr::Operator::Display, move |this: &Self| name(this));
        }
    });
    Ok(quote! {
        let name = |this: &Self| -> &'static str { match *this { #(#name_arms,)* } };
        builder.doc("The name of its variant.").getter("variant", name);
        #(#declarations)*
        #getters
        #comparisons
    })
}

/// A variant without fields is a constant of the class, and any other is a function of the class.
fn maker(variant: &Variant, name: &str) -> TokenStream {
    let (ident, fields) = (&variant.ident, &variant.fields);
    if matches!(fields, Fields::Unit) {
        return quote!(constant_with(#name, || Self::#ident));
    }
    let keywords = fields.iter().filter_map(|field| Some(field.ident.as_ref()?.unraw().to_string()));
    let arguments: Vec<Ident> = (0..fields.len()).map(|index| format_ident!("argument{index}")).collect();
    let (members, types) = (fields.members(), fields.iter().map(|field| &field.ty));
    quote!(static_method(#name, &[#(#keywords),*], |#(#arguments: #types),*| Self::#ident { #(#members: #arguments),* }))
}

/// Marked fields of one name, in any variants, make one property. The other variants raise an error for it.
fn getters(data: &DataEnum) -> Result<TokenStream> {
    let mut properties: Vec<(String, String, Vec<TokenStream>)> = Vec::new();
    for Variant { ident, fields, .. } in &data.variants {
        for (member, field) in fields.members().zip(fields) {
            let options = Options::parse(&field.attrs, &["get", "name"])?;
            let Some(name) = options.name_of_field(field)? else { continue };
            if name == "variant" {
                return Err(Error::new_spanned(field, "every enum has a property `variant`; add `name = \"...\"`"));
            }
            let arm = quote!(Self::#ident { #member: field, .. } => Ok(::std::clone::Clone::clone(field)));
            match properties.iter_mut().find(|(known, ..)| *known == name) {
                Some((.., arms)) => arms.push(arm),
                None => properties.push((name, options.doc, vec![arm])),
            }
        }
    }
    let declare = |(property, doc, arms): (String, String, Vec<TokenStream>)| {
        quote! {
            builder.doc(#doc).getter(#property, move |this| match this {
                #(#arms,)*
                #[allow(unreachable_patterns)]
                _ => Err(::dlr::Fault::new(::dlr::FaultKind::Member, format!("{} has no field '{}'", name(this), #property))),
            });
        }
    };
    Ok(properties.into_iter().map(declare).collect())
}
