//! Waiting in slices, between which a timeout or an interrupt can end it.

use std::time::Duration;

use crate::{Context, Result};

/// The longest that a waiting script goes without a poll.
const SLICE: Duration = Duration::from_millis(5);

impl Context {
    /// Flushes the output and waits for `duration`, unless the script is stopped first.
    pub fn sleep(&mut self, duration: Duration) -> Result<()> {
        self.flush_output()?;
        self.wait_until(Some(duration), |cx, patience| Ok(cx.platform().sleep(patience).map(|()| None::<()>)?))?;
        Ok(())
    }

    /// Repeats `attempt` until it has an answer or `timeout` has passed. It is told how long it may wait each time.
    pub(super) fn wait_until<T>(
        &mut self,
        timeout: Option<Duration>,
        mut attempt: impl FnMut(&mut Self, Duration) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        self.poll()?;
        if let Some(answer) = attempt(self, Duration::ZERO)? {
            return Ok(Some(answer));
        }
        let now = |cx: &Self| cx.platform().monotonic_time();
        let end = timeout.map(|timeout| now(self).map(|start| start.saturating_add(timeout))).transpose()?;
        loop {
            self.relay_child_output()?;
            self.flush_output()?;
            self.poll()?;
            let remaining = end.map_or(Ok(SLICE), |end| now(self).map(|now| end.saturating_sub(now)))?;
            if remaining.is_zero() {
                return Ok(None);
            }
            if let Some(answer) = attempt(self, remaining.min(SLICE))? {
                return Ok(Some(answer));
            }
        }
    }
}
