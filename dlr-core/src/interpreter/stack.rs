//! The stacks that scripts run on.
//!
//! Scripts never use the host's stack, so their depth does not depend on it, and the collector knows exactly what to
//! scan. Each thread keeps one native stack, which all the scopes that it enters share, and a pool of register stacks
//! for the interpreter. Both are reserved at once and touched only as they are used.

use std::cell::{Cell, RefCell};
use std::mem::{MaybeUninit, replace};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{null, null_mut};

use corosensei::stack::{DefaultStack, Stack};

use super::entry::Access;
use super::frame::RawFrame;
use super::stack_room::top_of_stack;
use crate::{Context, Error, Result, Trace, Tracer, Value};

pub(super) const NATIVE_STACK_BYTES: usize = 48 << 20;
/// Kept free for code that does not poll, such as parsers and the bytecode compiler.
pub(super) const NATIVE_RESERVE_BYTES: usize = 16 << 20;
pub(super) const REGISTER_STACK_WORDS: usize = 2 << 20;

type Registers = Box<[MaybeUninit<Value>]>;

/// The state of one line of execution in a scope.
#[repr(C)]
pub(crate) struct Thread {
    /// The innermost frame of compiled code.
    pub compiled: *mut (),
    /// The innermost interpreter frame.
    pub frame: *mut RawFrame,
    pub registers: Range<*mut Value>,
    /// Where polls call for attention. On a fiber it moves down toward the floor, so that what is used can be counted.
    pub stack_limit: usize,
    /// Where the stack is full.
    pub stack_floor: usize,
    /// How far the end of `registers` may move up, in the same way.
    pub register_ceiling: *mut Value,
    /// How much of its stacks a fiber has been counted for.
    pub counted_bytes: usize,
    pub handled_exception: Value,
    /// The error that compiled code is returning.
    pub pending: Option<Error>,
    pub(super) access: *const Access,
}

impl Default for Thread {
    fn default() -> Self {
        Self {
            compiled: null_mut(),
            frame: null_mut(),
            registers: null_mut()..null_mut(),
            stack_limit: 0,
            stack_floor: 0,
            register_ceiling: null_mut(),
            counted_bytes: 0,
            handled_exception: Value::NIL,
            pending: None,
            access: null(),
        }
    }
}

impl Thread {
    pub fn used_registers(&self) -> Range<usize> {
        self.registers.start.expose_provenance()..self.register_top().addr()
    }

    /// How many entries from the host are in progress.
    #[inline]
    pub fn entry_depth(&self) -> usize {
        // SAFETY: it is null, or was set by an entry that still holds the lock.
        unsafe { self.access.as_ref() }.map_or(0, Access::depth)
    }

    /// Where the next interpreter frame goes.
    #[inline(always)]
    pub fn register_top(&self) -> *mut Value {
        // SAFETY: `frame` is null or a live frame.
        if self.frame.is_null() { self.registers.start } else { unsafe { RawFrame::end(self.frame) } }
    }
}

/// A frame that starts before the limit fits, and so do the inlined ones that an exit rebuilds above it.
pub(super) fn usable(registers: Range<*mut Value>) -> Range<*mut Value> {
    registers.start..registers.end.wrapping_sub(2 * RawFrame::MAX_WORDS)
}

impl Trace for Thread {
    fn trace(&self, tracer: &mut Tracer) {
        self.handled_exception.trace(tracer);
        self.pending.trace(tracer);
    }
}

/// A native stack that is in use, linked to the one that was left for it.
pub(crate) struct Segment {
    pub stack: Range<usize>,
    /// The lowest address that polls allow.
    pub limit: usize,
    pub parent: *const Segment,
    /// How far down the parent is in use, saved registers included.
    pub parent_top: usize,
    /// Where the host's stack was left for this one. It is zero for a fiber's.
    pub host_top: usize,
}

