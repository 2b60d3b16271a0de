//! Class variables, and the names and first values of globals.

use super::exceptions::name_error;
use crate::model::lexical::Lexical;
use crate::model::lookup::Search;
use crate::model::module::{ancestors, display_name};
use crate::model::values::name_of;
use crate::prelude::*;

/// The class whose variables code in `environment` sees.
pub fn class_variable_scope(cx: &Context, environment: Value) -> Result<Gc<Module>> {
    let class = Lexical::nesting(cx, Lexical::of(cx, environment)).find(|module| module.get(cx).attached.is_none());
    class.ok_or_else(|| Builtin::RuntimeError.error(cx, "class variable access from toplevel"))
}

pub fn class_variable_holder(cx: &Context, class: Gc<Module>, name: &str) -> Option<Gc<Module>> {
    let attached = class.get(cx).attached.and_then(|object| object.downcast::<Module>(cx));
    let candidates = ancestors(cx, class).chain(attached.into_iter().flat_map(|module| ancestors(cx, module)));
    candidates.filter(|module| module.get(cx).constants.value_of(cx, name).is_some()).last()
}

pub fn read_class_variable(cx: &mut Context, class: Gc<Module>, name: &str) -> Result<Value> {
    let mut holders = ancestors(cx, class).filter(|module| module.get(cx).constants.value_of(cx, name).is_some());
    if let Some((nearest, farthest)) = holders.next().zip(holders.last()).filter(|(a, b)| a != b) {
        let [nearest, farthest] = [nearest, farthest].map(|module| display_name(cx, module));
        return Err(
            Builtin::RuntimeError.error(cx, format!("class variable {name} of {nearest} is overtaken by {farthest}"))
        );
    }
    class_variable_holder(cx, class, name).and_then(|holder| holder.get(cx).constants.value_of(cx, name)).ok_or_else(
        || {
            let message = format!("uninitialized class variable {name} in {}", display_name(cx, class));
            name_error(cx, Builtin::NameError, message, name, class.into())
        },
    )
}

pub fn write_class_variable(cx: &mut Context, class: Gc<Module>, name: &str, value: Value) -> Result<Value> {
    let holder = class_variable_holder(cx, class, name).unwrap_or(class);
    check_frozen(cx, holder.into())?;
    holder.get(cx).constants.set(cx, name, value);
    Ok(value)
}

/// The globals that lowering reads from the frame, with the only aliases that they can have.
pub const FRAME_GLOBALS: &[(&str, &str)] = &[
    ("$!", "$ERROR_INFO"),
    ("$@", "$ERROR_POSITION"),
    ("$~", "$LAST_MATCH_INFO"),
    ("$&", "$MATCH"),
    ("$`", "$PREMATCH"),
    ("$'", "$POSTMATCH"),
    ("$+", "$LAST_PAREN_MATCH"),
];

/// `[new, old]`
pub fn alias_global(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let [new, old] = [args[0], args[1]].map(|name| name_of(cx, name));
    if FRAME_GLOBALS.iter().any(|(short, long)| *short == old && *long != new) {
        return Err(Builtin::NotImplementedError.error(cx, format!("dlr cannot make {new} an alias of {old}")));
    }
    state(cx).globals(cx).set(cx, &format!("alias {new}"), args[1]);
    Ok(Value::NIL)
}

/// The name that the global `name` is kept under.
pub fn global_name(cx: &mut Context, rule: Option<&mut RuleBuilder>, name: &Name) -> Name {
    let original = Search(rule).entry(cx, state(cx).globals(cx), &format!("alias {name}").into());
    match &*original.map_or_else(|| name.clone(), |original| name_of(cx, original)) {
        "$LOAD_PATH" | "$-I" => "$:".into(),
        "$LOADED_FEATURES" => "$\"".into(),
        "$PROGRAM_NAME" => "$0".into(),
        "$-0" => "$/".into(),
        "$-F" => "$;".into(),
        "$-d" => "$DEBUG".into(),
        "$-v" | "$-w" => "$VERBOSE".into(),
        "$>" => "$stdout".into(),
        name => name.into(),
    }
}

/// Gives a predefined global its first value.
pub fn prepare_global(cx: &mut Context, name: &str) -> Result<()> {
    let globals = state(cx).globals(cx);
    if globals.value_of(cx, name).is_some() {
        return Ok(());
    }
    let mut constant = |name: &str| {
        let found = Search::once().own_constant(cx, Builtin::Object.module(cx), &name.into());
        found.map(|found| found.map_or(Value::NIL, |found| found.value))
    };
    let value = match name {
        "$stdin" => constant("STDIN")?,
        "$stdout" => constant("STDOUT")?,
        "$stderr" => constant("STDERR")?,
        "$<" => constant("ARGF")?,
        "$*" => constant("ARGV")?,
        "$0" => string(cx, cx.program_arguments().first().map_or(&b"dlr"[..], |name| name.as_encoded_bytes())).into(),
        "$:" => {
            Array::collect(cx, cx.search_paths().iter().map(|path| string(cx, path.as_os_str().as_encoded_bytes())))
                .into()
        }
        "$\"" => Array::new(cx, &[]).into(),
        "$/" => Str::frozen(cx, dlr_core::Encoding::UTF8, b"\n").into(),
        "$VERBOSE" | "$DEBUG" | "$-a" | "$-l" | "$-p" | "$=" => Value::FALSE,
        "$." => Value::int(0),
        "$;" | "$," | "$\\" | "$_" => Value::NIL,
        _ => return Ok(()),
    };
    if name == "$:" {
        send(cx, Builtin::Kernel.module(cx).into(), "__prepare_load_path", &[value])?;
    }
    globals.set(cx, name, value);
    Ok(())
}

/// `[value]`, which is being assigned to `$~`.
pub fn checked_match(cx: &mut Context, args: &[Value]) -> Result<Value> {
    let is_fit = args[0].is_nil() || args[0].is::<crate::builtins::regexp::match_data::MatchData>(cx);
    if is_fit { Ok(args[0]) } else { Err(wrong_argument(cx, args[0], "MatchData")) }
}
