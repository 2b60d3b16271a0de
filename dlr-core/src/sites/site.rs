//! One call site, with its L0 and L1 caches.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::{CallSite, Rule};
use crate::{Binder, Context, Gc, Result, RuleBuilder, Trace, Tracer, Value};

const L1_CAPACITY: usize = 10;

#[derive(Default)]
pub(crate) struct Site {
    /// L0, as an index into `rules`. The interpreter keeps its own in the site's step.
    current: Cell<usize>,
    /// L1, oldest first. The last entry of a megamorphic site is whichever rule it took from L2 most recently.
    pub rules: RefCell<Vec<Rc<Rule>>>,
    pub canonical: Cell<Option<Gc<CallSite>>>,
    pub is_megamorphic: Cell<bool>,
    /// Whether the binder has ever raised, so that the rules do not cover all that the site has seen.
    pub has_failed: Cell<bool>,
}

/// Where a site is.
#[derive(Clone, Copy)]
pub(crate) struct SiteOwner<'a> {
    /// The heap object that holds the site.
    pub object: Value,
    pub environment: Value,
    pub binder: &'a Arc<dyn Binder>,
}

impl Site {
    /// The rule that was selected last.
    #[inline(always)]
    pub fn current(&self) -> Option<Rc<Rule>> {
        self.rules.borrow().get(self.current.get()).cloned()
    }

    /// Finds a rule for `args` in L1 or L2, or has one made.
    #[inline(never)]
    pub fn select(&self, cx: &mut Context, owner: SiteOwner, args: &[Value]) -> Result<Rc<Rule>> {
        if self.is_megamorphic.get()
            && let Some(rule) = self.canonical.get().and_then(|canonical| canonical.find(cx, args))
        {
            return Ok(self.install(cx, owner.object, rule));
        }
        if let Some((index, rule)) = self.rules.borrow().iter().enumerate().find(|(_, rule)| rule.accepts(cx, args)) {
            cx.stats.l1_hits += 1;
            self.current.set(index);
            return Ok(rule.clone());
        }
        self.learn(cx, owner, args)
    }

    #[cold]
    fn learn(&self, cx: &mut Context, owner: SiteOwner, args: &[Value]) -> Result<Rc<Rule>> {
        let canonical = self.canonical.get().unwrap_or_else(|| cx.canonical_site(owner.binder));
        self.canonical.set(Some(canonical));
        cx.heap.write_barrier(owner.object);
        let rule = match canonical.find(cx, args) {
            Some(rule) => rule,
            None => {
                let builder = RuleBuilder::new(owner.environment, self.is_megamorphic.get());
                let rule = Rule::bind(cx, &**owner.binder, builder, args).inspect_err(|_| self.has_failed.set(true))?;
                if !rule.is_private {
                    canonical.share(cx, &rule, self.is_megamorphic.get());
                }
                rule
            }
        };
        Ok(self.install(cx, owner.object, rule))
    }

    fn install(&self, cx: &mut Context, owner: Value, rule: Rc<Rule>) -> Rc<Rule> {
        cx.heap.write_barrier(owner);
        let mut rules = self.rules.borrow_mut();
        if !self.is_megamorphic.get() || rule.is_private {
            rules.retain(|rule| rule.is_valid());
        }
        if rules.len() >= L1_CAPACITY {
            self.is_megamorphic.set(true);
            rules.pop();
        }
        self.current.set(rules.len());
        rules.push_mut(rule).clone()
    }
}

impl Trace for Site {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.count_bytes(size_of::<Self>());
        self.rules.borrow().trace(tracer);
        self.canonical.get().trace(tracer);
    }
}