thread_local! {
    pub(crate) static SEGMENT: Cell<*const Segment> = const { Cell::new(null()) };
    static SPARE_STACKS: Cell<Option<Box<Stacks>>> = const { Cell::new(None) };
    static SPARE_REGISTERS: RefCell<Vec<Registers>> = const { RefCell::new(Vec::new()) };
}

#[inline(always)]
pub(crate) fn stack_pointer() -> usize {
    let marker = MaybeUninit::<u8>::uninit();
    marker.as_ptr().addr()
}

pub(super) type Work<'a> = &'a mut dyn FnMut(&mut Context) -> Result<()>;

/// What a thread's outermost entry runs on.
struct Stacks {
    native: DefaultStack,
    registers: Registers,
}

/// Begins an entry, and runs `work` on a script stack, with a register stack. A panic stops the scope for good.
#[inline(always)]
pub(super) fn with_script_stacks(cx: &mut Context, work: Work) -> Result<()> {
    // SAFETY: a segment is unlinked before the frame that holds it returns.
    match unsafe { SEGMENT.get().as_ref() } {
        Some(current) if current.stack.contains(&stack_pointer()) => {
            if cx.thread.registers.start.is_null() {
                with_spare_registers(cx, current.limit, work)
            } else {
                run_entry(cx, current.limit, work)
            }
        }
        _ => on_spare_stacks(cx, work),
    }
}

/// `limit` is the lowest address that polls allow on the current stack.
#[inline(always)]
fn run_entry(cx: &mut Context, limit: usize, work: Work) -> Result<()> {
    let outer = [&mut cx.thread.stack_limit, &mut cx.thread.stack_floor].map(|bound| replace(bound, limit));
    let is_outermost = cx.entry_depth() == 1;
    let result = contain_panic(cx, |cx| cx.begin_entry(is_outermost).and_then(|()| work(cx)));
    if !is_outermost && outer[0] != limit {
        [cx.thread.stack_limit, cx.thread.stack_floor] = outer;
        cx.rearm_poll();
    }
    result
}

/// Gives the scope `registers` while `work` runs, unless an earlier entry has given it some.
#[inline(always)]
fn with_registers<R>(cx: &mut Context, registers: &mut Registers, work: impl FnOnce(&mut Context) -> R) -> R {
    let is_first = cx.thread.registers.start.is_null();
    if is_first {
        let words = registers.as_mut_ptr_range();
        cx.thread.registers = usable(words.start.cast()..words.end.cast());
    }
    let result = work(cx);
    if is_first {
        cx.thread.registers.start = null_mut();
    }
    result
}

/// For a scope that is entered from another's script.
#[inline(never)]
fn with_spare_registers(cx: &mut Context, limit: usize, work: Work) -> Result<()> {
    let spare = SPARE_REGISTERS.try_with(|spare| spare.borrow_mut().pop()).ok().flatten();
    let mut registers = spare.unwrap_or_else(|| Box::new_uninit_slice(REGISTER_STACK_WORDS));
    let result = with_registers(cx, &mut registers, |cx| run_entry(cx, limit, work));
    // A thread that is exiting has no pool, and the registers are simply freed.
    _ = SPARE_REGISTERS.try_with(|spare| spare.borrow_mut().push(registers));
    result
}

