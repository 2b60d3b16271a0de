//! Fibers: lines of execution within one scope, each with stacks of its own.
//!
//! A suspended fiber's stacks cannot change, so the first collection after it suspends turns them into a list of the
//! objects that they point to, and from then on it is traced like any object. A fiber never unwinds: one that is no
//! longer wanted is resumed with a stop, which each of its frames returns.
//!
//! A *task* is a fiber that the host runs an entry on, so that it can wait for the host's futures. Scripts take it for
//! the scope's main line. Suspending it also suspends the fibers that it has resumed, without their knowing.

use std::ops::Range;

use corosensei::stack::{DefaultStack, Stack};
use corosensei::{Coroutine, CoroutineResult, Yielder};

use super::fiber_stacks::{Size, SpareStacks};
use super::stack::{SEGMENT, Segment, Thread, contain_panic, with_registers_on_stack};
use crate::{Context, Error, FaultKind, Gc, Result, Stop, Trace, Tracer, Value, Weak};

/// The context goes with each switch, so that the side which is running always has the newest borrow of it.
type Transfer = (*mut Context, Result<Value>);

/// What a fiber runs. It takes the data that the fiber was made with, and the value of the first resumption.
pub type FiberBody = fn(&mut Context, Value, Value) -> Result<Value>;

/// A function that can be suspended at any depth of calls, and resumed.
pub struct Fiber {
    state: FiberState,
    is_task: bool,
    /// Whether it is among [`Fibers::unscanned`].
    is_unscanned: bool,
    body: FiberBody,
    data: Value,
    /// From the first resumption until it finishes. It is taken out while the fiber runs.
    machine: Option<Box<Machine>>,
    /// What its stacks point to, as of the last collection.
    held: Vec<Value>,
}

/// Where a fiber is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FiberState {
    /// It has not been resumed.
    Created,
    /// It is running, or has resumed another that is.
    Running,
    /// It waits in [`Context::suspend_fiber`].
    Suspended,
    /// Its body has ended.
    Finished,
}

struct Machine {
    coroutine: Coroutine<Transfer, Transfer, Transfer, DefaultStack>,
    registers: DefaultStack,
    stack: Range<usize>,
    /// The fiber's own while it is suspended.
    thread: Thread,
    /// How far down its native stack is in use while it is suspended.
    top: usize,
}

struct Running {
    fiber: Gc<Fiber>,
    /// Of whatever resumed it.
    outer: Thread,
    yielder: *const Yielder<Transfer, Transfer>,
    entry_depth: usize,
    top: usize,
}

/// A scope's fibers.
#[derive(Default)]
pub(crate) struct Fibers {
    /// Outermost first.
    running: Vec<Running>,
    /// Those that have suspended since the last collection.
    unscanned: Vec<Gc<Fiber>>,
    /// Those that have started, to be stopped when the scope closes.
    started: Vec<Weak>,
    spare_stacks: SpareStacks,
    /// Whether fibers are suspending, one after another, down to the innermost task.
    is_suspending_task: bool,
}

impl Fiber {
    /// A fiber that will run `body`. It takes no stack until it is resumed.
    pub fn new(cx: &Context, body: FiberBody, data: Value) -> Gc<Self> {
        cx.alloc_internal(Self::unstarted(body, data))
    }

    /// As [`Fiber::new`], for an entry from the host that may call [`Context::suspend_task`].
    pub fn task(cx: &Context, body: FiberBody, data: Value) -> Gc<Self> {
        cx.alloc_internal(Self { is_task: true, ..Self::unstarted(body, data) })
    }

    fn unstarted(body: FiberBody, data: Value) -> Self {
        Self {
            state: FiberState::Created,
            is_task: false,
            is_unscanned: false,
            body,
            data,
            machine: None,
            held: Vec::new(),
        }
    }

    fn size(&self) -> Size {
        if self.is_task { Size::Task } else { Size::Fiber }
    }
}

impl Gc<Fiber> {
    /// Where it is in its life.
    pub fn state(self, cx: &Context) -> FiberState {
        self.get(cx).state
    }

    /// The data that it was made with.
    pub fn data(self, cx: &Context) -> Value {
        self.get(cx).data
    }

