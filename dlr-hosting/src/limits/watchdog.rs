//! The thread that enforces timeouts, so that an entry never reads the clock.
//!
//! An entry only counts its start and its end. The thread looks at the counts of recently used scopes on each tick, and
//! times out one that it has seen in the same entry for long enough. With no such scopes it sleeps.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use dlr_core::Interrupter;
use parking_lot::{Condvar, Mutex};

/// A timeout is late by at most two of these.
const TICK: Duration = Duration::from_millis(4);
const NO_TIMEOUT: u64 = u64::MAX;
/// Set in the count of an entry that has been timed out.
const FIRED: u64 = 1 << 63;

/// What the watchdog sees of one scope.
pub(crate) struct Watch {
    timeout_nanos: AtomicU64,
    /// Odd during an entry that has a timeout.
    count: AtomicU64,
    is_listed: AtomicBool,
    interrupter: Interrupter,
}

/// Ends the watch on an entry when it is dropped.
pub(crate) struct Watched<'a> {
    watch: &'a Watch,
    watchdog: &'a Watchdog,
    count: u64,
}

/// Its thread starts with the first entry that has a timeout, and ends when this is dropped.
#[derive(Default)]
pub(crate) struct Watchdog(Arc<(Mutex<Roster>, Condvar)>);

#[derive(Default)]
struct Roster {
    sightings: Vec<Sighting>,
    has_thread: bool,
    is_dismissed: bool,
}

/// A scope, with when its count was first seen to be what it is.
struct Sighting {
    watch: Arc<Watch>,
    count: u64,
    since: Instant,
}

impl Watch {
    pub fn new(interrupter: Interrupter, timeout: Option<Duration>) -> Arc<Self> {
        let watch = Self { timeout_nanos: NO_TIMEOUT.into(), count: 0.into(), is_listed: false.into(), interrupter };
        watch.set_timeout(timeout);
        Arc::new(watch)
    }

    pub fn set_timeout(&self, timeout: Option<Duration>) {
        self.timeout_nanos
            .store(timeout.and_then(|time| time.as_nanos().try_into().ok()).unwrap_or(NO_TIMEOUT), Relaxed);
    }

    /// Starts to watch an entry, unless it has no timeout or is inside another. The caller holds the scope's lock.
    #[inline]
    pub fn begin<'a>(self: &'a Arc<Self>, watchdog: &'a Watchdog) -> io::Result<Option<Watched<'a>>> {
        let count = self.count.load(Relaxed) + 1;
        if self.timeout_nanos.load(Relaxed) == NO_TIMEOUT || count.is_multiple_of(2) {
            return Ok(None);
        }
        self.count.store(count, SeqCst);
        let watched = Watched { watch: self, watchdog, count };
        if !self.is_listed.load(SeqCst) {
            watchdog.list(self, count)?;
        }
        Ok(Some(watched))
    }
}

impl Drop for Watched<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.watch.count.swap(self.count + 1, SeqCst) & FIRED != 0 {
            // The thread signals under this lock. Waiting for it keeps the signal from reaching the next entry.
            drop(self.watchdog.0.0.lock());
        }
    }
}

impl Watchdog {
    #[cold]
    fn list(&self, watch: &Arc<Watch>, count: u64) -> io::Result<()> {
        let mut roster = self.0.0.lock();
        if !roster.has_thread {
            let shared = self.0.clone();
            std::thread::Builder::new().name("dlr-watchdog".into()).spawn(move || patrol(&shared.0, &shared.1))?;
            roster.has_thread = true;
        }
        if !watch.is_listed.swap(true, SeqCst) {
            roster.sightings.push(Sighting { watch: watch.clone(), count, since: Instant::now() });
            if roster.sightings.len() == 1 {
                self.0.1.notify_one();
            }
        }
        Ok(())
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.0.0.lock().is_dismissed = true;
        self.0.1.notify_one();
    }
}

fn patrol(roster: &Mutex<Roster>, wakeup: &Condvar) {
    let mut roster = roster.lock();
    while !roster.is_dismissed {
        if roster.sightings.is_empty() {
            wakeup.wait(&mut roster);
        } else {
            wakeup.wait_for(&mut roster, TICK);
            roster.sightings.retain_mut(Sighting::check);
        }
    }
}

impl Sighting {
    /// Times the scope out if that is due. Returns whether it still needs watching.
    fn check(&mut self) -> bool {
        let watch = &self.watch;
        let count = watch.count.load(SeqCst);
        if count != self.count {
            (self.count, self.since) = (count, Instant::now());
        } else if count.is_multiple_of(2) {
            // An entry that starts now either sees that it is not listed, or is seen here.
            watch.is_listed.store(false, SeqCst);
            let is_idle = watch.count.load(SeqCst) == count;
            watch.is_listed.store(!is_idle, SeqCst);
            return !is_idle;
        } else if count & FIRED == 0
            && self.since.elapsed() >= Duration::from_nanos(watch.timeout_nanos.load(Relaxed))
            && watch.count.compare_exchange(count, count | FIRED, SeqCst, SeqCst).is_ok()
        {
            watch.interrupter.time_out();
        }
        true
    }
}
