//! Canonical sites: one in each scope for all equal binders, holding their L2 cache.

use std::any::Any;
use std::cell::RefCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashTable;

use super::binder::hash_parts;
use super::shared::SharedRules;
use super::{Rule, Site};
use crate::{Binder, Context, Expr, Gc, Result, Trace, Tracer, Value};

/// A call site for Rust code, such as a builtin that compares or calls its arguments.
pub struct CallSite {
    pub(crate) binder: Arc<dyn Binder>,
    pub(crate) site: Site,
    shared: Rc<RefCell<SharedRules>>,
}

impl Gc<CallSite> {
    /// Performs the operation on `args`.
    #[inline]
    pub fn invoke(self, cx: &mut Context, args: &[Value]) -> Result<Value> {
        crate::interpreter::invoke_call_site(cx, self, args)
    }

    pub(super) fn find(self, cx: &mut Context, environment: Value, args: &[Value]) -> Option<Rc<Rule>> {
        let rule = self.get(cx).shared.clone().borrow().find(cx, environment, args)?.clone();
        cx.stats.l2_hits += 1;
        Some(rule)
    }

    #[cfg(feature = "jit")]
    pub(crate) fn rules_for(self, cx: &Context, key: super::Key) -> Vec<Rc<Rule>> {
        self.get(cx).shared.borrow().rules_for(key)
    }

    pub(super) fn share(self, cx: &mut Context, rule: &Rc<Rule>, args: &[Value], is_megamorphic: bool) {
        self.get_mut(cx).shared.borrow_mut().add(rule, args, is_megamorphic);
    }
}

impl Trace for CallSite {
    fn trace(&self, tracer: &mut Tracer) {
        self.site.trace(tracer);
        let mut shared = self.shared.borrow_mut();
        if tracer.is_full() {
            shared.forget_if_costly();
        }
        shared.trace(tracer);
    }
}

/// A scope's canonical sites. A full collection drops those that no code uses, so names made at run time do not pile up.
#[derive(Default)]
pub(crate) struct CanonicalSites {
    table: HashTable<(u64, Gc<CallSite>)>,
    new: Vec<Gc<CallSite>>,
    hasher: foldhash::fast::RandomState,
    /// The trees that stand for arguments, which every rule can share.
    pub(super) parameters: Vec<Expr>,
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

    /// As [`Context::call_site`], for a binder that costs more to make than to find, as one with a name does. `parts`
    /// are its fields, borrowed: they hash as it does.
    #[inline]
    pub fn call_site_by<B: Binder>(
        &mut self,
        parts: impl Hash,
        is_wanted: impl Fn(&B) -> bool,
        make: impl FnOnce() -> B,
    ) -> Gc<CallSite> {
        let mut hasher = self.sites.hasher.build_hasher();
        hash_parts::<B>(parts, &mut hasher);
        let is_wanted = |binder: &dyn Binder| (binder as &dyn Any).downcast_ref().is_some_and(&is_wanted);
        self.find_or_add_site(hasher.finish(), is_wanted, || Arc::new(make()))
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
        self.find_or_add_site(hasher.finish(), |other| binder.is_equal(other), share)
    }

    #[inline]
    fn find_or_add_site(
        &mut self,
        hash: u64,
        is_wanted: impl Fn(&dyn Binder) -> bool,
        share: impl FnOnce() -> Arc<dyn Binder>,
    ) -> Gc<CallSite> {
        let known = self.sites.table.find(hash, |&(other, site)| other == hash && is_wanted(&*site.get(self).binder));
        known.map(|&(_, site)| site).unwrap_or_else(|| {
            let site = self.alloc_internal(CallSite { binder: share(), site: Site::default(), shared: Rc::default() });
            self.sites.table.insert_unique(hash, (hash, site), |&(hash, _)| hash);
            *self.sites.new.push_mut(site)
        })
    }
}
