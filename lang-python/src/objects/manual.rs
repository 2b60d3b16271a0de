//! The docstrings and signatures of the built-ins, which are in `manual.txt`.

use dlr_core::natives::NativeFunction;

/// Each line is a name, its parameters in parentheses if it is callable, two spaces, and what it does. Parameters that
/// are not valid Python, since they have several forms, show those with brackets.
static MANUAL: &str = include_str!("manual.txt");

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    head: &'static str,
    summary: &'static str,
}

/// The entry of a function, a class or `class.method`.
pub(crate) fn find(name: &str) -> Option<Entry> {
    let line = MANUAL.lines().find(|line| line.strip_prefix(name).is_some_and(|rest| rest.starts_with(['(', ' '])))?;
    line.split_once("  ").map(|(head, summary)| Entry { head, summary })
}

/// The same for a method. Some classes have many of the methods of another.
pub(crate) fn find_method(class: &str, method: &str) -> Option<Entry> {
    let kin = match class {
        "bytes" => "str",
        "bytearray" => "bytes",
        "frozenset" => "set",
        "tuple" | "deque" => "list",
        "coroutine" => "generator",
        _ => "",
    };
    find(&format!("{class}.{method}")).or_else(|| find_method(Some(kin).filter(|kin| !kin.is_empty())?, method))
}

impl Entry {
    /// The doc comment of a native, if it has one.
    pub fn of_native(function: &NativeFunction) -> Option<Self> {
        (!function.doc.is_empty()).then_some(Self { head: "", summary: function.doc })
    }

    fn parameters(self) -> Option<&'static str> {
        self.head.split_once('(')?.1.strip_suffix(')').filter(|parameters| !parameters.contains('['))
    }

    /// `__doc__`. It starts with the forms of a call if `inspect.signature` cannot show them.
    pub fn text(self) -> String {
        if self.head.contains('[') { format!("{}\n\n{}", self.head, self.summary) } else { self.summary.into() }
    }

    /// `__text_signature__`, with a `first` parameter unless that is empty.
    pub fn signature(self, first: &str) -> Option<String> {
        let parameters = self.parameters()?;
        let slash = if first.is_empty() || parameters.contains('/') { "" } else { "/" };
        Some(format!(
            "({})",
            [first, slash, parameters].into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", ")
        ))
    }
}
