//! What the first few characters of a match can be. A search scans for that with one shift and one mask for each byte,
//! and starts the machine only where all of them fit.

use super::code::*;
use super::subject::Subject;

/// Beyond this many ways to go on, a position says little.
const MAX_STEPS: usize = 64;
const MAX_DEPTH: usize = 12;

pub struct Opening {
    /// For each byte, the positions in a match at which it can be.
    positions: [u8; 256],
    /// The bit of the last position that every match has.
    last: u8,
}

/// An instruction that takes one character.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Step {
    item: usize,
    next: usize,
    can_repeat: bool,
}

/// Adds the steps that can take the next character from `at`. `None` if the match may end, or do something else.
fn gather(code: Code, at: usize, depth: usize, steps: &mut Vec<Step>) -> Option<()> {
    let (depth, is_optional) = (depth.checked_sub(1)?, code.word(at + 2) == 0);
    let step = match code.word(at) {
        MARK | AT => return gather(code, at + 2, depth, steps),
        INFO | JUMP => return gather(code, code.target(at + 1), depth, steps),
        BRANCH => return code.alternatives(at + 1).try_for_each(|start| gather(code, start + 1, depth, steps)),
        REPEAT if !is_optional => return gather(code, at + 4, depth, steps),
        REPEAT_ONE | MIN_REPEAT_ONE | POSSESSIVE_REPEAT_ONE => {
            let next = code.target(at + 1);
            if is_optional {
                gather(code, next, depth, steps)?;
            }
            Step { item: at + 4, next, can_repeat: true }
        }
        _ => Step { item: at, next: Some(code.takes(at, 0).1).filter(|&next| next != at)?, can_repeat: false },
    };
    steps.extend((!steps.contains(&step)).then_some(step));
    (steps.len() <= MAX_STEPS).then_some(())
}

impl Opening {
    /// `None` unless at least two characters are known.
    pub fn of(code: Code) -> Option<Box<Self>> {
        let (mut opening, mut steps) = (Box::new(Self { positions: [0; 256], last: 0 }), Vec::new());
        gather(code, 0, MAX_DEPTH, &mut steps)?;
        for bit in (0..u8::BITS).map(|position| 1 << position) {
            for start in steps.iter().map(|step| code.start(step.item)) {
                let places = opening.positions.iter_mut().zip(0..=u8::MAX);
                places.filter(|(_, byte)| start.allows(Some(byte))).for_each(|(place, _)| *place |= bit);
            }
            opening.last = bit;
            let mut following = steps.iter().copied().filter(|step| step.can_repeat).collect();
            if steps.iter().try_for_each(|step| gather(code, step.next, MAX_DEPTH, &mut following)).is_none() {
                break;
            }
            steps = following;
        }
        (opening.last > 1).then_some(opening)
    }

    /// The first position from `from` at which a match might start.
    #[inline]
    pub fn find(&self, subject: Subject, from: usize) -> Option<usize> {
        // After a character of several bytes, the positions would be out of step.
        let (wide, mut fitting) = (if subject.is_wide { 0x80 } else { 0 }, 0_u8);
        let end = subject.bytes.get(from..)?.iter().position(|&byte| {
            fitting = (fitting << 1 | 1) & self.positions[usize::from(byte)];
            fitting & self.last | byte & wide != 0
        })?;
        Some(from + end - fitting.checked_ilog2().unwrap_or(0) as usize)
    }
}
