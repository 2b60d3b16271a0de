//! `#[derive(HostObject)]` on a struct.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Field, Fields, Member, Result};

use crate::options::Options;

/// The builder's calls that declare the marked fields.
pub fn declare(fields: &Fields) -> Result<TokenStream> {
    fields.members().zip(fields).map(|(member, field)| declare_field(&member, field)).collect()
}

fn declare_field(member: &Member, field: &Field) -> Result<TokenStream> {
    let options = Options::parse(&field.attrs, &["get", "set", "name"])?;
    let Some(name) = options.name_of_field(field)? else { return Ok(TokenStream::new()) };
    let (field_type, builder, doc, is_writable) = (&field.ty, quote!(builder), &options.doc, options.has("set"));
    let probe = quote! {
        ::dlr::__macro_support::FieldProbe::<Self, #field_type, _>::new(|this| &this.#member, |this| &mut this.#member)
    };
    let getter = (options.has("get")).then(
        || quote_spanned!(field_type.span()=> (&&#probe).declare_getter(#builder.doc(#doc), #name, #is_writable);),
    );
    let setter = is_writable.then(|| quote_spanned!(field_type.span()=> #probe.declare_setter(#builder, #name);));
    Ok(quote!(#getter #setter))
}
