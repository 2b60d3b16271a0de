//! `gc`.

use dlr_core::Native;
use lang_python::import::ModuleDef;
use lang_python::objects::generator::unawaited;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("gc", &[functions::NATIVES]);

/// Whether the script has asked for collection to be off. It goes on regardless, since nothing else frees memory.
#[derive(Trace)]
struct Disabled(bool);

/// Overwrites the stack beyond its caller. The frames of the next call have gaps, in which the collector would find
/// whatever earlier calls left there.
#[inline(never)]
fn scrub_stack(_: &mut Context, _: &[Value]) -> Result<Value> {
    std::hint::black_box(&[std::hint::black_box(0_usize); 1024]);
    Ok(Value::NIL)
}
#[natives]
mod functions {
    /// Both steps are called straight from the interpreter, so that the second runs where the first has been.
    /// Their operands overwrite the interpreter's buffer for those.
    fn scrubbed(_: &mut Context, _: &mut RuleBuilder, args: &[Operand]) -> Result<Option<Expr>> {
        let steps = [Native::new("scrub_stack", scrub_stack), Native::new("collect", |cx, _| collect(cx, None))];
        Ok(args.is_empty().then(|| Expr::sequence(steps.map(|step| step.call(vec![Expr::nil(); 8])))))
    }

    /// Collects the whole heap, and runs the finalisers of what has died. What died is not counted.
    #[native(inline = scrubbed)]
    fn collect(cx: &mut Context, #[named] _generation: Option<i64>) -> Result<Value> {
        unawaited::let_go(cx);
        cx.collect_garbage().map(|()| Value::int(0))
    }

    #[native]
    fn enable(cx: &mut Context) {
        cx.set_state(Disabled(false));
    }

    #[native]
    fn disable(cx: &mut Context) {
        cx.set_state(Disabled(true));
    }

    #[native]
    fn isenabled(cx: &Context) -> bool {
        !cx.state::<Disabled>().is_some_and(|disabled| disabled.0)
    }
}
