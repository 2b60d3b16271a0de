//! Looking at the running frames, in either tier.

use std::fmt;

use super::frame::RawFrame;
use crate::bytecode::{Bytecode, Home, Place};
use crate::objects::Code;
use crate::{Cell, Closure, Context, Gc, Lambda, LanguageId, Name, Shape, Trace, Value};

/// A line of a function. It holds nothing from a heap, so it can go anywhere.
#[derive(Clone, Debug)]
pub struct Location {
    /// The function.
    pub lambda: Lambda,
    /// The line.
    pub line: u32,
    /// The innermost part of the source that has a [span](crate::Expr::at_span).
    pub span: crate::tree::Span,
}

impl Location {
    /// The name of the function's source.
    pub fn source_name(&self) -> &str {
        self.lambda.source_name()
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{} in {}", self.source_name(), self.line, self.lambda.name())
    }
}

impl Trace for Location {
    fn trace(&self, _: &mut crate::Tracer) {}
}

/// Where a call had got to. Making one costs next to nothing, and a heap object can hold it.
#[derive(Clone, Copy, Trace)]
pub struct FrameMark {
    code: Gc<Code>,
    pc: usize,
}

impl FrameMark {
    /// The function and the line.
    pub fn location(self, cx: &Context) -> Location {
        let prototype = &self.code.get(cx).prototype;
        let origin = prototype.bytecode().expect("it has run").origins[self.pc];
        Location { lambda: prototype.lambda().clone(), line: origin.line, span: origin.span }
    }

    /// As [`Frame::environment`].
    pub fn environment(self, cx: &Context) -> Value {
        self.code.get(cx).environment
    }
}

/// One running call.
pub struct Frame<'cx> {
    pub(crate) cx: &'cx Context,
    pub(crate) code: Gc<Code>,
    pub(crate) pc: usize,
    pub(crate) registers: Registers<'cx>,
}

pub(crate) enum Registers<'cx> {
    Interpreted(&'cx RawFrame),
    #[cfg(feature = "jit")]
    Compiled(crate::jit::SpilledRegisters<'cx>),
}

impl Registers<'_> {
    fn address(&self, register: usize) -> Option<*mut Value> {
        match self {
            Self::Interpreted(frame) => {
                let frame = std::ptr::with_exposed_provenance_mut(std::ptr::from_ref(*frame).addr());
                Some(RawFrame::registers(frame).wrapping_add(register))
            }
            #[cfg(feature = "jit")]
            Self::Compiled(spilled) => spilled.address(register),
        }
    }
}

impl<'cx> Frame<'cx> {
    pub(crate) fn is_compiled(&self) -> bool {
        !matches!(self.registers, Registers::Interpreted(_))
    }

    /// The function.
    pub fn lambda(&self) -> &'cx Lambda {
        self.code.get(self.cx).prototype.lambda()
    }

    /// The function and the line that it has reached.
    pub fn location(&self) -> Location {
        self.mark().location(self.cx)
    }

    /// The same, to be looked up later if it is wanted.
    pub fn mark(&self) -> FrameMark {
        FrameMark { code: self.code, pc: self.pc }
    }

    /// The language of the function.
    pub fn language(&self) -> LanguageId {
        self.code.get(self.cx).shape.owner(self.cx)
    }

    /// What [`Expr::environment`](crate::Expr::environment) yields in it.
    pub fn environment(&self) -> Value {
        self.code.get(self.cx).environment
    }

    /// The running closure. `None` in compiled code from before [`Context::keep_frames_inspectable`].
    pub fn closure(&self) -> Option<Gc<Closure>> {
        self.register(0)?.present().map(Gc::assume)
    }

    /// The named variables that have values: parameters, locals, then captured ones. `None` in compiled code from
    /// before [`Context::keep_frames_inspectable`].
    pub fn variables(&self) -> Option<Vec<(Name, Value)>> {
        self.closure()?;
        let value = |place: Place| {
            let held = self.held_by(place.home)?;
            // A boxed variable has no cell before its scope is entered.
            if place.is_boxed && held.has_object_shape(Shape::CELL) { held.load(Cell::VALUE) } else { held }.present()
        };
        Some(
            self.bytecode().variables.iter().filter_map(|(name, place)| Some((name.clone(), value(*place)?))).collect(),
        )
    }

    fn bytecode(&self) -> &'cx Bytecode {
        self.code.get(self.cx).prototype.bytecode().expect("it is running")
    }

    fn register(&self, register: usize) -> Option<Value> {
        // SAFETY: the frame is live, and its callee and named variables always hold values.
        self.registers.address(register).map(|address| unsafe { *address })
    }

    fn held_by(&self, home: Home) -> Option<Value> {
        match home {
            Home::Register(register) => self.register(register.into()),
            Home::Closure(field) => Some(self.closure()?.value().load(field)),
        }
    }
}

