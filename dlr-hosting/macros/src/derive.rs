//! `#[derive(HostObject)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Data, DeriveInput, Error, Result};

use crate::options::Options;
use crate::{enums, structs};

pub fn host_object(input: &DeriveInput) -> Result<TokenStream> {
    let ident = &input.ident;
    let members = match &input.data {
        Data::Struct(data) => structs::declare(&data.fields)?,
        Data::Enum(data) => enums::declare(data)?,
        Data::Union(_) => return Err(Error::new_spanned(ident, "a union cannot be a HostObject; wrap it in a struct")),
    };
    let options = Options::parse(&input.attrs, &["name", "dynamic"])?;
    let (name, doc) = (options.name(ident), &options.doc);
    let dynamic = options.has("dynamic").then(|| quote!(builder.dynamic();));
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    // The methods come first, so that their operators are chosen before those that an enum has by default.
    Ok(quote! {
        impl #generics ::dlr::HostObject for #ident #arguments #bounds {
            const NAME: &'static str = #name;

            #[allow(unused_imports, clippy::needless_borrow, clippy::init_numbered_fields)]
            fn describe(builder: &mut ::dlr::TypeBuilder<Self>) {
                use ::dlr::__macro_support::{ByValue as _, ByView as _, NoMethods as _};
                Self::__dlr_methods(builder.type_doc(#doc));
                #members
                #dynamic
            }
        }
    })
}