    /// Runs the fiber until it suspends or finishes, and returns what it passes back; [`Gc::<Fiber>::state`] then says
    /// which. `input` is what its suspension returns, so an error is raised inside it.
    pub fn resume(self, cx: &mut Context, mut input: Result<Value>) -> Result<Value> {
        let mut machine = match self.state(cx) {
            FiberState::Created => self.start(cx)?,
            FiberState::Suspended => self.take_machine(cx),
            FiberState::Running | FiberState::Finished => {
                return Err(FaultKind::Runtime.error("the fiber is not suspended"));
            }
        };
        self.get_mut(cx).state = FiberState::Running;
        loop {
            let (output, is_finished) = machine.run(cx, self, input);
            let fiber = self.get_mut(cx);
            if is_finished {
                (fiber.state, fiber.held) = (FiberState::Finished, Vec::new());
                let size = fiber.size();
                cx.fibers.spare_stacks.keep(
                    size,
                    (machine.coroutine.into_stack(), machine.registers),
                    machine.thread.counted_bytes,
                );
                return output;
            }
            fiber.machine = Some(machine);
            if !std::mem::replace(&mut fiber.is_unscanned, true) {
                cx.fibers.unscanned.push(self);
            }
            if !cx.fibers.is_suspending_task || self.get(cx).is_task {
                (cx.fibers.is_suspending_task, self.get_mut(cx).state) = (false, FiberState::Suspended);
                return output;
            }
            input = cx.switch_to_resumer(Value::NIL);
            machine = self.take_machine(cx);
        }
    }

    fn take_machine(self, cx: &mut Context) -> Box<Machine> {
        self.get_mut(cx).machine.take().expect("a fiber that is not on the stack has its machine")
    }

    fn start(self, cx: &mut Context) -> Result<Box<Machine>> {
        let size = self.get(cx).size();
        let is_new_memory = !cx.fibers.spare_stacks.has(size);
        let stacks = cx.fibers.spare_stacks.take(size)?;
        let (thread, (stack, registers)) = (Thread::of_fiber(size, &stacks), stacks);
        cx.reserve(thread.counted_bytes)?;
        cx.account(if is_new_memory { thread.counted_bytes } else { size_of::<Machine>() });
        let (bounds, &Fiber { body, data, .. }) = (stack.limit().get()..stack.base().get(), self.get(cx));
        let coroutine = Coroutine::with_stack(stack, move |yielder: &Yielder<_, _>, (cx, input): Transfer| {
            // SAFETY: the resumer lends its context until the fiber switches back.
            let cx = unsafe { &mut *cx };
            cx.fibers.running.last_mut().expect("it is running").yielder = yielder;
            let output = contain_panic(cx, |cx| body(cx, data, input?));
            (std::ptr::from_mut(cx), output)
        });
        cx.fibers.started.push(Weak::new(self.into()));
        cx.on_unreachable(self.into(), Value::NIL, |cx, fiber, _| {
            Gc::<Fiber>::assume(fiber).stop(cx);
            Ok(())
        });
        Ok(Box::new(Machine { coroutine, registers, top: bounds.end, stack: bounds, thread }))
    }

    /// Ends it if it is suspended. None of its handlers or cleanups run.
    pub fn stop(self, cx: &mut Context) {
        while self.state(cx) == FiberState::Suspended {
            _ = self.resume(cx, Err(Error::Stop(Stop::Unavailable)));
        }
    }
}

impl Machine {
    /// Also returns whether the fiber has finished.
    fn run(&mut self, cx: &mut Context, fiber: Gc<Fiber>, input: Result<Value>) -> (Result<Value>, bool) {
        self.thread.access = cx.thread.access;
        let (entry_depth, outer) =
            (cx.thread.entry_depth(), std::mem::replace(&mut cx.thread, std::mem::take(&mut self.thread)));
        cx.fibers.running.push(Running { fiber, outer, yielder: std::ptr::null(), entry_depth, top: self.top });
        cx.rearm_poll();
        let (limit, parent) = (cx.thread.stack_floor, SEGMENT.get());
        let result = with_registers_on_stack(|parent_top| {
            let segment = Segment { stack: self.stack.clone(), limit, parent, parent_top, host_top: 0 };
            SEGMENT.set(&raw const segment);
            let result = self.coroutine.resume((std::ptr::from_mut(cx), input));
            SEGMENT.set(parent);
            result
        });
        let running = cx.fibers.running.pop().expect("it was running");
        (self.thread, self.top) = (std::mem::replace(&mut cx.thread, running.outer), running.top);
        cx.rearm_poll();
        match result {
            CoroutineResult::Yield((_, output)) => (output, false),
            CoroutineResult::Return((_, output)) => (output, true),
        }
    }
}