impl Context {
    /// The running calls, innermost first, without the hidden ones. Inlined calls are among them.
    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        self.all_frames().filter(|frame| !frame.lambda().is_hidden())
    }

    /// Where each of [`Context::frames`] is.
    pub fn backtrace(&self) -> impl Iterator<Item = Location> {
        self.frames().map(|frame| frame.location())
    }

    /// Makes compiled code keep its frames' variables where they can be read and set, at some cost in speed.
    /// A language calls this when it loads source that can look at another function's variables.
    pub fn keep_frames_inspectable(&mut self) {
        #[cfg(feature = "jit")]
        self.jit.keep_frames_inspectable();
    }

    /// Sets a named variable of the frame that is `depth` along [`Context::frames`]. Returns false if it has none that
    /// can be set: a variable that nothing assigns is captured by value.
    pub fn set_frame_variable(&mut self, depth: usize, name: &str, value: Value) -> bool {
        let Some(frame) = self.frames().nth(depth) else { return false };
        let Some(&(_, place)) = frame.bytecode().variables.iter().find(|(known, _)| known == name) else {
            return false;
        };
        match (place, frame.held_by(place.home)) {
            (Place { is_boxed: true, .. }, Some(cell)) if cell.has_object_shape(Shape::CELL) => {
                cell.store(self, Cell::VALUE, value)
            }
            (Place { home: Home::Register(register), is_boxed: false }, Some(_)) => {
                // SAFETY: the frame is live, and the register was just read.
                frame.registers.address(register.into()).iter().for_each(|address| unsafe { address.write(value) });
                #[cfg(feature = "jit")]
                if let Registers::Compiled(spilled) = &frame.registers {
                    spilled.deoptimize_on_return();
                }
            }
            _ => return false,
        }
        true
    }

    /// Clears the interpreter's temporaries that will not be read again, which would keep dead objects alive.
    pub(crate) fn clear_dead_temporaries(&mut self) {
        for frame in self.all_frames().filter(|frame| matches!(frame.registers, Registers::Interpreted(_))) {
            let bytecode = frame.bytecode();
            let mut kept = bytecode.liveness().across(bytecode, frame.pc);
            kept.union_with(bytecode.liveness().before(frame.pc));
            kept.extend(bytecode.named_registers());
            let temporaries = bytecode.constant_registers().end..bytecode.register_count;
            for address in temporaries.filter(|&it| !kept.contains(it)).filter_map(|it| frame.registers.address(it)) {
                // SAFETY: the frame is live, and the register is one of its own.
                unsafe { address.write(Value::NIL) };
            }
        }
    }
    /// As [`Context::frames`], with the hidden ones.
    pub fn all_frames(&self) -> impl Iterator<Item = Frame<'_>> {
        // SAFETY: frames stay where they are while `self` is borrowed, and each link is null or a live frame.
        let mut interpreted = unsafe { self.thread.frame.as_ref() };
        #[cfg(feature = "jit")]
        let mut compiled = crate::jit::CompiledFrames::new(self);
        std::iter::from_fn(move || {
            #[cfg(feature = "jit")]
            if let Some(frame) =
                compiled.next_above(interpreted.map_or(std::ptr::null_mut(), |frame| frame.compiled_below))
            {
                return Some(frame);
            }
            let frame = interpreted?;
            // SAFETY: as above.
            interpreted = unsafe { frame.parent.as_ref() };
            Some(Frame { cx: self, code: frame.code, pc: frame.position(), registers: Registers::Interpreted(frame) })
        })
    }
}
