//! Python as the runtime sees it.

use std::sync::Arc;

use dlr_core::interface::{Interface, Stub};
use dlr_core::protocol::Message;
use dlr_core::{Encoding, ErrorReport, Fault, FrameMark, Lambda, LanguageContext, Source, SyntaxError};

use crate::import::{Compiled, Library};
use crate::lower::{self, Options};
use crate::objects::{exception, str, traceback};
use crate::prelude::*;
use crate::state::{self, State};
use crate::{import, interop};

/// Python 3.14.
pub struct Python {
    pub(crate) library: &'static Library,
    pub(crate) compiled: Compiled,
}

impl Python {
    /// Python with `library` as its standard library.
    pub fn new(library: &'static Library) -> Self {
        Self { library, compiled: Compiled::default() }
    }

    pub(crate) fn of(cx: &Context) -> &Self {
        let language: &dyn std::any::Any = &**cx.runtime().language(state::state(cx).id);
        language.downcast_ref().expect("the id is Python's")
    }
}

impl LanguageContext for Python {
    fn names(&self) -> &[&str] {
        &["python", "py"]
    }

    fn extensions(&self) -> &[&str] {
        &["py"]
    }

    fn compile(&self, source: &Arc<Source>, _: &[Name]) -> Result<Lambda, SyntaxError> {
        lower::compile(
            source,
            Options { displays: source.kind == dlr_core::SourceKind::Interactive, ..Options::default() },
        )
    }

    fn diagnose(&self, source: &Arc<Source>, _: &[Name]) -> dlr_core::Diagnosis {
        lower::diagnose(source)
    }

    fn type_stubs(&self, interface: &Interface) -> Vec<Stub> {
        crate::stubs::write(interface)
    }

    fn environment(&self, cx: &mut Context, source: &Arc<Source>) -> Result<Value> {
        state::enter(cx);
        let globals = cx.variables();
        if let Some(path) = &source.path {
            import::begin_program(cx, globals, path);
        }
        Ok(globals.into())
    }

    fn bind(
        &self,
        cx: &mut Context,
        rule: &mut RuleBuilder,
        message: &Message,
        args: &[Operand],
    ) -> Result<Option<Expr>> {
        state::enter(cx);
        interop::answer(cx, rule, message, args)
    }

    fn adopt_text(&self, cx: &Context, text: Gc<Text>) -> Result<Value> {
        if cx.state::<State>().is_none() {
            return Ok(text.into());
        }
        if text.encoding(cx) == Encoding::BINARY {
            return Ok(new_bytes(cx, text.bytes(cx)));
        }
        let valid = text.as_str(cx).ok_or_else(|| value_error("text from outside Python is not valid UTF-8"))?;
        let is_symbol = cx.runtime().language(text.value().owner(cx)).is_symbol(cx, text);
        let class = if is_symbol { &str::SYMBOL } else { &str::STR };
        Ok(Text::new(cx, class.shape(cx), Encoding::UTF8, valid.as_bytes()).into())
    }

    fn is_symbol(&self, cx: &Context, text: Gc<Text>) -> bool {
        class_of(cx, text.into()).is_exactly(cx, &str::SYMBOL)
    }

    fn exception_for(&self, cx: &mut Context, fault: Fault) -> Result<Value> {
        state::enter(cx);
        Ok(exception::from_fault(cx, fault))
    }

    fn record_frame(&self, cx: &mut Context, exception: Value, mark: FrameMark) {
        traceback::record(cx, exception, mark);
    }

    fn report(&self, cx: &mut Context, exception: Value) -> Result<ErrorReport> {
        exception::report(cx, exception)
    }

    fn load_library(&self, cx: &mut Context, name: &str) -> Result<()> {
        state::enter(cx);
        import::import(cx, name)?;
        let package = name.split('.').next().unwrap_or(name);
        let module = import::import(cx, package)?;
        cx.variables().set(cx, package, module);
        Ok(())
    }

    fn import_module(&self, cx: &mut Context, name: &str) -> Result<Value> {
        state::enter(cx);
        import::import(cx, name)
    }

    fn finish_program(&self, cx: &mut Context) -> Result<()> {
        state::enter(cx);
        // Threads end first, and the files that are still open are flushed last.
        let run = |cx: &mut Context, module, function| {
            let module = import::loaded(cx, module).filter(|module| !module.is_nil());
            let function = module.map_or(Ok(None), |module| ops::try_get_attr(cx, module, function))?;
            function.map_or(Ok(()), |function| ops::call(cx, function, &[]).map(drop))
        };
        run(cx, "threading", "_shutdown")?;
        run(cx, "_thread", "_shutdown")?;
        run(cx, "atexit", "_run_exitfuncs")?;
        crate::objects::object::finalize_survivors(cx)?;
        run(cx, "_io", "_flush_all")
    }
}
