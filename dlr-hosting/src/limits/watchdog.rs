//! The thread that enforces timeouts, so that an entry never reads the clock.
//!
//! An entry only counts its start and its end. The thread looks at the counts of recently used scopes on each tick, and
//! times out one that it has seen in the same entry for long enough. It also rings the alarms of async entries
//! that are past their deadlines. With neither to do, it sleeps.

use std::io;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use dlr_core::library::prune_list;
use dlr_core::{Interrupter, Stop};
use parking_lot::{Condvar, Mutex, MutexGuard};

use super::Alarm;

/// A timeout is late by at most two of these.
const TICK: Duration = Duration::from_millis(4);
const NO_TIMEOUT: u64 = u64::MAX;
/// Set in the count of an entry that has been timed out.
const FIRED: u64 = 1 << 63;

/// What the watchdog sees of one scope.
pub(crate) struct Watch {
    timeout_nanos: AtomicU64,
    /// How much of that an async entry had used before the step that is running.
    spent_nanos: AtomicU64,
    /// Odd during an entry that has a timeout.
    count: AtomicU64,
    is_listed: AtomicBool,
    interrupter: Interrupter,
    /// Of the async entries in progress.
    alarms: Mutex<Vec<Weak<Alarm>>>,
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
    deadlines: Vec<(Instant, Weak<Alarm>)>,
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
        let watch = Self {
            timeout_nanos: NO_TIMEOUT.into(),
            spent_nanos: 0.into(),
            count: 0.into(),
            is_listed: false.into(),
            interrupter,
            alarms: Mutex::default(),
        };
        watch.set_timeout(timeout);
        Arc::new(watch)
    }

    pub fn set_timeout(&self, timeout: Option<Duration>) {
        self.timeout_nanos
            .store(timeout.and_then(|time| time.as_nanos().try_into().ok()).unwrap_or(NO_TIMEOUT), Relaxed);
    }

    pub fn timeout(&self) -> Option<Duration> {
        Some(self.timeout_nanos.load(Relaxed)).filter(|&nanos| nanos != NO_TIMEOUT).map(Duration::from_nanos)
    }

    pub fn set_time_spent(&self, time: Duration) {
        self.spent_nanos.store(time.as_nanos().try_into().unwrap_or(u64::MAX), Relaxed);
    }

    /// An alarm that [`Watch::interrupt`] rings.
    pub fn new_alarm(&self) -> Arc<Alarm> {
        let (alarm, mut alarms) = (Arc::<Alarm>::default(), self.alarms.lock());
        prune_list(&mut alarms, |alarm| alarm.strong_count() > 0);
        alarms.push(Arc::downgrade(&alarm));
        alarm
    }

    pub fn interrupt(&self) {
        let alarms = std::mem::take(&mut *self.alarms.lock());
        alarms.iter().filter_map(Weak::upgrade).for_each(|alarm| alarm.ring(Stop::Interrupted));
        self.interrupter.interrupt();
    }

    /// Starts to watch an entry, unless it has no timeout or is inside another. The caller holds the scope's lock.
    #[inline(always)]
    pub fn begin<'a>(self: &'a Arc<Self>, watchdog: impl FnOnce() -> &'a Watchdog) -> io::Result<Option<Watched<'a>>> {
        let count = self.count.load(Relaxed) + 1;
        if self.timeout_nanos.load(Relaxed) == NO_TIMEOUT || count.is_multiple_of(2) {
            return Ok(None);
        }
        let watchdog = watchdog();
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
        self.add(|roster| {
            if !watch.is_listed.swap(true, SeqCst) {
                roster.sightings.push(Sighting { watch: watch.clone(), count, since: Instant::now() });
            }
        })
    }

    pub fn ring_at(&self, deadline: Instant, alarm: &Arc<Alarm>) -> io::Result<()> {
        self.add(|roster| roster.deadlines.push((deadline, Arc::downgrade(alarm))))
    }

    fn add(&self, duty: impl FnOnce(&mut Roster)) -> io::Result<()> {
        let mut roster = self.0.0.lock();
        if !roster.has_thread {
            let shared = self.0.clone();
            std::thread::Builder::new().name("dlr-watchdog".into()).spawn(move || patrol(&shared.0, &shared.1))?;
            roster.has_thread = true;
        }
        if roster.is_idle() {
            self.0.1.notify_one();
        }
        duty(&mut roster);
        Ok(())
    }
}

impl Roster {
    fn is_idle(&self) -> bool {
        self.sightings.is_empty() && self.deadlines.is_empty()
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
        if roster.is_idle() {
            wakeup.wait(&mut roster);
        } else {
            wakeup.wait_for(&mut roster, TICK);
            roster.sightings.retain_mut(Sighting::check);
            let now = Instant::now();
            let is_over =
                |(deadline, alarm): &mut (Instant, Weak<Alarm>)| *deadline <= now || alarm.strong_count() == 0;
            let due: Vec<_> =
                roster.deadlines.extract_if(.., is_over).filter_map(|(_, alarm)| alarm.upgrade()).collect();
            // Waking runs the executor's code, which may start another entry.
            MutexGuard::unlocked(&mut roster, || due.into_iter().for_each(|alarm| alarm.ring(Stop::Timeout)));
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
            && self.since.elapsed() + Duration::from_nanos(watch.spent_nanos.load(Relaxed))
                >= Duration::from_nanos(watch.timeout_nanos.load(Relaxed))
            && watch.count.compare_exchange(count, count | FIRED, SeqCst, SeqCst).is_ok()
        {
            watch.interrupter.time_out();
        }
        true
    }
}
