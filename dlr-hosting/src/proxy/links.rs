//! Which scopes hold proxies for which, so that scopes that only hold each other are freed.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Weak};

use dlr_core::{FastMap, FastSet};
use parking_lot::Mutex;

use crate::scope::Shared;

/// For each scope's address, the scopes that hold proxies for its objects, by theirs.
#[derive(Default)]
pub(crate) struct Links(Mutex<FastMap<usize, FastMap<usize, Holder>>>);

struct Holder {
    scope: Weak<Shared>,
    proxies: usize,
}

/// One proxy's hold on the scope that owns its object.
pub(super) struct Link {
    holder: usize,
    pub owner: Arc<Shared>,
}

pub(super) fn address(scope: &Arc<Shared>) -> usize {
    Arc::as_ptr(scope).addr()
}

impl Link {
    pub fn new(holder: &Arc<Shared>, owner: Arc<Shared>) -> Self {
        owner.is_linked.store(true, SeqCst);
        let mut links = holder.runtime.0.links.0.lock();
        let entry = links.entry(address(&owner)).or_default().entry(address(holder));
        entry.or_insert_with(|| Holder { scope: Arc::downgrade(holder), proxies: 0 }).proxies += 1;
        Self { holder: address(holder), owner }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let links = &self.owner.runtime.0.links;
        if links.release(self.holder, address(&self.owner)) {
            links.free_if_unreachable(&self.owner);
        }
    }
}

impl Links {
    /// Returns whether that was the holder's last proxy there.
    fn release(&self, holder: usize, owner: usize) -> bool {
        let mut links = self.0.lock();
        let holders = links.get_mut(&owner).expect("the link is recorded");
        let proxies = &mut holders.get_mut(&holder).expect("the link is recorded").proxies;
        *proxies -= 1;
        let is_last = *proxies == 0;
        if is_last {
            holders.remove(&holder);
        }
        if holders.is_empty() {
            links.remove(&owner);
        }
        is_last
    }

    /// Closes `scope` and all that lead to it, unless the host has a handle to one of them.
    #[cold]
    pub fn free_if_unreachable(&self, scope: &Arc<Shared>) {
        // Dropping a scope takes the lock, so these must outlive the guard.
        let mut found = vec![scope.clone()];
        let links = self.0.lock();
        let (mut seen, mut next) = (FastSet::from_iter([address(scope)]), 0);
        while let Some(current) = found.get(next) {
            if current.handles.load(SeqCst) > 0 {
                return;
            }
            let holders = links.get(&address(current)).into_iter().flatten();
            found.extend(holders.filter(|&(&at, _)| seen.insert(at)).filter_map(|(_, holder)| holder.scope.upgrade()));
            next += 1;
        }
        drop(links);
        close_in_turn(found);
    }
}

thread_local! {
    /// While this thread is closing scopes, those that it has yet to. It has no destructor, so it outlasts any that do.
    static DOOMED: Cell<Option<ManuallyDrop<Vec<Arc<Shared>>>>> = const { Cell::new(None) };
}

/// Closing a scope drops its proxies, which may doom more. A chain of them can be any length, so that must not recurse.
fn close_in_turn(scopes: Vec<Arc<Shared>>) {
    struct Closing;
    impl Drop for Closing {
        fn drop(&mut self) {
            drop(DOOMED.take().map(ManuallyDrop::into_inner));
        }
    }
    fn with_doomed<R>(work: impl FnOnce(&mut Vec<Arc<Shared>>) -> R) -> (R, bool) {
        let known = DOOMED.take();
        let (is_first, mut doomed) = (known.is_none(), known.unwrap_or_default());
        let result = work(&mut doomed);
        DOOMED.set(Some(doomed));
        (result, is_first)
    }
    if with_doomed(|doomed| doomed.extend(scopes)).1 {
        let _closing = Closing;
        while let Some(scope) = with_doomed(Vec::pop).0 {
            // No thread can be inside a scope that nothing leads to, so this does not wait.
            _ = scope.core.close();
        }
    }
}
