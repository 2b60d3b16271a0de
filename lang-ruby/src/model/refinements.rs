//! Refinements: methods that only the code after a `using` sees.

use dlr_core::Trace;

use super::lexical::Lexical;
use super::lookup::Search;
use super::method::Method;
use super::module::own_ancestors;
use crate::prelude::*;

/// In the globals, once any refinement exists. Until then a call pays for one assumption and no search.
const IN_USE: &str = "refinements";

/// A refinement that a `using` has turned on.
#[derive(Clone, Trace)]
pub struct Activation {
    /// A Hash from each refined module to its refinement.
    pub refinements: Value,
    /// The place of the `using`.
    pub file: Name,
    pub line: u32,
}

/// The module that `module` refines, if it is a refinement.
pub fn target(cx: &Context, module: Gc<Module>) -> Option<Gc<Module>> {
    module.value().property(cx, "@__target")?.downcast(cx)
}

/// The refinements that code in `lexical` has turned on, the latest first.
pub fn activations(cx: &Context, lexical: Gc<Lexical>) -> impl Iterator<Item = &Activation> {
    let scopes = std::iter::successors(Some(lexical), |scope| scope.get(cx).parent);
    scopes.flat_map(|scope| scope.get(cx).activations.iter().rev())
}

fn marker(name: &str) -> Name {
    format!("refined {name}").into()
}

/// Makes calls of `name` look for refinements from now on.
pub fn note_refined(cx: &mut Context, name: &str) {
    let globals = state(cx).globals(cx);
    globals.set(cx, IN_USE, Value::TRUE);
    globals.set(cx, &marker(name), Value::TRUE);
}

/// The refined method `name` that the site being bound sees for an instance of `class`.
pub fn find(cx: &mut Context, rule: &mut RuleBuilder, class: Gc<Module>, name: &Name) -> Result<Option<Gc<Method>>> {
    let globals = state(cx).globals(cx);
    if globals.lookup(cx, rule, &Name::new_static(IN_USE)).is_none()
        || globals.lookup(cx, rule, &marker(name)).is_none()
    {
        return Ok(None);
    }
    let (Some(lexical), Some(site)) = (rule.environment().downcast(cx), cx.backtrace().next()) else { return Ok(None) };
    // Source that is evaluated later sees every `using` of the file that evaluates it.
    let active =
        activations(cx, lexical).filter(|active| active.line <= site.line || *active.file != *site.source_name());
    let tables = active.filter_map(|active| Hash::of(cx, active.refinements));
    let pairs: Vec<_> = tables
        .flat_map(|table| table.0.entries(cx))
        .filter_map(|entry| Some((entry.key, entry.value.downcast::<Module>(cx)?)))
        .collect();
    let mut search = Search(Some(rule));
    for ancestor in search.ancestors(cx, class) {
        let refinements = pairs.iter().filter(|(target, _)| *target == ancestor.value());
        for module in refinements.flat_map(|&(_, refinement)| own_ancestors(cx, refinement)).collect::<Vec<_>>() {
            if let Some(refined) = search.own_method(cx, module, name)? {
                return Ok(Some(refined).filter(|method| method.get(cx).is_callable()));
            }
        }
        if search.own_method(cx, ancestor, name)?.is_some() {
            break;
        }
    }
    Ok(None)
}
