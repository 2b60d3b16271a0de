//! `.pyi` files for what a host offers.
//!
//! `_host.pyi` declares every class, and each namespace is a package that exports its own. The scope's variables are in
//! `__builtins__.pyi`, which Pyright reads as extra built-in names.

use std::path::{Path, PathBuf};

use dlr_core::interface::{Class, Function, Interface, Member, Members, Stub, Type};
use dlr_core::protocol::{BinaryOp, Message, UnaryOp};
use dlr_core::signature::ParameterKind;

const IMPORTS: &str = "import builtins\nimport collections.abc\nimport typing\n\nimport _host\n\n";

pub(crate) fn write(interface: &Interface) -> Vec<Stub> {
    let classes: Vec<String> = interface.classes.iter().map(class).collect();
    let mut stubs = vec![stub("_host.pyi".into(), &classes.join("\n"))];
    stubs.push(stub("__builtins__.pyi".into(), &members(&interface.variables, Place::Module)));
    packages(&interface.globals, Path::new(""), &mut stubs);
    stubs
}

fn stub(path: PathBuf, declarations: &str) -> Stub {
    Stub { path, text: format!("{IMPORTS}{declarations}") }
}

/// A global that is not a namespace is imported as if it were a module, which a stub cannot say.
fn packages(parent: &Members, directory: &Path, stubs: &mut Vec<Stub>) {
    for (name, member) in parent {
        if let Member::Namespace(contents) = member {
            let directory = directory.join(&**name);
            stubs.push(stub(directory.join("__init__.pyi"), &members(contents, Place::Module)));
            packages(contents, &directory, stubs);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Module,
    Class,
    Object,
}

fn class(class: &Class) -> String {
    let constructors: Vec<_> =
        class.constructors.iter().map(|function| Function { result: Type::Nil, ..function.clone() }).collect();
    let mut body = docstring(&class.doc) + &overloads("__init__", &constructors, Place::Object);
    body += &(members(&class.class_members, Place::Class) + &members(&class.members, Place::Object));
    for (message, functions) in &class.operations {
        if let (Message::Iterate, Type::List(element)) = (message, &functions[0].result) {
            body += &format!("def __iter__(self) -> collections.abc.Iterator[{}]: ...\n", annotation(element));
        }
        body.extend(special_method(message).map(|name| overloads(&format!("__{name}__"), functions, Place::Object)));
    }
    format!("class {}:\n{}", class.name, indent(if body.is_empty() { "..." } else { &body }))
}

fn members(members: &Members, place: Place) -> String {
    let declare = |name: &str, member: &Member| match member {
        Member::Constant(value) => format!("{name}: typing.Final[{}]\n", annotation(value)),
        Member::Property { value, is_writable, doc } => {
            let value = annotation(value);
            let setter = format!("@{name}.setter\ndef {name}(self, value: {value}) -> None: ...\n");
            format!("@property\ndef {name}(self) -> {value}:{}{}", body(doc), if *is_writable { &setter } else { "" })
        }
        Member::Function(functions) => overloads(name, functions, place),
        Member::Class(class) if class == name => format!("from _host import {name} as {name}\n"),
        Member::Class(class) => format!("{name} = _host.{class}\n"),
        Member::Namespace(_) => format!("from . import {name} as {name}\n"),
    };
    members.iter().filter(|(name, _)| is_identifier(name)).map(|(name, member)| declare(name, member)).collect()
}

fn is_identifier(name: &str) -> bool {
    ruff_python_parser::parse_expression(name).is_ok_and(|parsed| parsed.expr().is_name_expr())
}

fn overloads(name: &str, functions: &[Function], place: Place) -> String {
    let decorators = [(functions.len() > 1, "@typing.overload\n"), (place == Place::Class, "@staticmethod\n")];
    let decorators: String = decorators.iter().filter(|(applies, _)| *applies).map(|(_, text)| *text).collect();
    let declare = |function: &Function| {
        let (parameters, result) = (parameters(function, place), annotation(&function.result));
        format!("{decorators}def {name}({parameters}) -> {result}:{}", body(&function.doc))
    };
    functions.iter().map(declare).collect()
}

fn parameters(function: &Function, place: Place) -> String {
    let declare = |(parameter, value): &(dlr_core::signature::Parameter, Type)| {
        let (name, value) = (&parameter.name, annotation(value));
        let name = if is_identifier(name) { name.to_string() } else { format!("{name}_") };
        match parameter.kind {
            ParameterKind::Rest => format!("*{name}: {value}"),
            _ if parameter.is_optional => format!("{name}: {value} = ..."),
            _ => format!("{name}: {value}"),
        }
    };
    let mut parts: Vec<String> = function.parameters.iter().map(declare).collect();
    if let Some(last) = function.parameters.iter().rposition(|(it, _)| it.kind == ParameterKind::Positional) {
        parts.insert(last + 1, "/".into());
    }
    if place == Place::Object {
        parts.insert(0, "self".into());
    }
    parts.join(", ")
}

/// Names are qualified, since a member may be called `list` or `int`.
fn annotation(value: &Type) -> String {
    match value {
        Type::Any => "typing.Any".into(),
        Type::Nil => "None".into(),
        Type::Bool => "builtins.bool".into(),
        Type::Integer => "builtins.int".into(),
        Type::Float => "builtins.float".into(),
        Type::Text => "builtins.str".into(),
        Type::Bytes => "builtins.bytes".into(),
        Type::Function => "collections.abc.Callable[..., typing.Any]".into(),
        Type::Optional(inner) => format!("{} | None", annotation(inner)),
        Type::List(element) => format!("builtins.list[{}]", annotation(element)),
        Type::Tuple(parts) => {
            format!("builtins.tuple[{}]", parts.iter().map(annotation).collect::<Vec<_>>().join(", "))
        }
        Type::Mapping(key, value) => format!("builtins.dict[{}, {}]", annotation(key), annotation(value)),
        Type::Object(class) => format!("_host.{class}"),
    }
}

fn special_method(message: &Message) -> Option<&'static str> {
    use BinaryOp::*;
    const BINARY: [(BinaryOp, &str); 16] = [
        (Add, "add"),
        (Subtract, "sub"),
        (Multiply, "mul"),
        (Divide, "truediv"),
        (FloorDivide, "floordiv"),
        (Modulo, "mod"),
        (Power, "pow"),
        (And, "and"),
        (Or, "or"),
        (Xor, "xor"),
        (ShiftLeft, "lshift"),
        (ShiftRight, "rshift"),
        (Less, "lt"),
        (LessOrEqual, "le"),
        (Greater, "gt"),
        (GreaterOrEqual, "ge"),
    ];
    Some(match message {
        Message::Binary(operator) => BINARY.iter().find(|(known, _)| known == operator)?.1,
        Message::Unary(UnaryOp::Negate) => "neg",
        Message::Unary(UnaryOp::Plus) => "pos",
        Message::Unary(UnaryOp::Invert) => "invert",
        Message::Unary(UnaryOp::Absolute) => "abs",
        Message::GetIndex => "getitem",
        Message::SetIndex => "setitem",
        Message::Length => "len",
        Message::Contains => "contains",
        Message::Invoke(_) => "call",
        // Every object has equality, a hash and text.
        _ => return None,
    })
}

fn body(doc: &str) -> String {
    if doc.is_empty() { " ...\n".into() } else { format!("\n{}", indent(&docstring(doc))) }
}

fn docstring(doc: &str) -> String {
    if doc.is_empty() {
        String::new()
    } else {
        format!("\"\"\"{}\"\"\"\n", doc.replace('\\', r"\\").replace('"', "\\\""))
    }
}

fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}
