//! Canonical sites: one in each scope for all equal binders, holding their L2 cache.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashTable;
use smallvec::SmallVec;

use super::{Rule, Site, Term};
use crate::{Binder, Context, FastMap, Gc, Prim, Result, Shape, Trace, Tracer, Value};

const L2_CAPACITY: usize = 128;
/// Rules that agree on their first argument are tried in turn, so there must not be many.
const BUCKET_CAPACITY: usize = 32;

/// A call site for Rust code, such as a builtin that compares or calls its arguments.
pub struct CallSite {
    pub(crate) binder: Arc<dyn Binder>,
    pub(crate) site: Site,
    shared: Rc<RefCell<SharedRules>>,
}

/// What a rule requires of its first argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Identity(Value),
    Shape(Shape),
    Any,
}

#[derive(Default)]
struct SharedRules {
    buckets: FastMap<Key, SmallVec<[Rc<Rule>; 2]>>,
    count: usize,
    has_identities: bool,
    /// Whether a megamorphic site relies on it, and it may pass its capacity.
    is_growable: bool,
}

impl Key {
    fn of(rule: &Rule) -> Self {
        let identity = rule.conditions.iter().find_map(|condition| match condition {
            Term::Prim(Prim::Same, operands) if let [Term::Argument(0), Term::Constant(value)] = **operands => {
                Some(value)
            }
            _ => None,
        });
        match (identity, rule.guards.first()) {
            (Some(value), _) => Self::Identity(value),
            (None, Some(&(0, shape))) => Self::Shape(shape),
            _ => Self::Any,
        }
    }
}

impl Gc<CallSite> {
    /// Performs the operation on `args`.
    #[inline]
    pub fn invoke(self, cx: &mut Context, args: &[Value]) -> Result<Value> {
        crate::interpreter::invoke_call_site(cx, self, args)
    }

    pub(super) fn find(self, cx: &mut Context, args: &[Value]) -> Option<Rc<Rule>> {
        let shared = self.get(cx).shared.clone();
        let shared = shared.borrow();
        let first = args.first().copied();
        let mut search = |key| shared.buckets.get(&key)?.iter().find(|rule| rule.accepts(cx, args)).cloned();
        let rule = (first.filter(|_| shared.has_identities).and_then(|first| search(Key::Identity(first))))
            .or_else(|| search(Key::Shape(first?.shape())))
            .or_else(|| search(Key::Any))?;
        cx.stats.l2_hits += 1;
        Some(rule)
    }

    #[cfg(feature = "jit")]
    pub(crate) fn rules_for(self, cx: &Context, key: Key) -> Vec<Rc<Rule>> {
        self.get(cx).shared.borrow().buckets.get(&key).map_or_else(Vec::new, |bucket| bucket.to_vec())
    }

    pub(super) fn share(self, cx: &mut Context, rule: &Rc<Rule>, is_megamorphic: bool) {
        let mut shared = self.get_mut(cx).shared.borrow_mut();
        shared.is_growable |= is_megamorphic;
        if shared.count >= L2_CAPACITY && !shared.is_growable {
            *shared = SharedRules::default();
        }
        let key = Key::of(rule);
        shared.has_identities |= matches!(key, Key::Identity(_));
        let bucket = shared.buckets.entry(key).or_default();
        let old_length = bucket.len();
        bucket.retain(|rule| rule.is_valid());
        if bucket.len() == BUCKET_CAPACITY {
            bucket.remove(0);
        }
        bucket.push(rule.clone());
        let new_length = bucket.len();
        shared.count = shared.count + new_length - old_length;
    }
}

impl Trace for CallSite {
    fn trace(&self, tracer: &mut Tracer) {
        self.site.trace(tracer);
        let mut shared = self.shared.borrow_mut();
        // Rules keep classes alive, so a table that has grown is rebuilt from what is still in use.
        if tracer.is_full() && shared.count > L2_CAPACITY {
            *shared = SharedRules::default();
        }
        shared.buckets.values().flatten().for_each(|rule| rule.trace(tracer));
    }
}

/// A scope's canonical sites. A full collection drops those that no code uses, so names made at run time do not pile up.
#[derive(Default)]
pub(crate) struct CanonicalSites {
    table: HashTable<(u64, Gc<CallSite>)>,
    new: Vec<Gc<CallSite>>,
    hasher: foldhash::fast::RandomState,
}

impl CanonicalSites {
    pub fn trace_new(&mut self, tracer: &mut Tracer) {
        self.new.drain(..).for_each(|site| site.trace(tracer));
    }

    pub fn retain(&mut self, mut keep: impl FnMut(Gc<CallSite>) -> bool) {
        self.table.retain(|&mut (_, site)| keep(site));
    }
}

impl Context {
    /// The scope's site for `binder`. A loop gets it once; [`Context::dispatch`] gets it for each operation.
    #[inline]
    pub fn call_site<B: Binder + Clone>(&mut self, binder: &B) -> Gc<CallSite> {
        self.intern_binder(binder, || Arc::new(binder.clone()))
    }

    /// Performs the operation of `binder` on `args`, through a cached rule.
    #[inline]
    pub fn dispatch<B: Binder + Clone>(&mut self, binder: &B, args: &[Value]) -> Result<Value> {
        self.call_site(binder).invoke(self, args)
    }

    pub(super) fn canonical_site(&mut self, binder: &Arc<dyn Binder>) -> Gc<CallSite> {
        self.intern_binder(&**binder, || binder.clone())
    }

    #[inline]
    fn intern_binder<B: Binder + ?Sized>(
        &mut self,
        binder: &B,
        share: impl FnOnce() -> Arc<dyn Binder>,
    ) -> Gc<CallSite> {
        let mut hasher = self.sites.hasher.build_hasher();
        binder.hash_into(&mut hasher);
        let hash = hasher.finish();
        let known = self.sites.table.find(hash, |(_, site)| binder.is_equal(&*site.get(self).binder));
        known.map(|&(_, site)| site).unwrap_or_else(|| {
            let site = self.alloc_internal(CallSite { binder: share(), site: Site::default(), shared: Rc::default() });
            self.sites.table.insert_unique(hash, (hash, site), |&(hash, _)| hash);
            *self.sites.new.push_mut(site)
        })
    }
}
