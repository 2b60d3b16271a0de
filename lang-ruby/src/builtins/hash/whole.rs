//! What looks at every entry of a Hash, and takes no block.

use dlr_core::library::Keys;

use super::{BY_IDENTITY, RubyKeys, add_all};
use crate::builtins::array::comparing::{each, mix};
use crate::builtins::array::flattening::add_inspected;
use crate::builtins::encoding::US_ASCII;
use crate::builtins::object::recursion::{hash_once, unless_recursive};
use crate::builtins::string::builder::Builder;
use crate::builtins::string::symbol::methods::__as_label;
use crate::prelude::*;
use crate::support::calls::are_equal;

#[natives]
pub mod methods {
    /// An empty Hash that compares keys as this one does.
    #[native]
    fn __blank(cx: &mut Context, this: Hash) -> Hash {
        let blank = Hash::new(cx);
        if this.is_by_identity(cx) {
            blank.value().set_property(cx, BY_IDENTITY, Value::TRUE);
        }
        blank
    }

    /// A plain Hash of the same entries.
    #[native]
    fn __plain_copy(cx: &mut Context, this: Hash) -> Result<Hash> {
        let copy = __blank(cx, this);
        add_all(cx, copy, this).map(|()| copy)
    }

    /// A plain Hash of the entries whose keys `other` has, or else lacks.
    #[native]
    fn __restricted(cx: &mut Context, this: Hash, other: Hash, keeps_shared: bool) -> Result<Hash> {
        let kept = __blank(cx, this);
        this.each(cx, |cx, entry| match other.search_again(cx, this, entry)?.entry.is_some() == keeps_shared {
            true => kept.insert_new(cx, entry.hash, entry.key, entry.value),
            false => Ok(()),
        })?;
        Ok(kept)
    }

    /// Whether `other` has each key, or else lacks each.
    #[native(name = "__each_key_is?")]
    fn is_each_key(cx: &mut Context, this: Hash, other: Hash, is_shared: bool) -> Result<bool> {
        this.all(cx, |cx, entry| Ok(other.search_again(cx, this, entry)?.entry.is_some() == is_shared))
    }

    /// Whether `other` has each entry, with a value that is `eql?` or else `==`.
    #[native(name = "__within?")]
    fn is_within(cx: &mut Context, this: Hash, other: Hash, is_strict: bool) -> Result<bool> {
        let compare = |cx: &mut Context| {
            this.all(cx, |cx, own| match other.search_again(cx, this, own)?.entry {
                None => Ok(false),
                Some(theirs) if is_strict => {
                    Ok(own.value == theirs.value || RubyKeys.equal(cx, theirs.value, own.value)?)
                }
                Some(theirs) => are_equal(cx, own.value, theirs.value),
            })
        };
        Ok(unless_recursive(cx, [is_strict.into(), this.into(), other.into()], compare)?.unwrap_or(true))
    }

    #[native]
    fn hash(cx: &mut Context, this: Hash) -> Result<i64> {
        hash_once(cx, this.into(), |cx| {
            let mut total = this.len(cx) as i64;
            this.each(cx, |cx, entry| {
                total ^= mix(mix(1, RubyKeys.hash(cx, entry.key)?), RubyKeys.hash(cx, entry.value)?);
                Ok(())
            })?;
            Ok(total >> 1)
        })
    }

    #[native]
    fn slice(cx: &mut Context, this: Hash, keys: Rest) -> Result<Hash> {
        let part = __blank(cx, this);
        each(cx, Array(keys.0), |cx, _, key| match this.search(cx, key)?.entry {
            Some(entry) => part.store(cx, key, entry.value),
            None => Ok(()),
        })?;
        Ok(part)
    }

    #[native]
    fn except(cx: &mut Context, this: Hash, keys: Rest) -> Result<Hash> {
        let rest = __plain_copy(cx, this)?;
        each(cx, Array(keys.0), |cx, _, key| {
            rest.search(cx, key)?.entry.into_iter().for_each(|entry| _ = rest.remove_at(cx, entry.position));
            Ok(())
        })?;
        Ok(rest)
    }

    #[native]
    fn invert(cx: &mut Context, this: Hash) -> Result<Hash> {
        let inverse = Hash::new(cx);
        inverse.make_room(cx, this.len(cx))?;
        this.each(cx, |cx, entry| inverse.store(cx, entry.value, entry.key)).map(|()| inverse)
    }

    #[native]
    fn rassoc(cx: &mut Context, this: Hash, value: Value) -> Result<Option<Array>> {
        let mut last = [Value::NIL; 2];
        let is_absent = this.all(cx, |cx, entry| {
            last = [entry.key, entry.value];
            Ok(!are_equal(cx, entry.value, value)?)
        })?;
        Ok((!is_absent).then(|| Array::new(cx, &last)))
    }

    #[native(name = "inspect", alias = "to_s")]
    fn show(cx: &mut Context, this: Hash) -> Result<Str> {
        let mut text = Builder::new(US_ASCII);
        let write = |cx: &mut Context| {
            text.add_ascii(cx, "{")?;
            this.each(cx, |cx, entry| {
                let is_first = text.length() == 1;
                text.add_ascii(cx, if is_first { "" } else { ", " })?;
                match entry.key.downcast(cx).filter(|_| is_symbol(cx, entry.key)) {
                    Some(name) => text.add_text(cx, __as_label(cx, name)?).and(text.add_ascii(cx, ": "))?,
                    None => add_inspected(cx, &mut text, entry.key, is_first).and(text.add_ascii(cx, " => "))?,
                }
                add_inspected(cx, &mut text, entry.value, false)
            })?;
            text.add_ascii(cx, "}").map(|()| text.finish(cx))
        };
        Ok(unless_recursive(cx, [Value::MISSING, this.into(), Value::NIL], write)?
            .unwrap_or_else(|| ascii(cx, "{...}")))
    }
}
