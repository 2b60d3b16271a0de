//! When to compile, and when to give up on what was compiled.
//!
//! Code whose guards keep failing runs on while its replacement is made. Each replacement makes the function wait
//! twice as long for the next, and after a few it is compiled to call its sites rather than exit, so it always settles.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::abi::MAX_ARGUMENTS;
use super::build::{Fallback, Plan, build};
use super::compiled::{Compiled, Status};
use super::compiler::{Job, Mailbox};
use super::exit::ExitKind;
use super::lower::{Linkage, MachineCode};
use crate::interpreter::RawFrame;
use crate::objects::Code;
use crate::sites::Dependent;
use crate::{Context, Gc, Result, Tier, Value};

/// A loop is hot once it has spent the function's budget this many times.
const HOT_LOOP_EXPIRIES: u32 = 32;
/// The same, in a function whose next call will run compiled code anyway.
const HOT_LOOP_EXPIRIES_IF_COMPILED: u32 = 512;
/// A short script would end before its code was ready, so in a young scope only what is very hot is compiled. A scope
/// is young for this many requests, which is some tens of milliseconds.
const YOUNG_SCOPE_REQUESTS: u32 = 20_000;
const VERY_HOT_REQUESTS: u32 = 2000;
/// Code that spends its time in builtins makes few requests, so the clock ends a scope's youth too, for what is warm.
const YOUTH: Duration = Duration::from_millis(10);
const WARM_REQUESTS: u32 = 64;
/// A snapshot takes the script's own time, and goes stale. So none is taken until the compiler is nearly ready for it,
/// and then it is of whatever asks next, which is likely to be what is hottest.
const MAX_QUEUED: usize = 2;
const MAX_SPECULATIVE_SETBACKS: u32 = 12;
/// Setbacks are normal while a program reaches its rarer paths, so the first few do not lengthen the wait.
const FREE_SETBACKS: u32 = 4;

/// The threshold, lengthened for a function that has had setbacks.
fn budget(cx: &Context, code: Gc<Code>) -> i32 {
    let doublings = code.get(cx).tiering.setbacks.saturating_sub(FREE_SETBACKS).min(20);
    (u64::from(cx.runtime().options().compile_threshold) << doublings).min(i32::MAX as u64) as i32
}

/// Called with the budget already reset to its greatest, the first time that `code` is called and whenever it runs out.
pub(crate) fn on_call_budget_spent(cx: &mut Context, code: Gc<Code>) {
    let tier = cx.runtime().options().tier;
    if tier == Tier::Interpret {
        return;
    }
    let state = &mut code.get_mut(cx).tiering;
    let was_invalidated = state.calls.compiled.take().is_some();
    state.setbacks += u32::from(was_invalidated);
    let is_hot = std::mem::replace(&mut state.is_counting, true) && !was_invalidated;
    let budget = budget(cx, code);
    (code.get_mut(cx).call_budget, code.get_mut(cx).loop_budget) = (budget, budget);
    if is_hot || budget == 0 {
        request(cx, code, None, false);
    } else if tier == Tier::Compile {
        request(cx, code, None, true);
    }
}

/// Called when `frame`, the innermost, is at a loop's header. If it moves to compiled code, that either returns the
/// frame's result or leaves one or more frames in its place.
///
/// # Safety
/// `frame` is the innermost frame.
pub(crate) unsafe fn on_loop_budget_spent(cx: &mut Context, frame: *mut RawFrame) -> Result<Option<Value>> {
    // SAFETY: the frame is live.
    let (code, pc, parent, result) = unsafe { ((*frame).code, (*frame).position(), (*frame).parent, (*frame).result) };
    // SAFETY: only the registers that are live, and so initialised, are read.
    let registers =
        unsafe { std::slice::from_raw_parts(RawFrame::registers(frame), (*frame).bytecode().register_count) };
    let Some(entry) = hot_loop(cx, code, pc, registers).and_then(|compiled| compiled.get(cx).machine.as_ref()) else {
        return Ok(None);
    };
    let entry = entry.loop_entry();
    cx.stats.loop_entries += 1;
    cx.thread.frame = parent;
    // SAFETY: the code was compiled for this loop, and reads the registers before it calls anything. An exit rebuilds
    // the frame at the same address, but does not know where its result goes.
    unsafe {
        let value = entry(cx, registers.as_ptr());
        if cx.thread.frame == parent {
            RawFrame::push(cx, frame, code, result);
        }
        (*frame).result = result;
        cx.thread.pending.take().map_or(Ok(value), Err)
    }
}

