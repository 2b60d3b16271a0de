//! What a language gives the runtime.

use std::any::Any;
use std::sync::Arc;

use crate::interface::{Interface, Stub};
use crate::protocol::{Conversion, ExceptionKind, Message};
use crate::{
    Closure, Context, Diagnosis, Expr, Fault, FaultKind, FrameMark, Gc, Lambda, Location, Name, Native, Operand,
    Result, RuleBuilder, Source, SyntaxError, Text, Value,
};

/// A language's position in its runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LanguageId(pub(crate) u8);

impl LanguageId {
    /// Owns what is the same in every language, such as numbers, and what belongs to none.
    pub const CORE: Self = Self(0);
}

impl crate::Trace for LanguageId {
    fn trace(&self, _: &mut crate::Tracer) {}
}

/// An uncaught exception, in terms that a host can use.
#[derive(Clone, Debug, Default)]
pub struct ErrorReport {
    /// The name of its class.
    pub type_name: String,
    /// Its message.
    pub message: String,
    /// Where it was raised, innermost frame first.
    pub frames: Vec<Location>,
    /// The status, if the exception is the script's request to exit.
    pub exit_status: Option<i32>,
    /// The fault that it was made from, if any.
    pub fault: Option<Fault>,
}

/// A language. One instance serves all the scopes of a runtime; what it keeps per scope goes in [`Context::state`].
pub trait LanguageContext: Any + Send + Sync {
    /// The names that hosts ask for it by, in lower case; the first is its own.
    fn names(&self) -> &[&str];

    /// Its file extensions, in lower case and without the dot.
    fn extensions(&self) -> &[&str] {
        &[]
    }

    /// Lowers `source` to a lambda of no parameters that runs it against a scope's variables. `variables` are the
    /// names that the scope has, when that is known. The result is shared between scopes, so it holds no heap values.
    fn compile(&self, source: &Arc<Source>, variables: &[Name]) -> Result<Lambda, SyntaxError>;

    /// The errors and warnings that parsing `source` finds. An error that only [`LanguageContext::compile`] finds may
    /// be left out.
    fn diagnose(&self, _source: &Arc<Source>, _variables: &[Name]) -> Diagnosis {
        Diagnosis::default()
    }

    /// Files that declare `interface` to the language's editors and type checkers.
    fn type_stubs(&self, _interface: &Interface) -> Vec<Stub> {
        Vec::new()
    }

    /// What [`Expr::environment`] yields when compiled `source` runs in this scope.
    fn environment(&self, cx: &mut Context, _source: &Arc<Source>) -> Result<Value> {
        Ok(cx.variables().into())
    }

    /// Answers `message` to `args[0]`, which is one of this language's objects or is owned by [`LanguageId::CORE`].
    /// Its shape is already required, and no argument is another language's text. `None` declines.
    fn bind(
        &self,
        _cx: &mut Context,
        _rule: &mut RuleBuilder,
        _message: &Message,
        _args: &[Operand],
    ) -> Result<Option<Expr>> {
        Ok(None)
    }

    /// Converts another language's text, or the host's, to this language's own. It is binary, ASCII or valid UTF-8.
    /// This runs no script code.
    fn adopt_text(&self, _cx: &Context, text: Gc<Text>) -> Result<Value> {
        Ok(text.into())
    }

    /// One of this language's texts, in an encoding of its own, as UTF-8. `None` if it is not valid.
    fn decode_text(&self, _cx: &Context, _text: Gc<Text>) -> Option<String> {
        None
    }

    /// Whether one of this language's texts is a symbol, which a language that adopts it should hand back as one.
    fn is_symbol(&self, _cx: &Context, _text: Gc<Text>) -> bool {
        false
    }

    /// Makes an exception of `fault`. It runs no script code, since the stack may be full.
    fn exception_for(&self, cx: &mut Context, fault: Fault) -> Result<Value> {
        Ok(cx.alloc_internal(PlainException(fault)).into())
    }

    /// Called for each visible frame, of any language, that one of this language's exceptions reaches, starting with
    /// the one that raised it. That frame is the first of [`Context::frames`]. It runs no script code.
    fn record_frame(&self, _cx: &mut Context, _exception: Value, _mark: FrameMark) {}

    /// Describes one of this language's exceptions.
    fn report(&self, cx: &mut Context, exception: Value) -> Result<ErrorReport> {
        let fault = exception.downcast::<PlainException>(cx).map(|plain| plain.get(cx).0.clone());
        let message = fault.as_ref().map_or_else(|| format!("{exception:?}"), ToString::to_string);
        Ok(ErrorReport { type_name: "Error".into(), message, fault, ..ErrorReport::default() })
    }

    /// Loads a library by name, as the language's own statement for that would.
    fn load_library(&self, _cx: &mut Context, name: &str) -> Result<()> {
        Err(FaultKind::NotImplemented.error(format!("cannot load {name}: {} has no libraries", self.names()[0])))
    }

    /// Loads a library for another language, and returns the object whose members are what it defines.
    fn import_module(&self, cx: &mut Context, name: &str) -> Result<Value> {
        self.load_library(cx, name).map(|()| Value::NIL)
    }

    /// Called when a program has run to its end or failed, for whatever the language runs at exit.
    fn finish_program(&self, _cx: &mut Context) -> Result<()> {
        Ok(())
    }
}

/// The exception of a language that has none of its own.
#[derive(crate::Trace)]
struct PlainException(#[trace(skip)] Fault);

/// The owner of [`LanguageId::CORE`]'s objects.
pub(crate) struct Neutral;

impl LanguageContext for Neutral {
    fn names(&self) -> &[&str] {
        &["core"]
    }

    fn compile(&self, source: &Arc<Source>, _: &[Name]) -> Result<Lambda, SyntaxError> {
        Err(SyntaxError::new(source, source.first_line, 0, "the core has no syntax"))
    }

    fn bind(&self, cx: &mut Context, _: &mut RuleBuilder, message: &Message, args: &[Operand]) -> Result<Option<Expr>> {
        if *message == Message::Convert(Conversion::Exception) && args[0].value.is::<PlainException>(cx) {
            let kind = |cx: &Context, args: &[Value]| {
                let kind = Gc::<PlainException>::assume(args[0]).get(cx).0.kind;
                Ok(cx.alloc_internal(ExceptionKind::Like(kind)).into())
            };
            return Ok(Some(Native::leaf("exception_kind", kind).call([args[0].expr.clone()])));
        }
        let is_positional_call = matches!(message, Message::Invoke(call) if call.keywords.is_empty());
        Ok((is_positional_call && args[0].value.is::<Closure>(cx))
            .then(|| args[0].expr.clone().call(Operand::exprs(&args[1..]))))
    }
}
