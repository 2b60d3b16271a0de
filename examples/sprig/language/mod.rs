//! Sprig: a small prototype-based language, written on the public API alone.
//!
//! `docs/adding-a-language.md` walks through it.

mod answers;
mod binders;
mod calls;
mod errors;
mod expressions;
mod lexer;
mod operators;
mod statements;
mod values;

use std::sync::Arc;

use dlr_core::protocol::{self, Message};
use dlr_core::{
    Context, ErrorReport, Expr, Fault, FrameMark, Gc, Lambda, LanguageContext, Name, Operand, Result, RuleBuilder,
    Source, SyntaxError, Text, Value,
};

use self::values::World;

/// The language. It has nothing to share between scopes, so it is empty.
pub struct Sprig;

impl dlr::Language for Sprig {
    fn into_context(self) -> Arc<dyn LanguageContext> {
        Arc::new(self)
    }
}

impl LanguageContext for Sprig {
    fn names(&self) -> &[&str] {
        &["sprig"]
    }

    fn extensions(&self) -> &[&str] {
        &["sprig"]
    }

    fn compile(&self, source: &Arc<Source>, _variables: &[Name]) -> Result<Lambda, SyntaxError> {
        statements::Parser::new(source)?.program()
    }

    fn environment(&self, cx: &mut Context, _source: &Arc<Source>) -> Result<Value> {
        World::install(cx);
        Ok(Value::NIL)
    }

    fn bind(
        &self,
        cx: &mut Context,
        rule: &mut RuleBuilder,
        message: &Message,
        args: &[Operand],
    ) -> Result<Option<Expr>> {
        if World::install(cx) {
            // Texts among the arguments could not be adopted until now.
            return protocol::bind_in(cx, rule, World::of(cx).id, message, args);
        }
        answers::answer(cx, rule, message, args)
    }

    fn adopt_text(&self, cx: &Context, text: Gc<Text>) -> Result<Value> {
        let adopt = |world: &World| Text::new(cx, world.text, text.encoding(cx), text.bytes(cx));
        Ok(cx.state().map_or(text, adopt).into())
    }

    fn exception_for(&self, cx: &mut Context, fault: Fault) -> Result<Value> {
        World::install(cx);
        Ok(errors::new_failure(cx, fault))
    }

    fn record_frame(&self, cx: &mut Context, exception: Value, mark: FrameMark) {
        errors::record_frame(cx, exception, mark.location(cx));
    }

    fn report(&self, cx: &mut Context, exception: Value) -> Result<ErrorReport> {
        Ok(errors::report(cx, exception))
    }
}
