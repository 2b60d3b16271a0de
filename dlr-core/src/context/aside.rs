//! Work that cannot poll, such as another crate's parser, done on a thread that a stopped script can walk away from.

use std::cell::RefCell;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use crate::{Context, Result};

/// As much as a script's own stack keeps free for code that does not poll.
const STACK_BYTES: usize = 16 << 20;
/// How long the script waits between checks for a stop.
const PATIENCE: Duration = Duration::from_millis(2);

/// Hangs up when the scope's latest such thread ends.
#[derive(Default)]
pub(super) struct Aside(RefCell<Option<Receiver<()>>>);

impl Context {
    /// The result of `work`, unless the script is stopped first. The work then runs on to its end, so the caller must
    /// bound it; the scope's next call of this waits for that, so a scope never has more than one such thread.
    pub fn run_aside<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let mut latest = self.aside.0.borrow_mut();
        latest.iter().try_for_each(|earlier| self.wait_for_end(earlier))?;
        let (running, ended) = channel();
        let thread = std::thread::Builder::new().name("dlr-aside".into()).stack_size(STACK_BYTES).spawn(move || {
            let _running = running;
            work()
        })?;
        self.wait_for_end(latest.insert(ended))?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }

    fn wait_for_end(&self, ended: &Receiver<()>) -> Result<()> {
        loop {
            self.check_stop()?;
            if ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Disconnected) {
                return Ok(());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use crate::{Error, Options, Runtime, Scope, Stop};

    #[test]
    fn a_stop_does_not_wait_for_the_work() {
        let scope = Scope::new(&Runtime::new(Vec::new(), Options::default()));
        let ((release, released), interrupter) = (channel::<()>(), scope.interrupter());
        let blocked = move || {
            interrupter.interrupt();
            released.recv()
        };
        assert!(matches!(scope.enter(|cx| cx.run_aside(blocked)), Err(Error::Stop(Stop::Interrupted))));
        drop(release);
        assert_eq!(scope.enter(|cx| cx.run_aside(|| 42)).unwrap(), 42);
    }

    #[test]
    fn a_panic_in_the_work_closes_the_scope() {
        let scope = Scope::new(&Runtime::new(Vec::new(), Options::default()));
        let outcome = scope.enter(|cx| cx.run_aside::<()>(|| panic!("expected by the test")));
        assert!(matches!(outcome, Err(Error::Stop(Stop::Internal))));
    }
}