#[inline(always)]
fn on_spare_stacks(cx: &mut Context, work: Work) -> Result<()> {
    let mut stacks = SPARE_STACKS.try_with(Cell::take).ok().flatten().map_or_else(Stacks::new, Ok)?;
    let Stacks { native, registers } = &mut *stacks;
    // Host code that has moved to a stack of its own may be anywhere above the limit of the one that it left.
    // SAFETY: a segment is unlinked before the frame that holds it returns.
    let (parent, parent_top) = (SEGMENT.get(), unsafe { SEGMENT.get().as_ref() }.map_or(0, |parent| parent.limit));
    let bounds = native.limit().get()..native.base().get();
    let limit = bounds.start + NATIVE_RESERVE_BYTES;
    let segment = Segment { limit, stack: bounds, parent, parent_top, host_top: top_of_stack() };
    SEGMENT.set(&raw const segment);
    let failure = with_registers(cx, registers, |cx| {
        // The switch copies the closure and its result, which stalls unless they are single words.
        let mut call = (cx, work, segment.limit, None);
        let shared = &mut call;
        corosensei::on_stack(native, move || {
            let (cx, work, limit, failure) = shared;
            run_entry(cx, *limit, *work).unwrap_or_else(|error| *failure = Some(error));
        });
        call.3
    });
    SEGMENT.set(parent);
    _ = SPARE_STACKS.try_with(|spare| spare.set(Some(stacks)));
    failure.map_or(Ok(()), Err)
}

impl Stacks {
    #[cold]
    fn new() -> Result<Box<Self>> {
        let (native, registers) = (DefaultStack::new(NATIVE_STACK_BYTES)?, Box::new_uninit_slice(REGISTER_STACK_WORDS));
        Ok(Box::new(Self { native, registers }))
    }
}

/// Turns a panic in `work` into a stop, and forgets the frames that it abandoned.
#[inline(always)]
pub(crate) fn contain_panic<R>(cx: &mut Context, work: impl FnOnce(&mut Context) -> Result<R>) -> Result<R> {
    let frame = cx.thread.frame;
    catch_unwind(AssertUnwindSafe(|| work(cx))).unwrap_or_else(|payload| Err(after_panic(cx, frame, payload)))
}

/// Kept apart, so that a native's entry saves no registers for it.
#[cold]
#[inline(never)]
fn after_panic(cx: &mut Context, frame: *mut RawFrame, _payload: Box<dyn std::any::Any + Send>) -> crate::Error {
    cx.thread.frame = frame;
    cx.stop_after_panic()
}

impl Context {
    /// Reports every word of the register stack, this thread's native stacks, and the processor's registers.
    pub(crate) fn scan_stacks(&self, tracer: &mut Tracer) {
        // SAFETY: each range is the used part of a live stack.
        with_registers_on_stack(|mut top| unsafe {
            tracer.scan_stack(self.thread.used_registers());
            let mut segment = SEGMENT.get();
            while let Some(current) = segment.as_ref() {
                tracer.scan_stack(top..current.stack.end);
                (top, segment) = (current.parent_top, current.parent);
            }
        });
    }
}

/// Passes `work` an address on the stack above which lies everything that its callers hold, registers included.
#[inline(never)]
pub(super) fn with_registers_on_stack<R>(work: impl FnOnce(usize) -> R) -> R {
    let saved = callee_saved_registers();
    let result = work(std::hint::black_box(&saved).as_ptr().expose_provenance());
    std::hint::black_box(&saved);
    result
}

/// The registers that callers may still have values in. Any that this function's own caller reuses, it has pushed.
#[inline(always)]
fn callee_saved_registers() -> [usize; 12] {
    let mut saved = [0; 12];
    // SAFETY: this only writes to `saved`, which has room.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!(
            "mov [rax], rbx", "mov [rax + 8], rbp", "mov [rax + 16], r12", "mov [rax + 24], r13",
            "mov [rax + 32], r14", "mov [rax + 40], r15", "mov [rax + 48], rsi", "mov [rax + 56], rdi",
            in("rax") saved.as_mut_ptr(), options(nostack, preserves_flags),
        );
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!(
            "stp x19, x20, [x0]", "stp x21, x22, [x0, 16]", "stp x23, x24, [x0, 32]",
            "stp x25, x26, [x0, 48]", "stp x27, x28, [x0, 64]", "str x29, [x0, 80]",
            in("x0") saved.as_mut_ptr(), options(nostack, preserves_flags),
        );
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        compile_error!("the collector scans the registers of x86-64 and AArch64 only");
    }
    saved
}
