//! Starting calls: of closures, of natives, and through rules.

use std::mem::MaybeUninit;
use std::ptr::null_mut;
use std::rc::Rc;

use super::frame::RawFrame;
use super::run::run;
use crate::context::stack_overflow;
use crate::objects::Code;
use crate::sites::{Action, Arguments, Rule, Site, SiteOwner};
use crate::{CallSite, Closure, Context, FaultKind, Gc, Result, Value};

const INLINE_ARGUMENTS: usize = 8;

impl Context {
    /// Calls `closure`, with exactly one argument for each of its lambda's parameters.
    #[inline]
    pub fn call(&mut self, closure: Gc<Closure>, args: &[Value]) -> Result<Value> {
        call(self, args.len() + 1, |_, index| index.checked_sub(1).map_or(closure.into(), |index| args[index]))
    }
}

/// Calls the closure `value(0)` with the arguments from `value(1)` on, from outside the interpreter's loop.
#[inline(always)]
pub(crate) fn call(cx: &mut Context, count: usize, value: impl FnMut(&mut Context, usize) -> Value) -> Result<Value> {
    let frame = cx.thread.register_top().cast();
    // SAFETY: that is the top of the register stack, and `run` gets the frame that was just pushed.
    unsafe { begin_call(cx, frame, null_mut(), count, value)?.map_or_else(|| run(cx, frame, Ok(())), Ok) }
}

/// Calls the closure `value(0)`. If it has been compiled, returns its result; otherwise pushes its frame.
///
/// # Safety
/// `frame` is the top of the register stack.
#[inline(always)]
pub(super) unsafe fn begin_call(
    cx: &mut Context,
    frame: *mut RawFrame,
    result: *mut Value,
    count: usize,
    mut value: impl FnMut(&mut Context, usize) -> Value,
) -> Result<Option<Value>> {
    if count >= RawFrame::MAX_WORDS {
        return Err(stack_overflow());
    }
    if frame.cast() >= cx.thread.registers.end {
        cx.extend_registers(frame.cast())?;
    }
    let registers = RawFrame::registers(frame);
    // SAFETY: the stack has room for any frame before its limit. The closure keeps its code alive, and nothing
    // collects until the arguments are in a frame.
    unsafe {
        (0..count).for_each(|index| registers.add(index).write(value(cx, index)));
        let code = Gc::<Closure>::assume(*registers).code();
        let state = code.as_ptr();
        if (*state).call_budget > 0 {
            (*state).call_budget -= 1;
        } else {
            #[cfg(feature = "jit")]
            if (*state).tiering.is_compiled() || warm_up(cx, code).map(|()| (*state).tiering.is_compiled())? {
                check_arity(&*(*state).bytecode, count)?;
                return crate::jit::call(cx, code, std::slice::from_raw_parts(registers, count)).map(Some);
            }
            #[cfg(not(feature = "jit"))]
            warm_up(cx, code)?;
        }
        check_arity(&*(*state).bytecode, count)?;
        RawFrame::push(cx, frame, code, result);
    }
    Ok(None)
}

#[inline(always)]
fn check_arity(bytecode: &crate::bytecode::Bytecode, count: usize) -> Result<()> {
    if bytecode.parameter_count + 1 == count { Ok(()) } else { Err(wrong_arity(bytecode.parameter_count, count - 1)) }
}

#[cold]
fn wrong_arity(expected: usize, given: usize) -> crate::Error {
    FaultKind::Arguments.error(format!("a lambda of {expected} parameters was called with {given} arguments"))
}

/// Runs when a function's budget of calls is spent, which it is at first.
#[cold]
fn warm_up(cx: &mut Context, code: Gc<Code>) -> Result<()> {
    if code.get(cx).bytecode.is_null() {
        code.prepare(cx)?;
    }
    code.get_mut(cx).call_budget = i32::MAX;
    #[cfg(feature = "jit")]
    crate::jit::on_call_budget_spent(cx, code);
    Ok(())
}

/// Passes `work` the values `value(0)` to `value(count - 1)`, in a place that the collector sees.
#[inline(always)]
pub(super) fn with_values<R>(
    cx: &mut Context,
    count: usize,
    mut value: impl FnMut(&mut Context, usize) -> Value,
    work: impl FnOnce(&mut Context, &[Value]) -> R,
) -> R {
    let mut inline = [const { MaybeUninit::uninit() }; INLINE_ARGUMENTS];
    let values = if count <= INLINE_ARGUMENTS {
        (0..count).for_each(|index| _ = inline[index].write(value(cx, index)));
        inline.as_ptr().cast()
    } else {
        spill(cx, count, &mut value)
    };
    // SAFETY: `count` values were written there. A list is kept alive by this pointer into it, and nothing changes it.
    let result = work(cx, unsafe { std::slice::from_raw_parts(values, count) });
    std::hint::black_box(values);
    result
}

#[cold]
fn spill(cx: &mut Context, count: usize, value: &mut dyn FnMut(&mut Context, usize) -> Value) -> *const Value {
    let values: Vec<Value> = (0..count).map(|index| value(cx, index)).collect();
    crate::List::new(cx, crate::Shape::LIST, &values).items(cx).as_ptr()
}

/// Runs the native of `rule`, which is held because the native may run code that drops it from its site.
#[inline(never)]
pub(super) fn call_native_rule(cx: &mut Context, rule: Rc<Rule>, args: impl Arguments) -> Result<Value> {
    let Action::Native(native, terms) = &rule.action else { unreachable!("the caller matched the action") };
    with_values(cx, terms.len(), |cx, index| terms[index].evaluate(cx, args), |cx, values| native.invoke(cx, values))
}

#[inline]
pub(crate) fn invoke_call_site(cx: &mut Context, site: Gc<CallSite>, args: &[Value]) -> Result<Value> {
    // SAFETY: this reference into the object keeps it alive, and a site changes only through its cells.
    let CallSite { binder, site: cache, .. } = unsafe { &*site.as_ptr() };
    invoke_site(cx, cache, SiteOwner { object: site.into(), environment: Value::NIL, binder }, args)
}

/// Performs the operation of `site`, from outside the interpreter's loop.
pub(crate) fn invoke_site(cx: &mut Context, site: &Site, owner: SiteOwner, args: &[Value]) -> Result<Value> {
    let likely = site.likely_rule(args);
    let arg = |index: usize| args.get(index).copied().unwrap_or(Value::NIL);
    if let Some(rule) = likely.as_ref().filter(|rule| rule.is_valid())
        && let Some(value) = rule.form.attempt(rule.form.opcode, cx, arg(0), arg(1), || arg(2))
    {
        return Ok(value);
    }
    let rule = likely.filter(|rule| rule.accepts(cx, args)).map_or_else(|| site.select(cx, owner, args), Ok)?;
    match &rule.action {
        Action::Value(term) => Ok(term.evaluate(cx, args)),
        Action::Call(terms) => call(cx, terms.len(), |cx, index| terms[index].evaluate(cx, args)),
        Action::Native(..) => {
            cx.check_stack()?;
            call_native_rule(cx, rule, args)
        }
    }
}
