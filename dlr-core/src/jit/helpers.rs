//! The functions that compiled code calls. Each trusts it to pass the context that it was lent, and valid arguments.

use std::slice::from_raw_parts;

use crate::heap::Header;
use crate::interpreter::{contain_panic, invoke_site, with_status};
use crate::objects::Code;
use crate::sites::SiteOwner;
use crate::{Context, Gc, List, Query, Shape, Value};

pub(super) unsafe extern "C" fn call_query(cx: &mut Context, args: *const Value, count: usize, query: &Query) -> Value {
    // SAFETY: the caller has stored this many arguments there.
    let args = unsafe { from_raw_parts(args, count) };
    // After a panic, the next poll stops the script.
    contain_panic(cx, |cx| Ok((query.1)(cx, args))).unwrap_or(Value::FALSE)
}

pub(super) unsafe extern "C" fn call_site(
    cx: &mut Context,
    args: *const Value,
    count: usize,
    code: Gc<Code>,
    index: usize,
) -> Option<Value> {
    // SAFETY: the caller has stored the arguments, and keeps the code alive. Its sites change only through cells.
    let (args, site, bytecode) =
        unsafe { (from_raw_parts(args, count), &*code.get(cx).sites.as_ptr().add(index), &*code.get(cx).bytecode) };
    let owner =
        SiteOwner { object: code.into(), environment: code.get(cx).environment, binder: &bytecode.sites[index].0 };
    with_status(cx, |cx| invoke_site(cx, site, owner, args))
}

/// A rare path that is called through a trampoline which saves every register, so that the common path spills nothing.
/// It returns its result, if any, in [`ScopeState::scratch`](super::ScopeState).
pub(super) type SlowPath = extern "C" fn(&mut Context, u64);

pub(super) extern "C" fn attend(cx: &mut Context, _: u64) {
    _ = contain_panic(cx, |cx| {
        cx.attend_quietly();
        cx.note_compiled_poll();
        Ok(())
    });
}

pub(super) extern "C" fn refill(cx: &mut Context, class: u64) {
    cx.heap.refill(class as usize);
}

pub(super) extern "C" fn allocate_large(cx: &mut Context, bytes: u64) {
    cx.jit.scratch =
        Value::from_header(cx.heap.allocate(bytes as usize, Header::new(Shape::BUFFER, Header::RECORD, 0)));
}

pub(super) extern "C" fn box_float(cx: &mut Context, bits: u64) {
    cx.jit.scratch = cx.float(f64::from_bits(bits));
}

pub(super) extern "C" fn remember(cx: &mut Context, object: u64) {
    cx.heap.remember(Value::from_bits(object));
}

pub(super) extern "C" fn grow_list(cx: &mut Context, list: u64) {
    Gc::<List>::assume(Value::from_bits(list)).grow(cx, 1);
}
