//! Which scopes hold proxies for which, so that scopes that only hold each other are freed.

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
        // No thread can be inside a scope that nothing leads to, so this does not wait.
        found.iter().for_each(|scope| _ = scope.core.close());
    }
}
