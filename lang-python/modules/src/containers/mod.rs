//! The modules of containers, iterators and functions on them.

pub mod bisect;
pub mod collections;
mod deque;
pub mod functools;
pub mod heapq;
pub mod itertools;
pub mod operator;
