//! Compiled code as a scope holds it.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use super::abi::{Entry, MAX_ARGUMENTS, REGISTER_ARGUMENTS, interpret};
use super::compiler::Mailbox;
use super::lower::MachineCode;
use crate::objects::Code;
use crate::sites::Dependent;
use crate::{Assumption, Gc, Native, Shape, Trace, Value};

/// One compilation. It is a heap object, so its machine code is freed once no function and no stack refers to it.
#[derive(Trace)]
pub(super) struct Compiled {
    pub code: Gc<Code>,
    /// The header of the loop that it is entered at, if it is not entered by a call.
    pub loop_pc: Option<usize>,
    #[trace(skip)]
    pub status: Rc<Status>,
    pub retained: Retained,
    /// `None` until the compiler has finished.
    pub machine: Option<MachineCode>,
    /// Exits left before it is worth compiling again.
    pub patience: u32,
}

/// What machine code has the addresses of.
#[derive(Default, Trace)]
pub(super) struct Retained {
    pub values: Vec<Value>,
    pub shapes: Vec<Shape>,
    #[trace(skip)]
    pub natives: Vec<Native>,
}

/// The words that machine code reads about itself.
pub(super) struct Status {
    /// Checked after each call that may have broken an assumption.
    pub is_invalid: Cell<bool>,
    /// Calls and turns that unspecialised code has left.
    pub countdown: Cell<i32>,
    /// Whether it is the function's entry.
    pub is_installed: Cell<bool>,
    pub code: Gc<Code>,
}

impl Dependent for Status {
    fn invalidate(&self) {
        self.is_invalid.set(true);
        if self.is_installed.take() {
            // SAFETY: the `Compiled` that owns this status keeps the code alive. Only its cells change, and whoever
            // may be borrowing it mutably does not break assumptions meanwhile.
            unsafe { &(*self.code.as_ptr()).tiering }.set_entry(None);
        }
    }
}

/// How far one function has got toward native code.
#[derive(Trace)]
#[repr(C)]
pub(crate) struct CodeState {
    /// What compiled callers call.
    #[trace(skip)]
    pub(super) entry: Cell<Entry>,
    #[trace(skip)]
    is_compiled: Cell<bool>,
    pub(super) calls: Target,
    pub(super) loops: Vec<(usize, Target)>,
    /// How often it has asked to be compiled.
    pub(super) requests: u32,
    /// How often compiled code has had to be replaced.
    pub(super) setbacks: u32,
    /// The number of nodes in its latest graph, which is about what inlining it would add to another.
    pub(super) graph_size: usize,
    pub(super) has_hoisted_wrongly: bool,
    /// Whether its call budget was set to count toward compilation.
    pub(super) is_counting: bool,
}

/// One way into a function: by a call, or at one loop.
#[derive(Default, Trace)]
pub(super) struct Target {
    pub compiled: Option<Gc<Compiled>>,
    /// While a compilation is queued, its priority.
    #[trace(skip)]
    pub queued: Option<Arc<AtomicU32>>,
    /// How often the function's loop budget has run out here.
    pub expiries: u32,
}

impl Default for CodeState {
    fn default() -> Self {
        Self {
            entry: Cell::new(interpret),
            is_compiled: Cell::new(false),
            calls: Target::default(),
            loops: Vec::new(),
            requests: 0,
            setbacks: 0,
            graph_size: 0,
            has_hoisted_wrongly: false,
            is_counting: false,
        }
    }
}

impl CodeState {
    /// Whether it has ever had compiled code, or asked for any.
    pub fn has_been_hot(&self) -> bool {
        self.calls.compiled.is_some() || self.calls.queued.is_some() || !self.loops.is_empty()
    }

    #[inline(always)]
    pub fn is_compiled(&self) -> bool {
        self.is_compiled.get()
    }

    pub(super) fn set_entry(&self, entry: Option<Entry>) {
        self.entry.set(entry.unwrap_or(interpret));
        self.is_compiled.set(entry.is_some());
    }

    pub(super) fn target(&mut self, loop_pc: Option<usize>) -> &mut Target {
        let Some(pc) = loop_pc else { return &mut self.calls };
        let index = self.loops.iter().position(|(known, _)| *known == pc).unwrap_or_else(|| {
            self.loops.push((pc, Target::default()));
            self.loops.len() - 1
        });
        &mut self.loops[index].1
    }
}

/// The JIT's part of a context.
#[derive(Default, Trace)]
#[repr(C)]
pub(crate) struct ScopeState {
    #[trace(skip)]
    pub(super) scratch: Value,
    #[trace(skip)]
    pub(super) extra_arguments: [Value; MAX_ARGUMENTS - REGISTER_ARGUMENTS],
    /// While an exception passes through inlined calls: their native frame, and how many of them it has left.
    pub(super) unwound_frames: (usize, usize),
    /// How often any function has asked to be compiled.
    pub(super) requests: u32,
    /// When a function first became warm.
    #[trace(skip)]
    pub(super) first_warm: Option<std::time::Instant>,
    /// What the compiler thread has been given.
    pub(super) queued: Vec<Gc<Compiled>>,
    #[trace(skip)]
    pub(super) mailbox: Option<Arc<Mailbox>>,
    /// That nothing looks at a compiled frame's variables. Made when code is first compiled.
    pub(super) frames_are_private: Option<Assumption>,
    pub(super) keeps_frames_inspectable: bool,
    /// Under [`Options::deopt_stress`](crate::Options::deopt_stress), how many guards pass before one exits.
    #[trace(skip)]
    pub(super) guards_to_forced_exit: i32,
}

impl ScopeState {
    pub fn keep_frames_inspectable(&mut self) {
        self.keeps_frames_inspectable = true;
        self.frames_are_private.take().iter().for_each(Assumption::invalidate);
    }
}
