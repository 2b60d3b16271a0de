//! A call that a language asks for at the first poll after a delay, to let its green threads take turns.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::{Request, Signals};
use crate::{Context, Result, Trace, Tracer};

struct Alarm(fn(&mut Context) -> Result<()>);

impl Trace for Alarm {
    fn trace(&self, _: &mut Tracer) {}
}

type Appointment = (Instant, Weak<Signals>);

/// Rings the alarms of all a runtime's scopes. Its thread starts with the first, and ends when this is dropped.
#[derive(Default)]
pub(crate) struct Timer(Mutex<Option<Sender<Appointment>>>);

impl Timer {
    fn add(&self, appointment: Appointment) -> io::Result<()> {
        let mut known = self.0.lock();
        let sender = match &mut *known {
            Some(sender) => sender,
            empty => {
                let (sender, receiver) = channel();
                std::thread::Builder::new().name("dlr-timer".into()).spawn(move || keep_time(&receiver))?;
                empty.insert(sender)
            }
        };
        sender.send(appointment).map_err(io::Error::other)
    }
}

fn keep_time(requests: &Receiver<Appointment>) {
    let mut waiting = Vec::<Appointment>::new();
    loop {
        let now = Instant::now();
        let due = waiting.extract_if(.., |(time, _)| *time <= now);
        due.filter_map(|(_, scope)| scope.upgrade()).for_each(|scope| scope.request(Request::Alarm));
        match requests.recv_timeout(waiting.iter().map(|(time, _)| *time - now).min().unwrap_or(Duration::MAX)) {
            Ok(appointment) => waiting.push(appointment),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

impl Context {
    /// Calls `handler` once, at the first poll of script code after `delay`. It may run scripts, as a finaliser may.
    /// A scope has one alarm: this does nothing while one is set.
    pub fn set_alarm(&mut self, delay: Duration, handler: fn(&mut Context) -> Result<()>) -> Result<()> {
        if !matches!(self.state::<Option<Alarm>>(), Some(Some(_))) {
            self.runtime.timer.add((Instant::now() + delay, Arc::downgrade(&self.signals)))?;
            self.set_state(Some(Alarm(handler)));
        }
        Ok(())
    }

    pub(super) fn ring_alarm(&mut self) -> Result<()> {
        self.state_mut::<Option<Alarm>>().and_then(Option::take).map_or(Ok(()), |Alarm(handler)| handler(self))
    }
}
