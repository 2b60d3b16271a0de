//! The instructions.

use super::Bytecode;
use crate::{Field, Value};

pub(crate) type Reg = u16;

/// A run of [`Bytecode::operands`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub start: u32,
    pub length: u32,
}

/// What a conditional jump examines.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Test {
    Same(Reg, Reg),
    Truthy(Reg),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Move {
        dst: Reg,
        src: Reg,
    },
    Constant {
        dst: Reg,
        value: Value,
    },
    Literal {
        dst: Reg,
        index: u32,
    },
    Environment {
        dst: Reg,
    },
    Load {
        dst: Reg,
        object: Reg,
        field: Field,
    },
    Store {
        object: Reg,
        field: Field,
        src: Reg,
    },
    Prim {
        dst: Reg,
        index: u32,
        args: Span,
    },
    Native {
        dst: Reg,
        index: u32,
        args: Span,
    },
    Dynamic {
        dst: Reg,
        site: u32,
    },
    /// The closure, then its arguments.
    Call {
        dst: Reg,
        args: Span,
    },
    Closure {
        dst: Reg,
        child: u32,
        values: Span,
    },
    Jump {
        target: u32,
    },
    /// Jumps back, polls, and counts toward compilation.
    Loop {
        target: u32,
    },
    JumpIfSame {
        when: bool,
        a: Reg,
        b: Reg,
        target: u32,
    },
    JumpIfTruthy {
        when: bool,
        src: Reg,
        target: u32,
    },
    Return {
        src: Reg,
    },
    /// Raises an exception, or leaves to an escape.
    Throw {
        is_again: bool,
        src: Reg,
    },
}

impl Op {
    pub fn jump_if(test: Test, when: bool) -> Self {
        match test {
            Test::Same(a, b) => Self::JumpIfSame { when, a, b, target: 0 },
            Test::Truthy(src) => Self::JumpIfTruthy { when, src, target: 0 },
        }
    }

    /// The register that it writes.
    pub fn destination(self) -> Option<Reg> {
        match self {
            Self::Move { dst, .. }
            | Self::Constant { dst, .. }
            | Self::Literal { dst, .. }
            | Self::Environment { dst }
            | Self::Load { dst, .. }
            | Self::Prim { dst, .. }
            | Self::Native { dst, .. }
            | Self::Dynamic { dst, .. }
            | Self::Call { dst, .. }
            | Self::Closure { dst, .. } => Some(dst),
            _ => None,
        }
    }

    /// The registers that it reads.
    pub fn sources(self, bytecode: &Bytecode) -> impl Iterator<Item = Reg> {
        let (inline, span) = match self {
            Self::Move { src, .. }
            | Self::JumpIfTruthy { src, .. }
            | Self::Return { src }
            | Self::Throw { src, .. } => ([Some(src), None], None),
            Self::Load { object, .. } => ([Some(object), None], None),
            Self::Store { object: a, src: b, .. } | Self::JumpIfSame { a, b, .. } => ([Some(a), Some(b)], None),
            Self::Prim { args, .. } | Self::Native { args, .. } | Self::Call { args, .. } => ([None; 2], Some(args)),
            Self::Closure { values, .. } => ([None; 2], Some(values)),
            Self::Dynamic { site, .. } => ([None; 2], Some(bytecode.sites[site as usize].1)),
            _ => ([None; 2], None),
        };
        inline.into_iter().flatten().chain(span.map_or(&[][..], |span| bytecode.registers(span)).iter().copied())
    }

    pub fn target_mut(&mut self) -> Option<&mut u32> {
        match self {
            Self::Jump { target }
            | Self::Loop { target }
            | Self::JumpIfSame { target, .. }
            | Self::JumpIfTruthy { target, .. } => Some(target),
            _ => None,
        }
    }

    pub fn target(mut self) -> Option<usize> {
        self.target_mut().map(|target| *target as usize)
    }

    pub fn falls_through(self) -> bool {
        !matches!(self, Self::Jump { .. } | Self::Loop { .. } | Self::Return { .. } | Self::Throw { .. })
    }

    pub fn can_fail(self) -> bool {
        use Op::*;
        matches!(
            self,
            Literal { .. } | Native { .. } | Dynamic { .. } | Call { .. } | Closure { .. } | Loop { .. } | Throw { .. }
        )
    }
}
