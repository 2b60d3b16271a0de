//! The interpreter's loop.

use super::call::{begin_call, call_native_rule, with_values};
use super::frame::{Operands, RawFrame};
use super::prims::apply;
use super::unwind::unwind;
use crate::bytecode::{Op, Reg};
use crate::sites::{Action, Arguments, Form, Rule, Site, SiteOwner};
use crate::{Closure, Context, Error, Gc, List, Result, Shape, Text, Value};

/// Runs the innermost frame from its `pc`, or unwinds from there if `start` is an error, until `entry` has returned.
///
/// # Safety
/// `entry` is the innermost frame or one below it, with only interpreter frames in between.
pub(crate) unsafe fn run(cx: &mut Context, entry: *mut RawFrame, start: Result<()>) -> Result<Value> {
    let mut outcome = start.and_then(|()| cx.poll()).map_err(|error| (error, false));
    loop {
        // SAFETY: as the caller says; unwinding leaves the frames in the same condition.
        unsafe {
            if let Err((error, is_again)) = outcome {
                unwind(cx, entry, error, is_again)?;
            }
            match execute(cx, entry) {
                Ok(value) => return Ok(value),
                Err(thrown) => outcome = Err(thrown),
            }
        }
    }
}

/// Runs until `entry` returns or an op fails. The flag says that the innermost frame is already in the traceback.
unsafe fn execute(cx: &mut Context, entry: *mut RawFrame) -> Result<Value, (Error, bool)> {
    // SAFETY: the compiler keeps registers, spans, indices and jumps in bounds, and a frame keeps its code alive.
    unsafe {
        let (mut frame, mut pc, mut sites, mut operands);
        macro_rules! enter {
            ($frame:expr) => {{
                frame = $frame;
                pc = (*frame).pc;
                sites = (*(*frame).code.as_ptr()).sites.as_ptr();
                operands = (*(*frame).bytecode).operands.as_ptr();
            }};
        }
        macro_rules! register {
            ($register:expr) => {
                *RawFrame::registers(frame).add(usize::from($register))
            };
        }
        macro_rules! operands_at {
            ($start:expr) => {
                Operands::new(RawFrame::registers(frame), operands.add($start as usize))
            };
        }
        // Anything that can fail may also look at the frame, so it is told where the frame is first.
        macro_rules! fallible {
            ($result:expr) => {{
                (*frame).pc = pc;
                match $result {
                    Ok(value) => value,
                    Err(error) => return Err((error, false)),
                }
            }};
        }
        macro_rules! jump {
            ($target:expr) => {
                pc = (*(*frame).bytecode).ops.as_ptr().add($target as usize)
            };
        }
        macro_rules! call {
            ($dst:expr, $count:expr, $value:expr) => {{
                let callee = RawFrame::end(frame).cast();
                match fallible!(begin_call(cx, callee, &raw mut register!($dst), $count, $value)) {
                    Some(value) => register!($dst) = value,
                    None => {
                        enter!(callee);
                        fallible!(cx.poll());
                        continue;
                    }
                }
            }};
        }
        macro_rules! finish {
            ($value:expr) => {{
                let value = $value;
                cx.thread.frame = (*frame).parent;
                if frame == entry {
                    return Ok(value);
                }
                *(*frame).result = value;
                enter!((*frame).parent);
                pc = pc.add(1);
                continue;
            }};
        }

        enter!(cx.thread.frame);
        loop {
            match *pc {
                Op::Move { dst, src } => register!(dst) = register!(src),
                Op::Constant { dst, value } => register!(dst) = value,
                Op::Environment { dst } => register!(dst) = (*frame).code.get(cx).environment,
                Op::Literal { dst, index } => {
                    register!(dst) = match (*frame).code.get(cx).literals[index as usize] {
                        Some(value) => value,
                        None => fallible!((*frame).code.literal(cx, index as usize)),
                    }
                }
                Op::Load { dst, object, field } => register!(dst) = register!(object).load(field),
                Op::Store { object, field, src } => register!(object).store(cx, field, register!(src)),
                Op::Prim { dst, index, args } => {
                    let prim = &*(*(*frame).bytecode).prims.as_ptr().add(index as usize);
                    let values = operands_at!(args.start);
                    register!(dst) = with_values(
                        cx,
                        args.length as usize,
                        |_, i| values.get(i),
                        |cx, values| apply(cx, prim, values),
                    );
                }
                Op::Native { dst, index, args } => {
                    let native = &*(*(*frame).bytecode).natives.as_ptr().add(index as usize);
                    let values = operands_at!(args.start);
                    let count = args.length as usize;
                    register!(dst) =
                        fallible!(with_values(cx, count, |_, i| values.get(i), |cx, values| native.invoke(cx, values)));
                }
                Op::Dynamic { dst, a, b, site, start } => {
                    let args = operands_at!(start);
                    let mut rule = (*sites.add(site as usize)).current.get();
                    if let Some(rule) = rule.as_ref()
                        && let Some(value) = precompiled(cx, rule, RawFrame::registers(frame), (a, b), args)
                    {
                        register!(dst) = value;
                    } else {
                        if !rule.as_ref().is_some_and(|rule| rule.accepts(cx, args)) {
                            rule = fallible!(select_rule(cx, frame, &*sites.add(site as usize), site as usize, args));
                        }
                        match &(*rule).action {
                            Action::Value(term) => register!(dst) = term.evaluate(cx, args),
                            Action::Native(..) => register!(dst) = fallible!(call_native_rule(cx, rule, args)),
                            Action::Call(terms) => {
                                call!(dst, terms.len(), |cx, i| terms.get_unchecked(i).evaluate(cx, args))
                            }
                        }
                    }
                }
                Op::Call { dst, args } => {
                    let values = operands_at!(args.start);
                    call!(dst, args.length as usize, |_, i| values.get(i));
                }
                Op::Closure { dst, child, values: span } => {
                    let (code, values) = (fallible!((*frame).code.child(cx, child as usize)), operands_at!(span.start));
                    register!(dst) = Closure::new(cx, code, (0..span.length as usize).map(|i| values.get(i))).into();
                }
                Op::Jump { target } => {
                    jump!(target);
                    continue;
                }
                Op::JumpIfSame { when, a, b, target } => {
                    if (register!(a) == register!(b)) == when {
                        jump!(target);
                        continue;
                    }
                }
                Op::JumpIfTruthy { when, src, target } => {
                    if register!(src).is_truthy() == when {
                        jump!(target);
                        continue;
                    }
                }
                Op::Loop { target } => {
                    fallible!(cx.poll());
                    jump!(target);
                    #[cfg(feature = "jit")]
                    {
                        let budget = &mut (*(*frame).code.as_ptr()).loop_budget;
                        *budget -= 1;
                        if *budget < 0 {
                            match fallible!(crate::jit::on_loop_budget_spent(cx, frame)) {
                                Some(value) => finish!(value),
                                None => enter!(cx.thread.frame),
                            }
                        }
                    }
                    continue;
                }
                Op::Return { src } => finish!(register!(src)),
                Op::Throw { is_again, src } => {
                    (*frame).pc = pc;
                    let thrown = register!(src);
                    let is_escape = thrown.has_object_shape(Shape::ESCAPE);
                    return Err((
                        if is_escape { Error::Leave(Gc::assume(thrown)) } else { Error::Raise(thrown) },
                        is_again,
                    ));
                }
            }
            pc = pc.add(1);
        }
    }
}

