//! The interpreter's loop.

use std::rc::Rc;

use super::call::{begin_call, call_native_rule, with_values};
use super::frame::{Operands, RawFrame};
use super::prims::apply;
use super::step::{Opcode, Step};
use super::unwind::unwind;
use crate::sites::{Action, Arguments, Rule, SiteOwner, Term};
use crate::{Closure, Context, Error, Field, Gc, Native, Prim, Result, Shape, Value};

/// Runs the innermost frame from its `pc`, or unwinds from there if `start` is an error, until `entry` has returned.
///
/// # Safety
/// `entry` is the innermost frame or one below it, with only interpreter frames in between.
pub(crate) unsafe fn run(cx: &mut Context, entry: *mut RawFrame, start: Result<()>) -> Result<Value> {
    let polled = start.and_then(|()| if cx.needs_attention() { cx.attend_between_steps() } else { Ok(()) });
    let mut outcome = polled.map_err(|error| (error, false));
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

/// Runs until `entry` returns or a step fails. The flag says that the innermost frame is already in the traceback.
#[inline(never)]
unsafe fn execute(cx: &mut Context, entry: *mut RawFrame) -> Result<Value, (Error, bool)> {
    // SAFETY: the compiler keeps registers, indices and jumps in bounds, a frame keeps its code alive, and a step has
    // a rule of the form that its opcode names.
    unsafe {
        let mut frame = cx.thread.frame;
        let mut pc = (*frame).pc;
        'steps: loop {
            let step = &*pc;
            macro_rules! register {
                ($name:ident) => {
                    *RawFrame::registers(frame).add(step.$name.into())
                };
            }
            macro_rules! go_to {
                ($next:expr) => {{
                    pc = $next;
                    continue 'steps;
                }};
            }
            macro_rules! produce {
                ($value:expr) => {{
                    register!(dst) = $value;
                    go_to!(pc.add(1))
                }};
            }
            macro_rules! jump_if {
                ($jump:expr, $outcome:expr) => {{
                    let (jump, outcome): (*const Step, bool) = ($jump, $outcome);
                    // A conditional move here would make the next dispatch wait for the comparison.
                    if outcome == (*jump).flag {
                        go_to!(std::hint::black_box(jump.offset((*jump).number.get() as isize)))
                    }
                    go_to!(jump.add(1))
                }};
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
            macro_rules! call {
                ($count:expr, $value:expr) => {{
                    let callee = RawFrame::end(frame).cast();
                    if let Some(value) = fallible!(begin_call(cx, callee, &raw mut register!(dst), $count, $value)) {
                        produce!(value)
                    }
                    (frame, pc) = (callee, (*callee).pc);
                    if cx.needs_attention() {
                        fallible!(cx.attend_between_steps());
                    }
                    continue 'steps;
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
                    frame = (*frame).parent;
                    go_to!((*frame).pc.add(1))
                }};
            }
            // Goes on to another step, unless the rule is invalid or does not accept the arguments.
            macro_rules! precompiled {
                ($opcode:ident $(, $finish:ident)?) => {{
                    let rule = current_rule(step);
                    let third = || Operands::new(RawFrame::registers(frame), step.operands.cast()).get(2);
                    if rule.is_valid()
                        && let Some(value) = rule.form.attempt(Opcode::$opcode, cx, register!(a), register!(b), third)
                    {
                        precompiled!(@finish value $($finish)?)
                    }
                }};
                (@finish $value:ident) => { produce!($value) };
                (@finish $value:ident test) => {{
                    register!(dst) = $value;
                    if step.flag {
                        jump_if!(pc.add(1), $value == Value::TRUE)
                    }
                    go_to!(pc.add(1))
                }};
            }
            let args = || Operands::new(RawFrame::registers(frame), step.operands.cast());
            let (index, count) = (|| step.number.get() as usize, || step.operands.len());
            let field = || Field::mutable(step.number.get() as u16);

            match step.opcode.get() {
                Opcode::Move => produce!(register!(a)),
                Opcode::Constant => produce!(Value::from_bits(step.number.get() as u64)),
                Opcode::Environment => produce!((*frame).code.get(cx).environment),
                Opcode::Literal => {
                    step.settle(fallible!((*frame).code.literal(cx, index())));
                    continue;
                }
                Opcode::Load => produce!(register!(a).load(field())),
                Opcode::Store => {
                    register!(a).store(cx, field(), register!(b));
                    go_to!(pc.add(1))
                }
                Opcode::Prim => produce!(run_prim(cx, frame, step)),
                Opcode::Native => produce!(fallible!(run_native(cx, frame, step))),
                Opcode::Closure => produce!(fallible!(make_closure(cx, frame, step))),
                Opcode::Call => {
                    let args = args();
                    call!(count(), |_, index| args.get(index))
                }
                Opcode::Jump => go_to!(pc.offset(step.number.get() as isize)),
                Opcode::JumpIfSame => jump_if!(pc, register!(a) == register!(b)),
                Opcode::JumpIfTruthy => jump_if!(pc, register!(a).is_truthy()),
                Opcode::Loop => {
                    if cx.needs_attention() {
                        fallible!(cx.attend_between_steps());
                    }
                    pc = pc.offset(step.number.get() as isize);
                    #[cfg(feature = "jit")]
                    {
                        let budget = &mut (*(*frame).code.as_ptr()).loop_budget;
                        *budget -= 1;
                        if *budget < 0 {
                            if let Some(value) = fallible!(crate::jit::on_loop_budget_spent(cx, frame)) {
                                finish!(value)
                            }
                            (frame, pc) = (cx.thread.frame, (*cx.thread.frame).pc);
                        }
                    }
                    continue;
                }
                Opcode::Return => finish!(register!(a)),
                Opcode::Throw => {
                    (*frame).pc = pc;
                    let thrown = register!(a);
                    let is_escape = thrown.has_object_shape(Shape::ESCAPE);
                    return Err((
                        if is_escape { Error::Leave(Gc::assume(thrown)) } else { Error::Raise(thrown) },
                        step.flag,
                    ));
                }

                Opcode::Unbound | Opcode::AnyRule => {}
                Opcode::IntAdd => precompiled!(IntAdd),
                Opcode::IntSub => precompiled!(IntSub),
                Opcode::IntMul => precompiled!(IntMul),
                Opcode::IntAnd => precompiled!(IntAnd),
                Opcode::FloatAdd => precompiled!(FloatAdd),
                Opcode::FloatSub => precompiled!(FloatSub),
                Opcode::FloatMul => precompiled!(FloatMul),
                Opcode::KnownValue => precompiled!(KnownValue),
                Opcode::KnownCell => precompiled!(KnownCell),
                Opcode::NotForeign => precompiled!(NotForeign),
                Opcode::ValueForShape => precompiled!(ValueForShape),
                Opcode::GetField => precompiled!(GetField),
                Opcode::SetField => precompiled!(SetField),
                Opcode::GetElement => precompiled!(GetElement),
                Opcode::SetElement => precompiled!(SetElement),
                Opcode::IntCompare => precompiled!(IntCompare, test),
                Opcode::FloatCompare => precompiled!(FloatCompare, test),
                Opcode::Bool => precompiled!(Bool, test),
                Opcode::Identity => precompiled!(Identity, test),
                Opcode::CallForShape => {
                    let (rule, args) = (current_rule(step), args());
                    if rule.is_valid() && register!(a).shape() == rule.form.shape {
                        let Action::Call(terms) = &rule.action else { std::hint::unreachable_unchecked() };
                        call!(terms.len(), |_, index| match *terms.get_unchecked(index) {
                            Term::Argument(position) => args.get(position),
                            Term::Constant(value) => value,
                            _ => std::hint::unreachable_unchecked(),
                        })
                    }
                }
            }

            let args = args();
            if step.opcode.get() != Opcode::AnyRule || !current_rule(step).accepts(cx, args) {
                fallible!(select_rule(cx, frame, step));
            }
            match &current_rule(step).action {
                Action::Value(term) => produce!(term.evaluate(cx, args)),
                Action::Native(..) => produce!(fallible!(call_native_rule(cx, rule_of(step).clone(), args))),
                Action::Call(terms) => call!(terms.len(), |cx, index| terms.get_unchecked(index).evaluate(cx, args)),
            }
        }
    }
}

/// # Safety
/// The step has a rule, and the result is not used once it may have adopted another.
#[inline(always)]
unsafe fn rule_of(step: &Step) -> &Rc<Rule> {
    // SAFETY: as the caller says.
    unsafe { (*step.rule.as_ptr()).as_ref().unwrap_unchecked() }
}

/// # Safety
/// As for [`rule_of`].
#[inline(always)]
unsafe fn current_rule(step: &Step) -> &Rule {
    // SAFETY: as the caller says.
    unsafe { rule_of(step) }
}

// The steps below are kept out of the loop, which then has the registers for its own state.

/// Passes `work` the step's operands.
///
/// # Safety
/// The step is one of the live frame's. The same goes for the functions below.
#[inline(always)]
unsafe fn with_operands<R>(
    cx: &mut Context,
    frame: *mut RawFrame,
    step: &Step,
    work: impl FnOnce(&mut Context, &[Value]) -> R,
) -> R {
    // SAFETY: as the caller says.
    let args = unsafe { Operands::new(RawFrame::registers(frame), step.operands.cast()) };
    with_values(cx, step.operands.len(), |_, index| args.get(index), work)
}

#[inline(never)]
unsafe fn run_prim(cx: &mut Context, frame: *mut RawFrame, step: &Step) -> Value {
    // SAFETY: as the caller says.
    unsafe { with_operands(cx, frame, step, |cx, values| apply(cx, step.target::<Prim>(), values)) }
}

#[inline(never)]
unsafe fn run_native(cx: &mut Context, frame: *mut RawFrame, step: &Step) -> Result<Value> {
    // SAFETY: as the caller says.
    unsafe { with_operands(cx, frame, step, |cx, values| step.target::<Native>().invoke(cx, values)) }
}

#[inline(never)]
unsafe fn make_closure(cx: &mut Context, frame: *mut RawFrame, step: &Step) -> Result<Value> {
    // SAFETY: as the caller says.
    unsafe {
        let code = (*frame).code.child(cx, step.number.get() as usize)?;
        Ok(with_operands(cx, frame, step, |cx, values| Closure::new(cx, code, values.iter().copied()).into()))
    }
}

/// Finds or makes the rule for a site whose L0 missed.
#[inline(never)]
unsafe fn select_rule(cx: &mut Context, frame: *mut RawFrame, step: &Step) -> Result<()> {
    // SAFETY: as the caller says. A site changes only through its cells.
    unsafe {
        let (code, index) = ((*frame).code, step.number.get() as usize);
        let site = &*code.get(cx).sites.as_ptr().add(index);
        let owner = SiteOwner {
            object: code.into(),
            environment: code.get(cx).environment,
            binder: &(*frame).bytecode().sites[index].0,
        };
        step.adopt(with_operands(cx, frame, step, |cx, values| site.select(cx, owner, values))?);
    }
    Ok(())
}
