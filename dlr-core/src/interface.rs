//! Declarations of what a host offers, from which each language writes stubs for editors and type checkers.

use std::fmt;
use std::path::PathBuf;

use crate::Name;
use crate::protocol::Message;
use crate::signature::{Parameter, ParameterKind};

/// All that scripts in one scope get from their host.
#[derive(Clone, Debug, Default)]
pub struct Interface {
    /// Every class that the rest mentions.
    pub classes: Vec<Class>,
    /// The scope's variables.
    pub variables: Members,
    /// What scripts load by name.
    pub globals: Members,
}

/// Named things, in the order of their definition.
pub type Members = Vec<(Name, Member)>;

/// What a name stands for.
#[derive(Clone, Debug)]
pub enum Member {
    /// A value that scripts can only read.
    Constant(Type),
    /// A value that an object holds or computes.
    Property {
        /// What it is read as.
        value: Type,
        /// Whether scripts can set it.
        is_writable: bool,
        /// Its documentation.
        doc: String,
    },
    /// A function's overloads.
    Function(Vec<Function>),
    /// The class of this name in [`Interface::classes`].
    Class(Name),
    /// A namespace.
    Namespace(Members),
}

/// A type of host object.
#[derive(Clone, Debug, Default)]
pub struct Class {
    /// Its name.
    pub name: Name,
    /// Its documentation.
    pub doc: String,
    /// The ways to make an object.
    pub constructors: Vec<Function>,
    /// The members of the class itself.
    pub class_members: Members,
    /// The members of its objects.
    pub members: Members,
    /// The other messages that its objects answer. Calling one is [`Message::Invoke`].
    pub operations: Vec<(Message, Vec<Function>)>,
}

/// One overload, without any receiver.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its documentation.
    pub doc: String,
    /// Its parameters, which all have names. The type of a rest is that of each argument.
    pub parameters: Vec<(Parameter, Type)>,
    /// What it returns.
    pub result: Type,
}

/// A kind of value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// Any value.
    Any,
    /// No value.
    Nil,
    /// True or false.
    Bool,
    /// An integer.
    Integer,
    /// A double.
    Float,
    /// A string of characters.
    Text,
    /// Binary data.
    Bytes,
    /// Something that can be called.
    Function,
    /// The type, or nil.
    Optional(Box<Type>),
    /// Any number of the type.
    List(Box<Type>),
    /// One of each type, in order.
    Tuple(Vec<Type>),
    /// From keys of the first type to values of the second.
    Mapping(Box<Type>, Box<Type>),
    /// An object of the class of this name in [`Interface::classes`].
    Object(Name),
}

/// A file of declarations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stub {
    /// Where it goes, below the directory of stubs.
    pub path: PathBuf,
    /// Its contents.
    pub text: String,
}

/// `http_client` as `HttpClient`: the other spelling that a global or a namespace answers to.
pub fn capitalized(name: &str) -> String {
    let capitalize = |word: &str| {
        let mut characters = word.chars();
        characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect::<String>()
    };
    name.split('_').map(capitalize).collect()
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optional(inner) => write!(f, "{inner}?"),
            Self::List(element) => write!(f, "[{element}]"),
            Self::Tuple(parts) => write!(f, "({})", parts.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
            Self::Mapping(key, value) => write!(f, "{{{key}: {value}}}"),
            Self::Object(class) => f.write_str(class),
            plain => f.write_str(&format!("{plain:?}").to_lowercase()),
        }
    }
}

/// The parameters and the result, in no language's syntax.
impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |(parameter, value): &(Parameter, Type)| match parameter.kind {
            ParameterKind::Rest => format!("*{}: {value}", parameter.name),
            _ if parameter.is_optional => format!("{}: {value} = ...", parameter.name),
            _ => format!("{}: {value}", parameter.name),
        };
        write!(f, "({}) -> {}", self.parameters.iter().map(show).collect::<Vec<_>>().join(", "), self.result)
    }
}