impl Context {
    /// The fiber that is running, unless that is the scope's main line.
    pub fn current_fiber(&self) -> Option<Gc<Fiber>> {
        self.fibers.running.last().map(|running| running.fiber).filter(|fiber| !fiber.get(self).is_task)
    }

    /// Suspends the running fiber, passing `output` to its resumer. Returns what it is next resumed with.
    pub fn suspend_fiber(&mut self, output: Value) -> Result<Value> {
        match self.fibers.running.last().filter(|running| !running.fiber.get(self).is_task) {
            Some(running) if running.entry_depth == self.thread.entry_depth() => self.switch_to_resumer(output),
            Some(_) => Err(FaultKind::Runtime.error("a fiber cannot suspend across a call from the host")),
            None => Err(FaultKind::Runtime.error("no fiber is running")),
        }
    }

    /// Whether the innermost entry from the host runs on a task.
    pub fn is_in_task(&self) -> bool {
        let depth = self.thread.entry_depth();
        let mut of_this_entry = self.fibers.running.iter().rev().take_while(|running| running.entry_depth == depth);
        of_this_entry.any(|running| running.fiber.get(self).is_task)
    }

    /// Suspends the running task, and returns what it is next resumed with.
    ///
    /// # Panics
    /// Unless [`Context::is_in_task`].
    pub fn suspend_task(&mut self) -> Result<Value> {
        assert!(self.is_in_task(), "no task is running");
        self.fibers.is_suspending_task = true;
        self.switch_to_resumer(Value::NIL)
    }

    fn switch_to_resumer(&mut self, output: Value) -> Result<Value> {
        let yielder = self.fibers.running.last().expect("a fiber is running").yielder;
        let (_, input) = with_registers_on_stack(|top| {
            self.fibers.running.last_mut().expect("it is running").top = top;
            // SAFETY: the yielder is on this fiber's own stack.
            unsafe { &*yielder }.suspend((std::ptr::from_mut(self), Ok(output)))
        });
        self.fibers.running.last_mut().expect("it has been resumed").yielder = yielder;
        input
    }

    /// Reports the register stacks of whatever is waiting for a fiber, and settles what suspended fibers hold.
    pub(crate) fn scan_fibers(&mut self, tracer: &mut Tracer) {
        // SAFETY: the used part of a live register stack is readable.
        self.fibers.running.iter().for_each(|running| unsafe { tracer.scan_stack(running.outer.used_registers()) });
        while let Some(fiber) = self.fibers.unscanned.pop() {
            fiber.get_mut(self).is_unscanned = false;
            let Some(machine) = &fiber.get(self).machine else { continue };
            let mut stacks = Tracer::default();
            // SAFETY: these are the used parts of the fiber's stacks.
            unsafe {
                stacks.scan_stack(machine.thread.used_registers());
                stacks.scan_stack(machine.top..machine.stack.end);
            }
            fiber.get_mut(self).held = self.heap.objects_on(stacks);
        }
    }

    /// Ends every suspended fiber, so that what its Rust frames own is dropped.
    pub(crate) fn stop_fibers(&mut self) {
        self.thread.access = std::ptr::null();
        let started: Vec<Value> = self.fibers.started.iter().filter_map(Weak::get).collect();
        let unreachable =
            self.heap.due_finalizations.iter().map(|due| due.object).filter(|object| object.is::<Fiber>(self));
        for fiber in unreachable.chain(started).collect::<Vec<_>>() {
            Gc::<Fiber>::assume(fiber).stop(self);
        }
    }
}

impl Fibers {
    pub fn trace(&mut self, tracer: &mut Tracer) {
        self.running.iter().for_each(|running| running.outer.trace(tracer));
        if tracer.is_full() {
            tracer.count_bytes(self.running.iter().map(|running| running.outer.counted_bytes).sum());
        }
        self.started.retain(|fiber| fiber.get().is_some());
        self.started.as_slice().trace(tracer);
    }
}

impl Trace for Fiber {
    fn trace(&self, tracer: &mut Tracer) {
        self.data.trace(tracer);
        self.held.trace(tracer);
        if let Some(machine) = &self.machine {
            machine.thread.trace(tracer);
            tracer.count_bytes(machine.thread.counted_bytes);
        }
    }
}