/// The code to run for the loop at `pc`, if there is any.
fn hot_loop(cx: &mut Context, code: Gc<Code>, pc: usize, registers: &[Value]) -> Option<Gc<Compiled>> {
    let tier = cx.runtime().options().tier;
    code.get_mut(cx).loop_budget = if tier == Tier::Interpret { i32::MAX } else { budget(cx, code) };
    let current = code.get_mut(cx).tiering.target(Some(pc)).compiled;
    let is_invalid = current.is_some_and(|compiled| compiled.get(cx).status.is_invalid.get());
    let is_worn = current.is_some_and(|compiled| compiled.get(cx).patience == 0);
    let state = &mut code.get_mut(cx).tiering;
    let wanted = match tier {
        Tier::Interpret => return None,
        Tier::Compile => 1,
        Tier::Adaptive if state.is_compiled() || state.calls.queued.is_some() => HOT_LOOP_EXPIRIES_IF_COMPILED,
        Tier::Adaptive => HOT_LOOP_EXPIRIES,
    };
    state.setbacks += u32::from(is_invalid);
    let target = state.target(Some(pc));
    if is_invalid {
        (target.compiled, target.expiries) = (None, 0);
    }
    target.expiries = target.expiries.saturating_add(1);
    if is_worn && !is_invalid || target.compiled.is_none() && target.expiries >= wanted {
        request(cx, code, Some((pc, registers)), false);
        code.get_mut(cx).call_budget = 0;
    }
    code.get_mut(cx).tiering.target(Some(pc)).compiled.filter(|compiled| !compiled.get(cx).status.is_invalid.get())
}

/// Notes that `compiled` took an exit, and replaces it if that happens often.
pub(super) fn on_exit(cx: &mut Context, compiled: Gc<Compiled>, kind: ExitKind) {
    let Compiled { code, loop_pc, ref status, patience, .. } = *compiled.get(cx);
    let (is_invalid, is_installed) = (status.is_invalid.get(), status.is_installed.get());
    let is_failure = matches!(kind, ExitKind::Guard | ExitKind::Hoisted);
    if is_failure && cx.runtime().options().deopt_stress && cx.jit.guards_to_forced_exit == 0 {
        cx.stats.deoptimizations += 1;
        // The interval varies, so that every guard of a loop gets its turn.
        cx.jit.guards_to_forced_exit = 1 + (cx.stats.deoptimizations * 17 % 251) as i32;
        return;
    }
    cx.stats.deoptimizations += u64::from(is_failure || is_invalid);
    if is_failure && patience > 0 && !is_invalid {
        compiled.get_mut(cx).patience -= 1;
        code.get_mut(cx).tiering.has_hoisted_wrongly |= kind == ExitKind::Hoisted;
        code.get_mut(cx).tiering.setbacks += u32::from(patience == 1);
    }
    let is_spent = kind == ExitKind::Warm || (is_failure && patience <= 1);
    if is_spent && is_installed && loop_pc.is_none() {
        request(cx, code, None, false);
    }
}

/// Compiles `code`, now or in the background, or raises its priority if it is queued already. A request that is
/// turned down is made again when the budget next runs out.
fn request(cx: &mut Context, code: Gc<Code>, running_loop: Option<(usize, &[Value])>, is_unprofiled: bool) {
    let loop_pc = running_loop.map(|(pc, _)| pc);
    if let Some(priority) = &code.get_mut(cx).tiering.target(loop_pc).queued {
        priority.fetch_add(1, Relaxed);
        return;
    }
    let lambda = code.get(cx).prototype.lambda();
    if loop_pc.is_none() && (lambda.parameters().len() >= MAX_ARGUMENTS || lambda.starts_interpreted()) {
        return;
    }
    let is_background = cx.runtime().options().background_compile && cx.runtime().options().tier == Tier::Adaptive;
    if is_background && (count_request(cx, code) || cx.jit.queued.len() >= MAX_QUEUED) {
        return;
    }
    let (compiled, job) = snapshot(cx, code, running_loop, is_unprofiled);
    let runtime = cx.runtime().clone();
    let job = if is_background {
        let mailbox = cx
            .jit
            .mailbox
            .get_or_insert_with(|| Arc::new(Mailbox { finished: Default::default(), signals: cx.signals.clone() }));
        let priority = Arc::<AtomicU32>::default();
        let Some(job) = runtime.compiler.submit(job, priority.clone(), mailbox) else {
            code.get_mut(cx).tiering.target(loop_pc).queued = Some(priority);
            return cx.jit.queued.push(compiled);
        };
        job
    } else {
        job
    };
    install(cx, compiled, runtime.compiler.compile_now(job));
}

