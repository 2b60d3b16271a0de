//! The modules of containers, iterators and functions on them.

pub mod bisect;
pub mod collections;
mod deque;
pub mod functools;
mod getters;
pub mod heapq;
pub mod itertools;
pub mod operator;
mod ordered_dict;
mod partial;
mod sort_key;
mod tuple_field;
