//! Async entries.
//!
//! The script runs on a task, a fiber of its scope. An async host function suspends that, and hands its future to the
//! entry's own, which awaits it outside the scope. So a waiting entry holds no lock and nothing of any thread.

use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::{Duration, Instant};

use dlr_core::{CallSite, Closure, Context, Error, FaultKind, Fiber, FiberState, Gc, List, Root, Shape, Stop, Value};

use crate::host::panic_fault;
use crate::limits::Alarm;
use crate::messages::{Callee, HostBinder};
use crate::scope::HostState;
use crate::{Arguments, FromScript, IntoScript, Result, ScriptError, ScriptScope, ScriptValue};

/// Yields what the suspended call returns.
type Reply = Box<dyn FnOnce(&mut Context) -> dlr_core::Result<Value> + Send>;
pub(crate) type Awaited = Pin<Box<dyn Future<Output = Reply> + Send>>;

impl ScriptValue {
    /// As [`ScriptValue::invoke`], for a function that may call async host functions. It works on any executor.
    ///
    /// The script runs while the future is polled, and calls async functions as it does any other. While it waits for
    /// one, other entries can use the scope. The timeout covers the whole call, waits included, and dropping the future
    /// stops the script.
    pub async fn invoke_async<T: FromScript>(&self, arguments: impl Arguments) -> Result<T> {
        run(&self.scope, |cx| of_call(cx, self, Callee::Receiver, arguments)).await
    }

    /// As [`ScriptValue::invoke_async`], for a member.
    pub async fn invoke_member_async<T: FromScript>(&self, name: &str, arguments: impl Arguments) -> Result<T> {
        run(&self.scope, |cx| of_call(cx, self, Callee::Member(name.into()), arguments)).await
    }
}

fn of_call(
    cx: &mut Context,
    to: &ScriptValue,
    callee: Callee,
    arguments: impl Arguments,
) -> dlr_core::Result<Gc<Fiber>> {
    let call = arguments.apply(cx, to.root.value(), |cx: &mut Context, values: &[Value], shape| {
        let site = cx.call_site(&HostBinder::new(callee.request(values.len() - 1, shape)));
        Ok(List::new(cx, Shape::LIST, &[&[site.into()], values].concat()).into())
    })?;
    let body = |cx: &mut Context, call: Value, _| {
        let call = call.downcast::<List>(cx).expect("it is the list above").items(cx).to_vec();
        call[0].downcast::<CallSite>(cx).expect("it starts with the site").invoke(cx, &call[1..])
    };
    Ok(Fiber::task(cx, body, call))
}

pub(crate) fn of_closure(cx: &Context, closure: Gc<Closure>) -> Gc<Fiber> {
    Fiber::task(cx, |cx, closure, _| cx.call(closure.downcast(cx).expect("it is a closure"), &[]), closure.into())
}

/// Suspends the script until `future`, which the host function `name` returned, is done.
pub(crate) fn wait_for<F>(cx: &mut Context, name: &str, future: F) -> dlr_core::Result<Value>
where
    F: Future<Output: IntoScript + Send> + Send + 'static,
{
    if !cx.is_in_task() {
        let advice = "run the script with execute_async or invoke_async, with no other call from the host in between";
        return Err(FaultKind::Runtime.error(format!("{name}() is async: {advice}")));
    }
    let (name, mut future) = (name.to_owned(), Box::pin(future));
    HostState::of_mut(cx).awaited =
        Some(Box::pin(poll_fn(move |task| match catch_unwind(AssertUnwindSafe(|| future.as_mut().poll(task))) {
            Ok(poll) => poll.map(|output| Box::new(|cx: &mut Context| output.into_script(cx)) as Reply),
            Err(panic) => {
                let fault = panic_fault(&name, panic);
                Poll::Ready(Box::new(|_| Err(fault.into())))
            }
        })));
    match cx.suspend_task() {
        // Stopping here records where the script was waiting.
        Err(Error::Stop(reason @ (Stop::Timeout | Stop::Interrupted))) => Err(cx.stop(reason)),
        reply => reply,
    }
}

/// Runs the task that `start` makes to its end.
pub(crate) async fn run<T: FromScript>(
    scope: &ScriptScope,
    start: impl FnOnce(&mut Context) -> dlr_core::Result<Gc<Fiber>>,
) -> Result<T> {
    let mut task = Task::new(scope)?;
    task.fiber = Some(scope.enter(|cx| start(cx).map(|fiber| cx.root(fiber.into())))?);
    let mut reply: Reply = Box::new(|_| Ok(Value::NIL));
    loop {
        let mut awaited = match task.step(reply)? {
            Step::Finished(result) => return Ok(result),
            Step::Waiting(awaited) => awaited,
        };
        reply = poll_fn(|context| match task.alarm.check(context.waker()) {
            Some(reason) => Poll::Ready(Box::new(move |_: &mut Context| Err(Error::Stop(reason))) as Reply),
            None => awaited.as_mut().poll(context),
        })
        .await;
    }
}

struct Task<'a> {
    scope: &'a ScriptScope,
    /// `None` before it starts and once it has finished.
    fiber: Option<Root>,
    alarm: Arc<Alarm>,
    start: Instant,
}

enum Step<T> {
    Finished(T),
    Waiting(Awaited),
}

impl<'a> Task<'a> {
    fn new(scope: &'a ScriptScope) -> Result<Self> {
        let (alarm, start) = (scope.0.watch.new_alarm(), Instant::now());
        if let Some(deadline) = scope.0.watch.timeout().and_then(|timeout| start.checked_add(timeout)) {
            let is_set = scope.runtime().0.watchdog.ring_at(deadline, &alarm);
            is_set.map_err(|error| ScriptError::of_failed_entry(error.into()))?;
        }
        Ok(Self { scope, fiber: None, alarm, start })
    }

    fn step<T: FromScript>(&mut self, reply: Reply) -> Result<Step<T>> {
        let (watch, root) = (&self.scope.0.watch, self.fiber.take().expect("the task is in progress"));
        self.scope.enter(|cx| {
            let (fiber, input) = (as_fiber(cx, &root), reply(cx));
            watch.set_time_spent(self.start.elapsed());
            let output = fiber.resume(cx, input);
            watch.set_time_spent(Duration::ZERO);
            if fiber.state(cx) != FiberState::Suspended {
                return T::from_script(cx, output?).map(Step::Finished);
            }
            self.fiber = Some(root);
            Ok(Step::Waiting(HostState::of_mut(cx).awaited.take().expect("only `wait_for` suspends a task")))
        })
    }
}

fn as_fiber(cx: &Context, root: &Root) -> Gc<Fiber> {
    root.value().downcast(cx).expect("the root is of a fiber")
}

/// Dropping never waits. If the scope is in use, the collector stops the fiber instead.
impl Drop for Task<'_> {
    fn drop(&mut self) {
        if let Some(root) = &self.fiber {
            self.scope.0.core.enter_if_idle(|cx| {
                as_fiber(cx, root).stop(cx);
                Ok(())
            });
        }
    }
}
