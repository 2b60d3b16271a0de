//! The `#[dlr(...)]` attribute.

use syn::ext::IdentExt;
use syn::{Attribute, Error, Expr, ExprLit, Field, Ident, Lit, LitStr, Result};

#[derive(Default)]
pub struct Options {
    words: Vec<String>,
    name: Option<LitStr>,
    pub operator: Option<LitStr>,
    pub default: Option<Expr>,
    /// The item's doc comment.
    pub doc: String,
}

impl Options {
    /// Reads the attributes of an item on which only the options in `allowed` make sense.
    pub fn parse(attributes: &[Attribute], allowed: &[&str]) -> Result<Self> {
        let mut options = Self { doc: documentation(attributes), ..Default::default() };
        for attribute in attributes.iter().filter(|attribute| is_ours(attribute)) {
            attribute.parse_nested_meta(|meta| {
                match allowed.iter().find(|word| meta.path.is_ident(word)) {
                    Some(&"name") => options.name = Some(meta.value()?.parse()?),
                    Some(&"operator") => options.operator = Some(meta.value()?.parse()?),
                    Some(&"default") => options.default = Some(meta.value()?.parse()?),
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

    /// What scripts call `field`, unless it is hidden.
    pub fn name_of_field(&self, field: &Field) -> Result<Option<String>> {
        match (self.has("get") || self.has("set"), self.given_name(), &field.ident) {
            (false, None, _) => Ok(None),
            (false, Some(_), _) => Err(Error::new_spanned(field, "add `get` or `set`")),
            (true, None, None) => Err(Error::new_spanned(field, "a tuple field needs `name = \"...\"`")),
            (true, given, ident) => Ok(given.or_else(|| Some(self.name(ident.as_ref()?)))),
        }
    }
}

fn documentation(attributes: &[Attribute]) -> String {
    let comments = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let lines = comments.filter_map(|comment| match &comment.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value()),
        _ => None,
    });
    lines.map(|line| line.strip_prefix(' ').unwrap_or(&line).to_owned()).collect::<Vec<_>>().join("\n")
}

pub fn is_ours(attribute: &Attribute) -> bool {
    attribute.path().is_ident("dlr")
}
