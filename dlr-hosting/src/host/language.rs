//! The language that host objects belong to. It has no syntax, and only answers messages.

use std::any::{Any, TypeId};
use std::sync::Arc;

use dlr_core::protocol::Message;
use dlr_core::{
    Context, Expr, FastMap, Lambda, LanguageContext, Name, Operand, Result, RuleBuilder, Source, SyntaxError,
};
use parking_lot::Mutex;

use super::types::HostType;

#[derive(Default)]
pub(crate) struct HostLanguage {
    types: Mutex<FastMap<TypeId, Arc<HostType>>>,
}

impl HostLanguage {
    pub(super) fn of(cx: &Context) -> &Self {
        let language: &dyn Any = &**cx.runtime().language(cx.language_id::<Self>());
        language.downcast_ref().expect("the id is this type's")
    }

    pub(super) fn host_type(&self, id: TypeId, describe: fn() -> HostType) -> Arc<HostType> {
        let known = self.types.lock().get(&id).cloned();
        known.unwrap_or_else(|| {
            // This is the host's code, so it runs outside the lock.
            let described = Arc::new(describe());
            self.types.lock().entry(id).or_insert(described).clone()
        })
    }
}

impl LanguageContext for HostLanguage {
    fn names(&self) -> &[&str] {
        &["host"]
    }

    fn compile(&self, source: &Arc<Source>, _: &[Name]) -> Result<Lambda, SyntaxError> {
        Err(SyntaxError::new(source, source.first_line, 0, "the host has no syntax"))
    }

    fn bind(
        &self,
        cx: &mut Context,
        rule: &mut RuleBuilder,
        message: &Message,
        args: &[Operand],
    ) -> Result<Option<Expr>> {
        super::binding::answer(cx, rule, message, args)
    }
}
