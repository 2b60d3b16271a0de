//! One call site, with its L0 and L1 caches.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::{CallSite, Rule};
use crate::{Binder, Context, Gc, Result, RuleBuilder, Trace, Tracer, Value};

const L1_CAPACITY: usize = 10;
const SHAPE_SLOTS: usize = 256;

type RulesByShape = [Option<Rc<Rule>>; SHAPE_SLOTS];

#[derive(Default)]
pub(crate) struct Site {
    /// L0, as an index into `rules`. The interpreter keeps its own in the site's step.
    current: Cell<usize>,
    /// L1, oldest first.
    pub rules: RefCell<Vec<Rc<Rule>>>,
    pub canonical: Cell<Option<Gc<CallSite>>>,
    /// Once L1 has overflowed, this takes the place of L0: the last rule used, by the first two arguments' shapes.
    by_shape: RefCell<Option<Box<RulesByShape>>>,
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
    /// The rule that is most likely to accept `args`.
    #[inline(always)]
    pub fn likely_rule(&self, args: &[Value]) -> Option<Rc<Rule>> {
        match self.by_shape.borrow().as_deref() {
            Some(by_shape) => by_shape[Self::slot(args)].clone(),
            None => self.rules.borrow().get(self.current.get()).cloned(),
        }
    }

    #[inline(always)]
    fn slot(args: &[Value]) -> usize {
        let shape = |index: usize| args.get(index).map_or(0, |arg| arg.shape().index());
        (shape(0) + shape(1) * 37) % SHAPE_SLOTS
    }

    pub fn is_megamorphic(&self) -> bool {
        self.by_shape.borrow().is_some()
    }

    pub fn is_free_of_environment(&self) -> bool {
        !self.is_megamorphic() && self.rules.borrow().iter().all(|rule| !rule.is_private && rule.environment.is_none())
    }

    /// Finds a rule for `args` in L1 or L2, or has one made.
    #[inline(never)]
    pub fn select(&self, cx: &mut Context, owner: SiteOwner, args: &[Value]) -> Result<Rc<Rule>> {
        if self.is_megamorphic() {
            if let Some(rule) = self.likely_rule(args).filter(|rule| rule.accepts(cx, args)) {
                return Ok(rule);
            }
            if let Some(rule) = self.canonical.get().and_then(|canonical| canonical.find(cx, owner.environment, args)) {
                return Ok(self.install(cx, owner.object, rule, args));
            }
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
        let rule = match canonical.find(cx, owner.environment, args) {
            Some(rule) => rule,
            None => {
                let builder = RuleBuilder::new(owner.environment, self.is_megamorphic());
                let rule = Rule::bind(cx, &**owner.binder, builder, args).inspect_err(|_| self.has_failed.set(true))?;
                if !rule.is_private {
                    canonical.share(cx, &rule, args, self.is_megamorphic());
                }
                rule
            }
        };
        Ok(self.install(cx, owner.object, rule, args))
    }

    fn install(&self, cx: &mut Context, owner: Value, rule: Rc<Rule>, args: &[Value]) -> Rc<Rule> {
        cx.heap.write_barrier(owner);
        let mut rules = self.rules.borrow_mut();
        rules.retain(|rule| rule.is_valid());
        if rules.len() >= L1_CAPACITY || self.is_megamorphic() {
            let mut by_shape = self.by_shape.borrow_mut();
            by_shape.get_or_insert_with(|| Box::new([const { None }; SHAPE_SLOTS]))[Self::slot(args)] =
                Some(rule.clone());
            // L2 has the others.
            if !rule.is_private {
                return rule;
            }
            rules.truncate(L1_CAPACITY - 1);
        }
        self.current.set(rules.len());
        // Most sites never have another.
        let room = usize::from(rules.is_empty());
        rules.reserve_exact(room);
        rules.push_mut(rule).clone()
    }
}

impl Trace for Site {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.count_bytes(size_of::<Self>());
        self.rules.borrow().trace(tracer);
        self.by_shape.borrow().trace(tracer);
        self.canonical.get().trace(tracer);
    }
}
