//! The stacks that scripts run on.
//!
//! Scripts never use the host's stack, so their depth does not depend on it, and the collector knows exactly what to
//! scan. Each thread keeps one native stack, which all the scopes that it enters share, and a pool of register stacks
//! for the interpreter. Both are reserved at once and touched only as they are used.

use std::cell::{Cell, RefCell};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{null, null_mut};

use corosensei::stack::{DefaultStack, Stack};

use super::entry::Access;
use super::frame::RawFrame;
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
    pub stack_limit: usize,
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
            handled_exception: Value::NIL,
            pending: None,
            access: null(),
        }
    }
}

impl Thread {
    /// `registers` is a whole register stack.
    pub fn new(registers: Range<*mut Value>, stack_limit: usize) -> Self {
        Self { registers: usable(registers), stack_limit, ..Self::default() }
    }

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
fn usable(registers: Range<*mut Value>) -> Range<*mut Value> {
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
}

thread_local! {
    pub(crate) static SEGMENT: Cell<*const Segment> = const { Cell::new(null()) };
    static SPARE_STACK: Cell<Option<DefaultStack>> = const { Cell::new(None) };
    static SPARE_REGISTERS: RefCell<Vec<Registers>> = const { RefCell::new(Vec::new()) };
}

#[inline(always)]
pub(crate) fn stack_pointer() -> usize {
    let marker = MaybeUninit::<u8>::uninit();
    marker.as_ptr().addr()
}

/// Runs `work` on a script stack, with a register stack. A panic stops the scope for good.
#[inline]
pub(super) fn with_script_stacks<R>(cx: &mut Context, work: impl FnOnce(&mut Context) -> Result<R>) -> Result<R> {
    let mut registers = cx.thread.registers.start.is_null().then(|| {
        let spare = SPARE_REGISTERS.try_with(|spare| spare.borrow_mut().pop()).ok().flatten();
        spare.unwrap_or_else(|| Box::new_uninit_slice(REGISTER_STACK_WORDS))
    });
    if let Some(words) = registers.as_deref_mut().map(<[_]>::as_mut_ptr_range) {
        cx.thread.registers = usable(words.start.cast()..words.end.cast());
    }
    let outer_limit = cx.thread.stack_limit;
    let result = on_native_stack(|limit| {
        cx.thread.stack_limit = limit;
        contain_panic(cx, work)
    });
    match registers {
        Some(registers) => {
            cx.thread.registers = null_mut()..null_mut();
            // A thread that is exiting has no pool, and the registers are simply freed.
            _ = SPARE_REGISTERS.try_with(|spare| spare.borrow_mut().push(registers));
        }
        None => {
            cx.thread.stack_limit = outer_limit;
            cx.rearm_poll();
        }
    }
    result
}

/// Turns a panic in `work` into a stop, and forgets the frames that it abandoned.
#[inline(always)]
pub(crate) fn contain_panic<R>(cx: &mut Context, work: impl FnOnce(&mut Context) -> Result<R>) -> Result<R> {
    let frame = cx.thread.frame;
    catch_unwind(AssertUnwindSafe(|| work(cx))).unwrap_or_else(|_| {
        cx.thread.frame = frame;
        Err(cx.stop_after_panic())
    })
}

/// Passes `work` the lowest stack address that it may poll at. `work` must not panic.
#[inline]
fn on_native_stack<R>(work: impl FnOnce(usize) -> Result<R>) -> Result<R> {
    let parent = SEGMENT.get();
    // SAFETY: a segment is unlinked before the frame that holds it returns.
    if let Some(current) = unsafe { parent.as_ref() }
        && current.stack.contains(&stack_pointer())
    {
        return work(current.limit);
    }
    let spare = SPARE_STACK.try_with(Cell::take).ok().flatten();
    let mut stack = spare.map_or_else(|| DefaultStack::new(NATIVE_STACK_BYTES), Ok)?;
    // Host code that has moved to a stack of its own may be anywhere above the limit of the one that it left.
    // SAFETY: as above.
    let parent_top = unsafe { parent.as_ref() }.map_or(0, |parent| parent.limit);
    let bounds = stack.limit().get()..stack.base().get();
    let segment = Segment { limit: bounds.start + NATIVE_RESERVE_BYTES, stack: bounds, parent, parent_top };
    SEGMENT.set(&raw const segment);
    let result = corosensei::on_stack(&mut stack, || work(segment.limit));
    SEGMENT.set(parent);
    _ = SPARE_STACK.try_with(|spare| spare.set(Some(stack)));
    result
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
