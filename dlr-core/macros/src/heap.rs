//! The derives for types that live on a scope's heap.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Attribute, Data, DeriveInput, Error, Fields, Ident, Member, Result};

pub fn trace(input: &DeriveInput) -> Result<TokenStream> {
    let arms = match &input.data {
        Data::Struct(data) => vec![trace_arm(&quote!(Self), &data.fields)],
        Data::Enum(data) => (data.variants.iter())
            .map(|variant| {
                let name = &variant.ident;
                trace_arm(&quote!(Self::#name), &variant.fields)
            })
            .collect(),
        Data::Union(_) => return Err(Error::new_spanned(&input.ident, "a union cannot be traced")),
    };
    let name = &input.ident;
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    Ok(quote! {
        impl #generics ::dlr_core::Trace for #name #arguments #bounds {
            #[allow(unused_variables)]
            fn trace(&self, tracer: &mut ::dlr_core::Tracer) {
                match self { #(#arms)* }
            }
        }
    })
}

fn trace_arm(path: &TokenStream, fields: &Fields) -> TokenStream {
    let traced = fields.members().zip(fields).filter(|(_, field)| !is_marked(&field.attrs, "trace", "skip"));
    let members: Vec<Member> = traced.map(|(member, _)| member).collect();
    let bindings: Vec<Ident> = (0..members.len()).map(|index| format_ident!("field{index}")).collect();
    quote!(#path { #(#members: #bindings,)* .. } => { #(::dlr_core::Trace::trace(#bindings, tracer);)* })
}

pub fn record(input: &DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    let Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(name, "a record is a struct"));
    };
    if !is_marked(&input.attrs, "repr", "C") {
        return Err(Error::new_spanned(name, "a record needs #[repr(C)], which fixes the order of its fields"));
    }
    let (mut constants, mut names) = (Vec::new(), Vec::new());
    for (field, index) in data.fields.iter().zip(0u16..) {
        let ident = field.ident.as_ref().ok_or_else(|| Error::new_spanned(field, "a record's fields have names"))?;
        let constant = format_ident!("{}", ident.to_string().trim_start_matches("r#").to_uppercase());
        let kind = if is_marked(&field.attrs, "record", "immutable") { quote!(immutable) } else { quote!(mutable) };
        let (visibility, doc) = (&field.vis, format!("Where expression trees find `{ident}`."));
        constants.push(quote! {
            #[doc = #doc]
            #visibility const #constant: ::dlr_core::Field = ::dlr_core::Field::#kind(#index);
        });
        names.push(ident);
    }
    Ok(quote! {
        #[allow(dead_code)]
        impl #name { #(#constants)* }

        impl ::dlr_core::Trace for #name {
            const IS_RECORD: bool = true;

            #[allow(unused_variables)]
            fn trace(&self, tracer: &mut ::dlr_core::Tracer) {
                #(tracer.mark(self.#names);)*
            }
        }
    })
}

fn is_marked(attributes: &[Attribute], path: &str, word: &str) -> bool {
    let says_word = |attribute: &Attribute| attribute.parse_args::<Ident>().is_ok_and(|found| found == word);
    attributes.iter().any(|attribute| attribute.path().is_ident(path) && says_word(attribute))
}
