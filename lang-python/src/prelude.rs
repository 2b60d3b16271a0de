//! What nearly every built-in needs.

pub use dlr_core::natives::{FromValue, Keywords, OrNil, Rest, natives};
pub use dlr_core::{
    Comparison, Context, Error, Expr, FaultKind, Gc, List, Name, Namespace, Operand, Prim, Record, Result, RuleBuilder,
    Shape, Text, Trace, Value,
};

pub use crate::objects::class::{Class, Type, TypeDef, class_of, storage, type_name};
pub use crate::objects::exception::{
    classes as errors, index_error, key_error, overflow_error, runtime_error, type_error, unsupported, value_error,
};
pub use crate::objects::{Dict, Int, Str, new_bytes, new_list, new_str, new_tuple, not_implemented};
pub use crate::ops;
