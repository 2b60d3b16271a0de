//! Hash.

mod inlining;
mod keys;
pub mod whole;

use dlr_core::Trace;
use dlr_core::library::{Entry, IdentityKeys, Lookup, Table};
use inlining::{inline_get, inline_has_key, inline_iterating, inline_lookup, length};
pub use keys::RubyKeys;

use crate::binders::arguments::RUBY2_KEYWORDS;
use crate::model::lookup::Search;
use crate::prelude::*;

/// In [`Table::extra`]: the default value or a [`DefaultProc`], and how many iterations are under way.
const DEFAULT: usize = 0;
const ITERATIONS: usize = 1;
/// The property that marks a table which compares by identity.
const BY_IDENTITY: &str = "by_identity";

#[derive(Trace)]
struct DefaultProc(Value);

impl Hash {
    /// A new, empty Hash.
    pub fn new(cx: &Context) -> Self {
        Self(Table::new(cx, Builtin::Hash.shape(cx)))
    }

    /// Whether it has a default value or a default block.
    pub fn has_default(self, cx: &Context) -> bool {
        !self.get(cx).extra[DEFAULT].is_nil()
    }

    /// Whether it compares keys by identity.
    pub fn is_by_identity(self, cx: &Context) -> bool {
        self.shape() != Builtin::Hash.shape(cx) && self.shape().has_property(cx, BY_IDENTITY)
    }

    /// Searches for `key`.
    #[inline]
    pub fn search(self, cx: &mut Context, key: Value) -> Result<Lookup> {
        match () {
            _ if self.is_by_identity(cx) => self.find(cx, &IdentityKeys, key),
            _ if let Some(found) = keys::search_plainly(cx, self.0, key) => Ok(found),
            _ => self.find(cx, &RubyKeys, key),
        }
    }

    /// Searches for the key of an `entry` of `other`, without hashing it again if that can be helped.
    pub fn search_again(self, cx: &mut Context, other: Self, entry: Entry) -> Result<Lookup> {
        if self.is_by_identity(cx) || other.is_by_identity(cx) {
            return self.search(cx, entry.key);
        }
        Ok(Lookup { hash: entry.hash, entry: self.find_hashed(cx, &RubyKeys, entry.hash, entry.key)? })
    }

    /// Sets the value of `key`, whether or not the Hash is frozen.
    pub fn store(self, cx: &mut Context, key: Value, value: Value) -> Result<()> {
        let found = self.search(cx, key)?;
        self.store_found(cx, found, key, value)
    }

    /// As [`Hash::store`], when `key` has just been searched for.
    #[inline]
    pub fn store_found(
        self,
        cx: &mut Context,
        Lookup { hash, entry }: Lookup,
        mut key: Value,
        value: Value,
    ) -> Result<()> {
        if let Some(entry) = entry {
            self.set_value_at(cx, entry.position, value);
            return Ok(());
        }
        if self.is_iterating(cx) {
            return Err(Builtin::RuntimeError.error(cx, "can't add a new key into hash during iteration"));
        }
        let may_change = key.is::<Text>(cx) && !key.shape().is_frozen(cx);
        if may_change
            && (key.shape() == Builtin::String.shape(cx) || real_class(cx, key) == Builtin::String.module(cx))
            && !self.is_by_identity(cx)
        {
            key = Str::of(cx, key).map_or(key, |text| text.snapshot(cx).into());
        }
        self.insert_new(cx, hash, key, value)
    }

