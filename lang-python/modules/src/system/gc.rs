//! `gc`.

use lang_python::import::ModuleDef;
use lang_python::prelude::*;

pub static MODULE: ModuleDef = ModuleDef::native("gc", &[functions::NATIVES]);

/// Whether the script has asked for collection to be off. It goes on regardless, since nothing else frees memory.
#[derive(Trace)]
struct Disabled(bool);

#[natives]
mod functions {
    /// Collects the whole heap, and runs the finalisers of what has died. What died is not counted.
    #[native]
    fn collect(cx: &mut Context, #[named] _generation: Option<i64>) -> Result<i32> {
        cx.collect_garbage().map(|()| 0)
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
