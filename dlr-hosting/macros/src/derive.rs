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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_get_messages_that_say_what_to_do() {
        for (item, advice) in [
            ("union A { b: i64 }", "wrap it in a struct"),
            ("struct A { #[dlr(gte)] b: i64 }", "expected one of: get, set, name"),
            ("struct A { #[dlr(name = \"c\")] b: i64 }", "add `get` or `set`"),
            ("struct A(#[dlr(get)] i64);", "needs `name"),
            ("enum A { B { #[dlr(set)] c: i64 } }", "expected one of: get, name"),
            ("enum A { B { #[dlr(get)] variant: i64 } }", "every enum has a property `variant`"),
        ] {
            let message = host_object(&syn::parse_str(item).unwrap()).unwrap_err().to_string();
            assert!(message.contains(advice), "{item}: {message}");
        }
    }
}
