//! The `DLR` module's native functions.

use std::path::Path;
use std::sync::Arc;

use dlr_core::protocol::{CallShape, Message};
use dlr_core::{LanguageContext, Source};

use super::foreign::{Ask, is_foreign};
use crate::prelude::*;

fn language(
    cx: &Context,
    what: &str,
    is_wanted: impl Fn(&dyn LanguageContext) -> bool,
) -> Result<Arc<dyn LanguageContext>> {
    let found = cx.runtime().languages().find(|(_, language)| is_wanted(&***language));
    found.map(|(_, language)| language.clone()).ok_or_else(|| argument_error(cx, format!("no language for {what}")))
}

fn run(cx: &mut Context, language: &dyn LanguageContext, source: Source) -> Result<Value> {
    let source = Arc::new(source);
    let lambda = language.compile(&source, &cx.variables().names(cx))?;
    let environment = language.environment(cx, &source)?;
    let closure = cx.instantiate(&lambda.into(), environment)?;
    let result = cx.call(closure, &[])?;
    cx.adopt(state(cx).id, result)
}

#[natives]
pub mod methods {
    /// Runs `code` of another language against the scope.
    #[native(singleton)]
    fn eval(cx: &mut Context, _this: Value, name: String, code: Str) -> Result<Value> {
        let language = language(cx, &name, |language| language.names().contains(&&*name.to_lowercase()))?;
        run(cx, &*language, Source::new("<eval>", code.bytes(cx)))
    }

    /// Runs a file of any language against the scope.
    #[native(singleton)]
    fn load(cx: &mut Context, _this: Value, path: String) -> Result<Value> {
        let extension = Path::new(&path).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let language = language(cx, &path, |language| language.extensions().contains(&&*extension))?;
        run(cx, &*language, cx.read_source(Path::new(&path))?)
    }

    #[native(singleton, name = "__foreign?")]
    fn is_foreign_object(cx: &Context, _this: Value, value: Value) -> bool {
        is_foreign(cx, value)
    }

    /// The member `name` of a foreign object, without calling it; nil if it has none.
    #[native(singleton)]
    fn __member(cx: &mut Context, _this: Value, object: Value, name: Name) -> Result<Value> {
        cx.dispatch(&Ask(Message::GetMember(name)), &[object])
    }

    /// Replaces the elements of a foreign list from `start` on. The caller has shown that it can change.
    #[native(singleton)]
    fn __replace_tail(cx: &mut Context, _this: Value, list: Value, start: usize, values: Array) -> Result<()> {
        let Some(list) = list.downcast::<List>(cx) else {
            let ask_view = Ask(Message::InvokeMember("replace_tail".into(), CallShape::positional(2)));
            return cx.dispatch(&ask_view, &[list, cx.integer(start), values.into()]).map(drop);
        };
        let adopted: Result<Vec<_>> =
            values.items(cx).iter().map(|&value| cx.adopt(list.value().owner(cx), value)).collect();
        list.splice(cx, start.min(list.len(cx))..list.len(cx), &adopted?);
        Ok(())
    }

    /// Whether the owner of a foreign list lets its elements be set.
    #[native(singleton, name = "__mutable?")]
    fn is_mutable(cx: &mut Context, _this: Value, list: Value) -> Result<Value> {
        cx.dispatch(&super::super::foreign::IsMutable, &[list])
    }
}