/// Returns whether the request is too early in the scope's life to be worth granting.
fn count_request(cx: &mut Context, code: Gc<Code>) -> bool {
    cx.jit.requests = cx.jit.requests.saturating_add(1);
    let own = code.get(cx).tiering.requests.saturating_add(1);
    code.get_mut(cx).tiering.requests = own;
    let mut is_old = || cx.jit.first_warm.get_or_insert_with(Instant::now).elapsed() >= YOUTH;
    own < VERY_HOT_REQUESTS && !(own >= WARM_REQUESTS && is_old()) && cx.jit.requests < YOUNG_SCOPE_REQUESTS
}

fn snapshot(
    cx: &mut Context,
    code: Gc<Code>,
    running_loop: Option<(usize, &[Value])>,
    is_unprofiled: bool,
) -> (Gc<Compiled>, Job) {
    let Code { tiering: state, prototype, .. } = code.get(cx);
    let keeps_frames_inspectable = cx.jit.keeps_frames_inspectable || prototype.lambda().is_inspectable();
    let fallback = match state.setbacks {
        _ if is_unprofiled => Fallback::CallWhileWarming,
        0..MAX_SPECULATIVE_SETBACKS => Fallback::Exit,
        _ => Fallback::Call,
    };
    let may_hoist = fallback == Fallback::Exit && !state.has_hoisted_wrongly;
    let snapshot = build(cx, Plan { code, running_loop, fallback, may_hoist, keeps_frames_inspectable });

    let budget = budget(cx, code);
    let status = Rc::new(Status {
        is_invalid: Cell::new(false),
        countdown: Cell::new(budget),
        is_installed: Cell::new(false),
        code,
    });
    let privacy = (!keeps_frames_inspectable).then(|| &*cx.jit.frames_are_private.get_or_insert_default());
    snapshot
        .assumptions
        .values()
        .chain(privacy)
        .for_each(|assumption| assumption.add_dependent(Rc::downgrade(&status) as _));
    let (loop_pc, patience) = (running_loop.map(|(pc, _)| pc), (budget as u32).max(2));
    let compiled = cx.alloc_internal(Compiled {
        code,
        loop_pc,
        status: status.clone(),
        retained: snapshot.retained,
        machine: None,
        patience,
    });
    cx.stats.compilations += 1;
    cx.stats.calls_inlined += snapshot.calls_inlined;
    code.get_mut(cx).tiering.graph_size = snapshot.graph.nodes.len();
    let name = code.get(cx).prototype.lambda().name().replace(|c: char| !c.is_alphanumeric(), "_");
    let linkage = Linkage {
        name: format!("{:04}-{name}{}", cx.stats.compilations, if loop_pc.is_some() { "-loop" } else { "" }),
        compiled,
        parameter_count: loop_pc.is_none().then(|| 1 + code.get(cx).prototype.lambda().parameters().len()),
        keeps_frames_inspectable,
        forces_exits: cx.runtime().options().deopt_stress,
        is_invalid: status.is_invalid.as_ptr().expose_provenance(),
        countdown: status.countdown.as_ptr().expose_provenance(),
        poll_word: cx.signals.word.as_ptr().expose_provenance(),
    };
    let save_as = cx.runtime().options().save_code.as_ref().map(|directory| directory.join(&linkage.name));
    (compiled, Job { graph: snapshot.graph, linkage, may_hoist, save_as })
}

/// Takes what the compiler thread has finished.
pub(crate) fn install_finished(cx: &mut Context) {
    let finished = cx.jit.mailbox.as_ref().map(|mailbox| std::mem::take(&mut *mailbox.finished.lock()));
    for (compiled, machine) in finished.into_iter().flatten() {
        cx.jit.queued.retain(|&queued| queued != compiled);
        install(cx, compiled, machine);
    }
}

fn install(cx: &mut Context, compiled: Gc<Compiled>, machine: Option<MachineCode>) {
    let Compiled { code, loop_pc, ref status, .. } = *compiled.get(cx);
    let (status, entry) = (status.clone(), machine.as_ref().map(MachineCode::entry));
    machine.iter().for_each(|machine| cx.account(machine.bytes()));
    compiled.get_mut(cx).machine = machine;
    if entry.is_none() {
        status.invalidate();
    }
    let target = code.get_mut(cx).tiering.target(loop_pc);
    target.queued = None;
    // Code whose assumptions broke while it was compiled is recorded too, so that it counts as a setback.
    if let Some(replaced) = target.compiled.replace(compiled) {
        replaced.get(cx).status.is_installed.set(false);
    }
    if loop_pc.is_none() {
        status.is_installed.set(!status.is_invalid.get());
        code.get(cx).tiering.set_entry(entry.filter(|_| status.is_installed.get()));
        code.get_mut(cx).call_budget = 0;
    }
}