    /// Calls `visit` with each entry, which may change the Hash, until it returns false. Returns whether it never did.
    pub fn all(self, cx: &mut Context, mut visit: impl FnMut(&mut Context, Entry) -> Result<bool>) -> Result<bool> {
        let mut position = 0;
        while let Some(entry) = self.next_entry(cx, position) {
            position = entry.position + 1;
            cx.poll()?;
            if !visit(cx, entry)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Calls `visit` with each entry, which may change the Hash.
    pub fn each(self, cx: &mut Context, mut visit: impl FnMut(&mut Context, Entry) -> Result<()>) -> Result<()> {
        self.all(cx, |cx, entry| visit(cx, entry).map(|()| true)).map(drop)
    }

    fn is_iterating(self, cx: &Context) -> bool {
        self.get(cx).extra[ITERATIONS].as_int().is_some_and(|count| count > 0)
    }
}

/// Stores each pair of `other` in `table`.
pub fn add_all(cx: &mut Context, table: Hash, other: Hash) -> Result<()> {
    if table.is_empty(cx) && table.is_by_identity(cx) == other.is_by_identity(cx) {
        return table.assign(cx, other.0);
    }
    other.each(cx, |cx, entry| {
        let found = table.search_again(cx, other, entry)?;
        table.store_found(cx, found, entry.key, entry.value)
    })
}

#[natives]
pub mod methods {
    #[native(private)]
    fn initialize(
        cx: &mut Context,
        this: Hash,
        default: Option<Value>,
        #[keyword] _capacity: Option<i64>,
        block: Block,
    ) -> Result<Hash> {
        match (default, block.0) {
            (Some(_), Some(_)) => Err(argument_error(cx, "wrong number of arguments (given 1, expected 0)")),
            (_, Some(block)) => send(cx, this.into(), "__use_default_proc", &[block]).map(|_| this),
            _ => set_default(cx, this, default.unwrap_or_default()).map(|_| this),
        }
    }

    #[native(name = "[]", inline = inline_get)]
    pub fn get(cx: &mut Context, this: Hash, key: Value) -> Result<Value> {
        match this.search(cx, key)?.entry {
            Some(entry) => Ok(entry.value),
            None if this.shape() != Builtin::Hash.shape(cx)
                && Search::once().is_overridden(cx, this.into(), "default")? =>
            {
                send(cx, this.into(), "default", &[key])
            }
            None => default(cx, this, Some(key)),
        }
    }

    /// The value of `key`, or `absent`.
    #[native(inline = inline_lookup)]
    fn __lookup(cx: &mut Context, this: Hash, key: Value, absent: Value) -> Result<Value> {
        Ok(this.search(cx, key)?.entry.map_or(absent, |entry| entry.value))
    }

    #[native(name = "[]=", alias = "store", alias = "__store")]
    fn set(cx: &mut Context, this: Hash, key: Value, value: Value) -> Result<Value> {
        check_frozen(cx, this.into())?;
        this.store(cx, key, value).map(|()| value)
    }

    #[native(name = "key?", alias = "has_key?", alias = "include?", alias = "member?", alias = "__key?", inline = inline_has_key)]
    fn has_key(cx: &mut Context, this: Hash, key: Value) -> Result<bool> {
        Ok(this.search(cx, key)?.entry.is_some())
    }

    #[native(alias = "__delete")]
    fn delete(cx: &mut Context, this: Hash, key: Value, block: Block) -> Result<Value> {
        check_frozen(cx, this.into())?;
        match this.search(cx, key)?.entry.and_then(|entry| this.remove_at(cx, entry.position)) {
            Some(entry) => Ok(entry.value),
            None => block.0.map_or(Ok(Value::NIL), |block| yield_values(cx, block, &[key])),
        }
    }

    #[native]
    fn shift(cx: &mut Context, this: Hash) -> Result<Option<Array>> {
        check_frozen(cx, this.into())?;
        Ok(this.pop_first(cx).map(|entry| Array::new(cx, &[entry.key, entry.value])))
    }

    #[native]
    fn clear(cx: &mut Context, this: Hash) -> Result<Hash> {
        check_frozen(cx, this.into())?;
        this.0.clear(cx);
        Ok(this)
    }

    #[native(alias = "length", inline = length)]
    fn size(cx: &Context, this: Hash) -> usize {
        this.len(cx)
    }

    #[native(name = "empty?", inline = |_, _, args| Ok(Some(args[0].expr.clone().load(Table::LENGTH).same(Expr::int(0)))))]
    fn is_empty(cx: &Context, this: Hash) -> bool {
        this.0.is_empty(cx)
    }

    #[native]
    fn keys(cx: &Context, this: Hash) -> Array {
        Array::collect(cx, this.entries(cx).map(|entry| entry.key))
    }

    #[native]
    fn values(cx: &Context, this: Hash) -> Array {
        Array::collect(cx, this.entries(cx).map(|entry| entry.value))
    }

    #[native(alias = "__pairs")]
    fn to_a(cx: &Context, this: Hash) -> Array {
        Array::collect(cx, this.entries(cx).map(|entry| Array::new(cx, &[entry.key, entry.value])))
    }

    #[native]
    fn default(cx: &mut Context, this: Hash, key: Option<Value>) -> Result<Value> {
        match (default_proc(cx, this), key) {
            (Some(block), Some(key)) => yield_values(cx, block, &[this.into(), key]),
            (Some(_), None) => Ok(Value::NIL),
            (None, _) => Ok(this.get(cx).extra[DEFAULT]),
        }
    }

    #[native(name = "default=")]
    fn set_default(cx: &mut Context, this: Hash, value: Value) -> Result<Value> {
        check_frozen(cx, this.into())?;
        this.get_mut(cx).extra[DEFAULT] = value;
        Ok(value)
    }

    #[native]
    fn default_proc(cx: &Context, this: Hash) -> Option<Value> {
        this.get(cx).extra[DEFAULT].downcast::<DefaultProc>(cx).map(|block| block.get(cx).0)
    }

    #[native]
    fn __set_default_proc(cx: &mut Context, this: Hash, block: Value) -> Result<Value> {
        set_default(cx, this, if block.is_nil() { block } else { cx.alloc_internal(DefaultProc(block)).into() })
            .map(|_| block)
    }

    #[native(alias = "initialize_copy", alias = "__replace")]
    pub fn replace(cx: &mut Context, this: Hash, other: Hash) -> Result<Hash> {
        set_default(cx, this, other.get(cx).extra[DEFAULT])?;
        if other.is_by_identity(cx) {
            this.value().set_property(cx, BY_IDENTITY, Value::TRUE);
        } else if this.is_by_identity(cx) {
            this.value().remove_property(cx, BY_IDENTITY);
        }
        if this != other {
            this.assign(cx, other.0)?;
        }
        Ok(this)
    }

    #[native(singleton, name = "ruby2_keywords_hash?")]
    fn is_flagged(cx: &Context, _this: Value, table: Value) -> Result<bool> {
        let table = Hash::of(cx, table).ok_or_else(|| wrong_argument(cx, table, "Hash"))?;
        Ok(table.shape().has_property(cx, RUBY2_KEYWORDS))
    }

    /// Makes a `*` pass it on as keywords.
    #[native]
    fn __flag_as_keywords(cx: &mut Context, this: Hash) -> Hash {
        this.value().set_property(cx, RUBY2_KEYWORDS, Value::TRUE);
        state(cx).globals(cx).set(cx, RUBY2_KEYWORDS, Value::TRUE);
        this
    }

    #[native]
    fn __add_all(cx: &mut Context, this: Hash, other: Hash) -> Result<Hash> {
        check_frozen(cx, this.into())?;
        add_all(cx, this, other).map(|()| this)
    }

    #[native]
    fn rehash(cx: &mut Context, this: Hash) -> Result<Hash> {
        if this.is_iterating(cx) {
            return Err(Builtin::RuntimeError.error(cx, "rehash during iteration"));
        }
        let old = this.copy(cx, Builtin::Hash.shape(cx))?;
        clear(cx, this)?;
        Hash(old).each(cx, |cx, entry| this.store(cx, entry.key, entry.value)).map(|()| this)
    }

    #[native]
    fn compare_by_identity(cx: &mut Context, this: Hash) -> Result<Hash> {
        check_frozen(cx, this.into())?;
        if this.is_by_identity(cx) {
            return Ok(this);
        }
        if this.is_iterating(cx) {
            return Err(Builtin::RuntimeError.error(cx, "compare_by_identity during iteration"));
        }
        this.value().set_property(cx, BY_IDENTITY, Value::TRUE);
        rehash(cx, this)
    }

    #[native(name = "compare_by_identity?")]
    fn is_by_identity(cx: &Context, this: Hash) -> bool {
        this.is_by_identity(cx)
    }

    /// Counts an iteration that starts or ends.
    #[native(inline = inline_iterating)]
    fn __iterating(cx: &mut Context, this: Hash, change: i64) {
        let count = &mut this.get_mut(cx).extra[ITERATIONS];
        *count = Value::int(count.as_int().unwrap_or_default() + change);
    }

    /// The position of the first entry after `position`, which starts at -1.
    #[native]
    fn __next(cx: &Context, this: Hash, position: i64) -> Option<usize> {
        this.next_entry(cx, (position + 1) as usize).map(|entry| entry.position)
    }

    #[native]
    fn __key_at(cx: &Context, this: Hash, position: usize) -> Option<Value> {
        this.entry_at(cx, position).map(|entry| entry.key)
    }

    #[native]
    fn __value_at(cx: &Context, this: Hash, position: usize) -> Option<Value> {
        this.entry_at(cx, position).map(|entry| entry.value)
    }

    /// These two do nothing if the entry has been removed.
    #[native]
    fn __set_value_at(cx: &mut Context, this: Hash, position: usize, value: Value) -> Result<()> {
        check_frozen(cx, this.into())?;
        if this.entry_at(cx, position).is_some() {
            this.set_value_at(cx, position, value);
        }
        Ok(())
    }

    #[native]
    fn __delete_at(cx: &mut Context, this: Hash, position: usize) -> Result<()> {
        check_frozen(cx, this.into())?;
        this.remove_at(cx, position);
        Ok(())
    }
}
