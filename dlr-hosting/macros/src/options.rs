//! The `#[dlr(...)]` attribute.

use syn::ext::IdentExt;
use syn::{Attribute, Ident, LitStr, Result};

#[derive(Default)]
pub struct Options {
    words: Vec<String>,
    name: Option<LitStr>,
    pub operator: Option<LitStr>,
}

impl Options {
    /// Reads the attributes of an item on which only the options in `allowed` make sense.
    pub fn parse(attributes: &[Attribute], allowed: &[&str]) -> Result<Self> {
        let mut options = Self::default();
        for attribute in attributes.iter().filter(|attribute| is_ours(attribute)) {
            attribute.parse_nested_meta(|meta| {
                match allowed.iter().find(|word| meta.path.is_ident(word)) {
                    Some(&"name") => options.name = Some(meta.value()?.parse()?),
                    Some(&"operator") => options.operator = Some(meta.value()?.parse()?),
                    Some(word) => options.words.push((*word).into()),
                    None => return Err(meta.error(format!("expected one of: {}", allowed.join(", ")))),
                }
                Ok(())
            })?;
        }
        Ok(options)
    }

    pub fn has(&self, word: &str) -> bool {
        self.words.iter().any(|known| known == word)
    }

    pub fn given_name(&self) -> Option<String> {
        self.name.as_ref().map(LitStr::value)
    }

    /// What scripts call the item that Rust calls `ident`.
    pub fn name(&self, ident: &Ident) -> String {
        self.given_name().unwrap_or_else(|| ident.unraw().to_string())
    }
}

pub fn is_ours(attribute: &Attribute) -> bool {
    attribute.path().is_ident("dlr")
}
