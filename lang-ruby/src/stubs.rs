//! An `.rbs` file for what a host offers.
//!
//! Every class is declared in the module `Host`, which scripts do not have, and is aliased wherever they find it.

use dlr_core::interface::{Class, Function, Interface, Member, Members, Stub, Type, capitalized};
use dlr_core::protocol::{BinaryOp, Message};
use dlr_core::signature::{Parameter, ParameterKind};

use crate::interop::{BINARY_OPERATORS, UNARY_OPERATORS};

pub(crate) fn write(interface: &Interface) -> Vec<Stub> {
    let classes: Vec<String> = interface.classes.iter().map(class).collect();
    // A global is a constant, whatever it is, and a variable is a method unless it is spelt as a constant.
    let globals = interface.globals.iter().map(|(name, member)| constant(&capitalized(name), member));
    let (constants, methods): (Members, Members) =
        interface.variables.iter().cloned().partition(|(name, _)| name.starts_with(char::is_uppercase));
    let parts = [
        block("module Host", &classes.join("\n")),
        globals.chain(constants.iter().map(|(name, member)| constant(name, member))).collect(),
        block("class Object", &members(&methods, "")),
    ];
    vec![Stub { path: "host.rbs".into(), text: parts.join("\n") }]
}

fn class(class: &Class) -> String {
    let constructors: Vec<_> =
        class.constructors.iter().map(|function| Function { result: Type::Nil, ..function.clone() }).collect();
    let mut body = method("initialize", &constructors) + &members(&class.class_members, "self.");
    body += &members(&class.members, "");
    for (message, functions) in &class.operations {
        match (message, &functions[0].result) {
            (Message::Iterate, Type::List(element)) => {
                let element = annotation(element);
                body += &format!("include Enumerable[{element}]\ndef each: () {{ ({element}) -> void }} -> self\n");
            }
            _ => body.extend(operator(message).map(|name| method(name, functions))),
        }
    }
    comment(&class.doc) + &block(&format!("class {}", class.name), &body)
}

fn constant(name: &str, member: &Member) -> String {
    match member {
        Member::Class(class) => format!("class {name} = ::Host::{class}\n"),
        Member::Namespace(contents) => block(&format!("module {name}"), &members(contents, "self.")),
        Member::Function(_) => format!("{name}: {}\n", annotation(&Type::Function)),
        Member::Constant(value) | Member::Property { value, .. } => format!("{name}: {}\n", annotation(value)),
    }
}

/// `owner` is `self.` for the members of a class or module itself.
fn members(members: &Members, owner: &str) -> String {
    let declare = |name: &str, member: &Member| match member {
        Member::Function(functions) => method(&format!("{owner}{name}"), functions),
        Member::Property { value, is_writable, doc } => {
            let kind = if *is_writable { "attr_accessor" } else { "attr_reader" };
            format!("{}{kind} {name}: {}\n", comment(doc), annotation(value))
        }
        Member::Constant(value) if !name.starts_with(char::is_uppercase) => {
            format!("def {owner}{name}: () -> {}\n", annotation(value))
        }
        _ => constant(&capitalized_unless_constant(name), member),
    };
    let is_word = |name: &str| name.chars().all(|character| character == '_' || character.is_alphanumeric());
    members.iter().filter(|(name, _)| is_word(name)).map(|(name, member)| declare(name, member)).collect()
}

fn capitalized_unless_constant(name: &str) -> String {
    if name.starts_with(char::is_uppercase) { name.into() } else { capitalized(name) }
}

fn method(name: &str, functions: &[Function]) -> String {
    if functions.is_empty() {
        return String::new();
    }
    let docs: String = functions.iter().map(|function| comment(&function.doc)).collect();
    format!("{docs}def {name}: {}\n", functions.iter().flat_map(method_types).collect::<Vec<_>>().join("\n  | "))
}

/// The call by position, and the call by keyword if there is one.
fn method_types(function: &Function) -> Vec<String> {
    let mark = |parameter: &Parameter| match parameter.kind {
        ParameterKind::Rest => "*",
        _ if parameter.is_optional => "?",
        _ => "",
    };
    let form = |declare: &dyn Fn(&Parameter, String) -> String| {
        let parts =
            function.parameters.iter().map(|(it, value)| format!("{}{}", mark(it), declare(it, annotation(value))));
        let result = if function.result == Type::Nil { "void".into() } else { annotation(&function.result) };
        format!("({}) -> {result}", parts.collect::<Vec<_>>().join(", "))
    };
    let mut forms = vec![form(&|parameter, value| format!("{value} {}", parameter.name))];
    if !function.parameters.is_empty() && function.parameters.iter().all(|(it, _)| it.kind == ParameterKind::Either) {
        forms.push(form(&|parameter, value| format!("{}: {value}", parameter.name)));
    }
    forms
}

fn annotation(value: &Type) -> String {
    match value {
        Type::Any => "untyped".into(),
        Type::Nil => "nil".into(),
        Type::Bool => "bool".into(),
        Type::Integer => "::Integer".into(),
        Type::Float => "::Float".into(),
        Type::Text | Type::Bytes => "::String".into(),
        Type::Function => "::Proc".into(),
        Type::Optional(inner) => format!("({})?", annotation(inner)),
        Type::List(element) => format!("::Array[{}]", annotation(element)),
        Type::Tuple(parts) => format!("[{}]", parts.iter().map(annotation).collect::<Vec<_>>().join(", ")),
        Type::Mapping(key, value) => format!("::Hash[{}, {}]", annotation(key), annotation(value)),
        Type::Object(class) => format!("::Host::{class}"),
    }
}

fn operator(message: &Message) -> Option<&'static str> {
    Some(match message {
        // Every object has equality, a hash and text.
        Message::Binary(BinaryOp::Equal | BinaryOp::NotEqual) => return None,
        Message::Binary(operator) => BINARY_OPERATORS.iter().find(|(_, known)| known == operator)?.0,
        Message::Unary(operator) => UNARY_OPERATORS.iter().find(|(_, known)| known == operator)?.0,
        Message::GetIndex => "[]",
        Message::SetIndex => "[]=",
        Message::Length => "size",
        Message::Contains => "include?",
        Message::Invoke(_) => "call",
        _ => return None,
    })
}

fn comment(doc: &str) -> String {
    doc.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect()
}

fn block(header: &str, body: &str) -> String {
    let body: String = body.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect();
    format!("{header}\n{body}end\n")
}
