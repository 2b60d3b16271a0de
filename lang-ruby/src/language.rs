//! Ruby, as the runtime sees it.

use std::sync::{Arc, OnceLock};

use dlr_core::interface::{Interface, Stub};
use dlr_core::natives::NativeFunction;
use dlr_core::protocol::Message;
use dlr_core::{ErrorReport, Fault, FrameMark, Lambda, LanguageContext, Prototype, Source, SyntaxError};

use crate::builtins::exception::{self, Exception};
use crate::lower::{Mode, lower};
use crate::model::lexical::Lexical;
use crate::prelude::*;

/// A library that `require` finds inside the binary.
#[derive(Clone, Copy, Debug)]
pub struct Library {
    /// What `require` calls it.
    pub name: &'static str,
    /// Its Ruby source.
    pub source: &'static str,
    /// Native functions, by the name of the top-level module that gets them before the source runs.
    pub natives: &'static [(&'static str, &'static [NativeFunction])],
}

/// The Ruby language.
pub struct Ruby {
    libraries: &'static [Library],
    /// Each library's source, lowered when a scope first requires it.
    lowered: Box<[OnceLock<Result<Prototype, SyntaxError>>]>,
}

impl Ruby {
    /// Ruby, with `libraries` built in.
    pub fn new(libraries: &'static [Library]) -> Self {
        Self { libraries, lowered: libraries.iter().map(|_| OnceLock::new()).collect() }
    }

    fn of(cx: &Context) -> Option<&Self> {
        (&**cx.runtime().language(state(cx).id) as &dyn std::any::Any).downcast_ref()
    }

    pub(crate) fn library(cx: &Context, name: &str) -> Option<&'static Library> {
        Self::of(cx)?.libraries.iter().find(|library| library.name == name)
    }

    pub(crate) fn library_code(cx: &Context, name: &str) -> Option<Result<Prototype, SyntaxError>> {
        let ruby = Self::of(cx)?;
        let (library, lowered) = ruby.libraries.iter().zip(&ruby.lowered).find(|(library, _)| library.name == name)?;
        let source = || Arc::new(Source::new(format!("<library:{name}>"), library.source));
        Some(lowered.get_or_init(|| lower(&source(), Mode::File, &[]).map(Prototype::from)).clone())
    }
}

impl LanguageContext for Ruby {
    fn names(&self) -> &[&str] {
        &["ruby", "rb"]
    }

    fn extensions(&self) -> &[&str] {
        &["rb"]
    }

    fn compile(&self, source: &Arc<Source>, variables: &[Name]) -> Result<Lambda, SyntaxError> {
        lower(source, Mode::Scope, variables)
    }

    fn diagnose(&self, source: &Arc<Source>, variables: &[Name]) -> dlr_core::Diagnosis {
        crate::lower::diagnosis::diagnose(source, variables)
    }

    fn type_stubs(&self, interface: &Interface) -> Vec<Stub> {
        crate::stubs::write(interface)
    }

    fn environment(&self, cx: &mut Context, _: &Arc<Source>) -> Result<Value> {
        State::install(cx);
        Ok(Lexical::top_level(cx, true).into())
    }

    fn bind(
        &self,
        cx: &mut Context,
        rule: &mut RuleBuilder,
        message: &Message,
        args: &[Operand],
    ) -> Result<Option<Expr>> {
        if cx.state::<State>().is_none() {
            // Text among the arguments could not become Strings until now.
            State::install(cx);
            return dlr_core::protocol::bind_in(cx, rule, state(cx).id, message, args);
        }
        crate::interop::answer(cx, rule, message, args)
    }

    fn adopt_text(&self, cx: &Context, text: Gc<Text>) -> Result<Value> {
        if cx.state::<State>().is_none() {
            return Ok(text.into());
        }
        Ok(crate::interop::adopt_text(cx, text, text.shape().is_frozen(cx)))
    }

    fn decode_text(&self, cx: &Context, text: Gc<Text>) -> Option<String> {
        crate::builtins::encoding::transcode::to_utf8(text.bytes(cx), text.encoding(cx))
    }

    fn is_symbol(&self, cx: &Context, text: Gc<Text>) -> bool {
        is_symbol(cx, text.into())
    }

    fn exception_for(&self, cx: &mut Context, fault: Fault) -> Result<Value> {
        State::install(cx);
        Ok(exception::from_fault(cx, fault).into())
    }

    fn record_frame(&self, cx: &mut Context, exception: Value, _: FrameMark) {
        if let Some(exception) = exception.downcast::<Exception>(cx) {
            exception::capture_backtrace(cx, exception);
        }
    }

    fn report(&self, cx: &mut Context, exception: Value) -> Result<ErrorReport> {
        exception::report(cx, exception)
    }

    fn load_library(&self, cx: &mut Context, name: &str) -> Result<()> {
        State::install(cx);
        send(cx, state(cx).main(cx), "require", &[string(cx, name).value()]).map(drop)
    }

    fn import_module(&self, cx: &mut Context, name: &str) -> Result<Value> {
        crate::interop::import_module(cx, name)
    }

    fn finish_program(&self, cx: &mut Context) -> Result<()> {
        let globals = cx.state::<State>().and_then(State::existing_globals);
        if globals.is_some_and(|globals| globals.value_of(cx, "$__exit_hooks").is_some()) {
            send(cx, Builtin::Kernel.module(cx).into(), "__run_exit_hooks", &[])?;
        }
        Ok(())
    }
}
