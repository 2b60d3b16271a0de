//! Leaving compiled code: rebuilding the interpreter's frames, inlined ones included, and the objects that the
//! optimiser removed.

use std::ptr::null_mut;

use super::abi::NativeFrame;
use super::compiled::Compiled;
use crate::bytecode::{Op, Reg};
use crate::interpreter::{RawFrame, contain_panic, run, take_pending};
use crate::objects::Code;
use crate::{Context, Field, Gc, List, Result, Shape, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ExitKind {
    /// The rules that were inlined did not cover the values.
    Guard,
    /// A guard that the optimiser put before a loop failed.
    Hoisted,
    /// Something that is always left to the interpreter, such as raising.
    Expected,
    /// A call failed, or broke an assumption. The innermost frame's op has run.
    AfterCall,
    /// Unspecialised code has run long enough to be specialised.
    Warm,
}

pub(super) struct ExitPoint {
    pub kind: ExitKind,
    /// Innermost first.
    pub frames: Box<[ExitFrame]>,
    pub objects: Box<[RemovedObject]>,
}

pub(super) struct ExitFrame {
    pub code: Gc<Code>,
    pub pc: usize,
    pub registers: Box<[(Reg, Source)]>,
}

pub(super) struct RemovedObject {
    pub is_list: bool,
    pub shape: Source,
    pub contents: Box<[Source]>,
}

/// Where an exit finds a value.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Constant(Value),
    /// A slot of the native frame.
    Slot(u32),
    /// A slot that holds an unboxed double.
    FloatSlot(u32),
    /// One of the exit's objects.
    Object(u32),
}

impl ExitPoint {
    /// The exit that `frame` is taking, or would take after the call that it is in.
    ///
    /// # Safety
    /// The frame is live, and has stored its exit. The result is used only while that is so.
    pub unsafe fn of<'a>(frame: *const NativeFrame) -> &'a Self {
        // SAFETY: the frame keeps its code alive, and the exits never change.
        unsafe { &(*(*frame).compiled.as_ptr()).machine.as_ref().expect("it is running").exits[(*frame).exit] }
    }
}

/// Takes the exit that `frame` has stored. A function that was called is finished by the interpreter here. One that was
/// entered at a loop returns nothing, and leaves its frames to the interpreter that entered it, so that a loop which
/// keeps exiting does not deepen the stack.
///
/// # Safety
/// `frame` is the innermost compiled frame.
pub(super) unsafe extern "C" fn take_exit(cx: &mut Context, frame: *mut NativeFrame) -> Option<Value> {
    // SAFETY: as the caller says.
    let (compiled, exit) = unsafe { ((*frame).compiled, ExitPoint::of(frame)) };
    // SAFETY: as the caller says.
    let resume = |cx: &mut Context| unsafe {
        cx.thread.compiled = (*frame).previous;
        let outermost = rebuild_frames(cx, frame, exit);
        let outcome = if exit.kind == ExitKind::AfterCall { finish_call(cx, (*frame).result) } else { Ok(()) };
        profile_exit(cx, compiled, exit);
        super::tiering::on_exit(cx, compiled, exit.kind);
        (outermost, outcome)
    };
    if compiled.get(cx).loop_pc.is_some() {
        cx.thread.pending = contain_panic(cx, |cx| resume(cx).1).err();
        None
    } else {
        crate::interpreter::with_status(cx, |cx| {
            let (outermost, outcome) = resume(cx);
            // SAFETY: those frames were just pushed.
            unsafe { run(cx, outermost, outcome) }
        })
    }
}

/// Tells the profile, if there is one, why `compiled` was left. The exit's frames have been rebuilt.
fn profile_exit(cx: &mut Context, compiled: Gc<Compiled>, exit: &ExitPoint) {
    let is_failure = matches!(exit.kind, ExitKind::Guard | ExitKind::Hoisted);
    if !cx.is_profiling() || !is_failure && !compiled.get(cx).status.is_invalid.get() {
        return;
    }
    let ExitFrame { code, pc, .. } = exit.frames[0];
    let bytecode = code.get(cx).prototype.bytecode().expect("it is running");
    let reason = match bytecode.ops[pc] {
        _ if !is_failure => "a definition that it relied on changed".into(),
        _ if exit.kind == ExitKind::Hoisted => "a check made before its loop failed".into(),
        Op::Dynamic { site, .. } => format!("{:?} met a new kind of operand", bytecode.sites[site as usize].0),
        _ => "it took a new path".into(),
    };
    let lambda = compiled.get(cx).code.get(cx).prototype.lambda().clone();
    cx.note_deoptimization(&lambda, reason);
}

/// Pushes the exit's frames, and returns the outermost.
unsafe fn rebuild_frames(cx: &mut Context, native: *mut NativeFrame, exit: &ExitPoint) -> *mut RawFrame {
    let read = |cx: &Context, objects: &[Value], source: Source| {
        // SAFETY: the exit stored the slots that its sources name.
        let slot = |index: u32| unsafe { *NativeFrame::slot(native, index as usize) };
        match source {
            Source::Constant(value) => value,
            Source::Slot(index) => Value::from_bits(slot(index)),
            Source::FloatSlot(index) => cx.float(f64::from_bits(slot(index))),
            Source::Object(index) => objects[index as usize],
        }
    };
    // Nothing here collects, so these are safe in a vector.
    let allocate = |object: &RemovedObject| {
        let (shape, count) = (Shape::from_value(read(cx, &[], object.shape)), object.contents.len());
        if object.is_list {
            List::from_fn(cx, shape, count, |_| Value::NIL).into()
        } else {
            cx.heap.allocate_record(shape, count, std::iter::empty())
        }
    };
    let objects: Vec<Value> = exit.objects.iter().map(allocate).collect();
    for (removed, &object) in exit.objects.iter().zip(&objects) {
        for (index, &source) in removed.contents.iter().enumerate() {
            let value = read(cx, &objects, source);
            if removed.is_list {
                Gc::<List>::assume(object).items_mut(cx)[index] = value;
            } else {
                object.store(cx, Field::mutable(index as u16), value);
            }
        }
    }

    let (outermost, mut result) = (cx.thread.register_top().cast(), null_mut());
    for ExitFrame { code, pc, registers } in exit.frames.iter().rev() {
        let frame: *mut RawFrame = cx.thread.register_top().cast();
        // SAFETY: the stack was below its limit when compiled code was entered, and has room beyond that for a whole
        // frame and those inlined into it. The positions and registers come from the code's own bytecode.
        unsafe {
            RawFrame::push(cx, frame, *code, result);
            let (bytecode, base) = ((*frame).bytecode(), RawFrame::registers(frame));
            (0..=bytecode.parameter_count).for_each(|register| base.add(register).write(Value::MISSING));
            registers
                .iter()
                .for_each(|&(register, source)| base.add(register.into()).write(read(cx, &objects, source)));
            (*frame).set_position(*pc);
            result = bytecode.ops[*pc].destination().map_or(null_mut(), |dst| base.add(dst.into()));
        }
    }
    outermost
}

/// Gives the innermost frame the outcome of the call that it is in.
unsafe fn finish_call(cx: &mut Context, result: Option<Value>) -> Result<()> {
    let value = result.ok_or_else(|| take_pending(cx))?;
    let frame = cx.thread.frame;
    // SAFETY: the frame is at an op that calls, which has a destination and a successor.
    unsafe {
        RawFrame::registers(frame).add((*(*frame).pc).dst.into()).write(value);
        (*frame).pc = (*frame).pc.add(1);
    }
    Ok(())
}