/// The result of `rule`, if it has a precompiled form and accepts the arguments.
#[inline(always)]
unsafe fn precompiled(
    cx: &mut Context,
    rule: &Rule,
    registers: *const Value,
    first: (Reg, Reg),
    args: Operands,
) -> Option<Value> {
    // SAFETY: these are the op's registers; a site with fewer than two arguments repeats the callee.
    let (a, b) = unsafe { (*registers.add(first.0.into()), *registers.add(first.1.into())) };
    let ints = || (a.bits() & b.bits() & 1 == 1).then_some((a.bits() as i64, b.bits() as i64));
    let floats = || a.as_float().zip(b.as_float());
    let tagged = |bits: i64| Value::from_bits(bits as u64);
    let index_into = |cx: &Context, shape| {
        let list = (a.has_object_shape(shape) && b.is_int()).then(|| Gc::<List>::assume(a))?;
        Some((list, b.assume_int() as usize)).filter(|&(list, index)| index < list.len(cx))
    };
    // SAFETY: nothing sets the form while this reference is in use.
    match *unsafe { &*rule.form.as_ptr() } {
        Form::Invalid | Form::General => None,
        Form::IntAdd => ints().and_then(|(a, b)| a.checked_add(b - 1)).map(tagged),
        Form::IntSub => ints().and_then(|(a, b)| a.checked_sub(b - 1)).map(tagged),
        Form::IntMul => ints().and_then(|(a, b)| (a - 1).checked_mul(b >> 1)).map(|product| tagged(product + 1)),
        Form::IntAnd => ints().map(|(a, b)| tagged(a & b)),
        Form::IntCompare(comparison) => ints().map(|(a, b)| Value::bool(comparison.holds(a, b))),
        Form::FloatAdd => floats().map(|(a, b)| cx.float(a + b)),
        Form::FloatSub => floats().map(|(a, b)| cx.float(a - b)),
        Form::FloatMul => floats().map(|(a, b)| cx.float(a * b)),
        Form::FloatCompare(comparison) => floats().map(|(a, b)| Value::bool(comparison.holds(a, b))),
        Form::Constant(value) => Some(value),
        Form::LoadFrom(object, field) => Some(object.load(field)),
        Form::Bool => a.as_bool().map(|_| a),
        Form::NotForeign(language) => (!Text::is_foreign(a, language)).then_some(a),
        Form::ConstantFor(shape, value) => (a.shape() == shape).then_some(value),
        Form::Load(shape, field) => a.has_object_shape(shape).then(|| a.load(field)),
        Form::Store(shape, field) => a.has_object_shape(shape).then(|| a.store(cx, field, b)).map(|()| b),
        Form::ListGet(shape) => index_into(cx, shape).map(|(list, index)| list.items(cx)[index]),
        Form::ListSet(shape) => index_into(cx, shape).map(|(list, index)| {
            list.items_mut(cx)[index] = args.get(2);
            args.get(2)
        }),
    }
}

/// Finds or makes the rule for a site whose L0 missed.
#[inline(never)]
unsafe fn select_rule(
    cx: &mut Context,
    frame: *mut RawFrame,
    site: &Site,
    index: usize,
    args: Operands,
) -> Result<*const Rule> {
    // SAFETY: the frame is live, and keeps its bytecode alive.
    let (code, bytecode) = unsafe { ((*frame).code, &*(*frame).bytecode) };
    let (binder, span) = &bytecode.sites[index];
    let count = span.length as usize;
    if let Some(rule) = site.find_cached(cx, code.into(), args, count) {
        return Ok(rule);
    }
    let owner = SiteOwner { object: code.into(), environment: code.get(cx).environment, binder };
    with_values(cx, count, |_, i| args.get(i), |cx, values| site.learn(cx, owner, values))
}
