//! A call that a language asks for at the first poll after a delay, to let its green threads take turns.

use std::sync::Arc;
use std::time::Duration;

use super::Request;
use crate::{Context, Result, Trace, Tracer};

struct Alarm(fn(&mut Context) -> Result<()>);

impl Trace for Alarm {
    fn trace(&self, _: &mut Tracer) {}
}

impl Context {
    /// Calls `handler` once, at the first poll after `delay`. It may run scripts, as a finaliser may.
    /// A scope has one alarm: this does nothing while one is set.
    pub fn set_alarm(&mut self, delay: Duration, handler: fn(&mut Context) -> Result<()>) -> Result<()> {
        if matches!(self.state::<Option<Alarm>>(), Some(Some(_))) {
            return Ok(());
        }
        let signals = Arc::downgrade(&self.signals);
        std::thread::Builder::new().name("dlr-alarm".into()).spawn(move || {
            std::thread::sleep(delay);
            if let Some(signals) = signals.upgrade() {
                signals.request(Request::Alarm);
            }
        })?;
        self.set_state(Some(Alarm(handler)));
        Ok(())
    }

    pub(super) fn ring_alarm(&mut self) -> Result<()> {
        self.state_mut::<Option<Alarm>>().and_then(Option::take).map_or(Ok(()), |Alarm(handler)| handler(self))
    }
}
