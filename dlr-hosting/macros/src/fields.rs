//! `#[derive(HostObject)]`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Data, DeriveInput, Error, Field, Member, Result};

use crate::options::Options;

pub fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let ident = &input.ident;
    let Data::Struct(data) = &input.data else {
        return Err(Error::new_spanned(ident, "only a struct can derive HostObject; pass an enum as data, in `Serde`"));
    };
    let options = Options::parse(&input.attrs, &["name", "dynamic"])?;
    let (name, dynamic) = (options.name(ident), options.has("dynamic").then(|| quote!(builder.dynamic();)));
    let fields = data.fields.members().zip(&data.fields).map(|(member, field)| declare(&member, field));
    let fields = fields.collect::<Result<Vec<_>>>()?;
    let (generics, arguments, bounds) = input.generics.split_for_impl();
    Ok(quote! {
        impl #generics ::dlr::HostObject for #ident #arguments #bounds {
            const NAME: &'static str = #name;

            #[allow(unused_imports, clippy::needless_borrow)]
            fn describe(builder: &mut ::dlr::TypeBuilder<Self>) {
                use ::dlr::__macro_support::{ByValue as _, ByView as _, NoMethods as _};
                #(#fields)*
                #dynamic
                Self::__dlr_methods(builder);
            }
        }
    })
}

fn declare(member: &Member, field: &Field) -> Result<TokenStream> {
    let options = Options::parse(&field.attrs, &["get", "set", "name"])?;
    let (is_readable, is_writable) = (options.has("get"), options.has("set"));
    let name = match (&field.ident, options.given_name()) {
        (_, Some(_)) if !is_readable && !is_writable => {
            return Err(Error::new_spanned(field, "add `get`, `set` or both"));
        }
        _ if !is_readable && !is_writable => return Ok(TokenStream::new()),
        (Some(ident), _) => options.name(ident),
        (None, name) => name.ok_or_else(|| Error::new_spanned(field, "a tuple field needs `name = \"...\"`"))?,
    };
    let (field_type, builder) = (&field.ty, quote!(builder));
    let probe =
        quote!(::dlr::__macro_support::FieldProbe::<Self, #field_type>(|this| &this.#member, |this| &mut this.#member));
    let getter = is_readable
        .then(|| quote_spanned!(field_type.span()=> (&&#probe).declare_getter(#builder, #name, #is_writable);));
    let setter = is_writable.then(|| quote_spanned!(field_type.span()=> #probe.declare_setter(#builder, #name);));
    Ok(quote!(#getter #setter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_get_messages_that_say_what_to_do() {
        for (item, advice) in [
            ("enum A { B }", "in `Serde`"),
            ("struct A { #[dlr(gte)] b: i64 }", "expected one of: get, set, name"),
            ("struct A { #[dlr(name = \"c\")] b: i64 }", "add `get`, `set` or both"),
            ("struct A(#[dlr(get)] i64);", "needs `name"),
        ] {
            let message = derive(&syn::parse_str(item).unwrap()).unwrap_err().to_string();
            assert!(message.contains(advice), "{item}: {message}");
        }
    }
}
