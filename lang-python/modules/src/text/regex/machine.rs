//! A backtracking machine that keeps its whole state in vectors, so that it can pause for a poll at any step.

use lang_python::objects::str::unicode;
use smallvec::SmallVec;

use super::code::*;
use super::subject::Subject;

/// Where groups start and end.
pub type Marks = SmallVec<[usize; 8]>;

pub const UNSET: usize = usize::MAX;
/// Stands for no enclosing frame.
const OUTERMOST: usize = usize::MAX;

/// A repetition, an assertion or an atomic group that is under way. Frames never change, so choices can share them.
#[derive(Clone, Copy)]
struct Frame {
    /// Its instruction.
    opener: usize,
    outer: usize,
    /// The turns so far.
    count: usize,
    /// Where it, or its latest optional turn, began.
    start: usize,
    /// How many choices to keep when it succeeds, unless it is a plain repetition.
    choices: usize,
}

#[derive(Clone, Copy)]
struct Registers {
    pc: usize,
    at: usize,
    frame: usize,
    last_group: usize,
}

#[derive(Clone, Copy)]
enum Retry {
    Resume,
    /// The next alternative of a branch.
    Alternative,
    /// One character fewer, down to this position.
    Fewer(usize),
    /// One character more of a lazy repetition, which may take so many more.
    More {
        item: usize,
        spare: usize,
    },
}

#[derive(Clone, Copy)]
struct Choice {
    retry: Retry,
    registers: Registers,
    frames: usize,
    trail: usize,
}

pub enum Outcome {
    Matched(usize),
    Failed,
    Paused,
}

#[derive(Default)]
pub struct Machine {
    /// The start and end of each group.
    pub marks: Marks,
    /// The marks that have changed, with their old values.
    trail: SmallVec<[(usize, usize); 16]>,
    frames: SmallVec<[Frame; 4]>,
    choices: SmallVec<[Choice; 8]>,
    paused: Option<Registers>,
    pub last_group: usize,
    /// How much work it may do before it pauses.
    pub fuel: isize,
}

/// What makes a match acceptable.
#[derive(Clone, Copy)]
pub struct Goal {
    /// The first instruction.
    pub body: usize,
    pub start: usize,
    pub must_advance: bool,
    pub must_finish: bool,
}

impl Machine {
    pub fn size(&self) -> usize {
        size_of_val(&self.choices[..]) + size_of_val(&self.frames[..]) + size_of_val(&self.trail[..])
    }

    /// Matches from `goal.start`, or goes on from where it paused.
    pub fn run(&mut self, code: Code, subject: Subject, goal: Goal) -> Outcome {
        let mut now =
            self.paused.take().unwrap_or(Registers { pc: goal.body, at: goal.start, frame: OUTERMOST, last_group: 0 });
        loop {
            self.fuel -= 1;
            if self.fuel < 0 {
                self.paused = Some(now);
                return Outcome::Paused;
            }
            let is_end = code.word(now.pc) == SUCCESS && now.frame == OUTERMOST;
            if is_end
                && !(goal.must_advance && now.at == goal.start || goal.must_finish && now.at != subject.bytes.len())
            {
                self.last_group = now.last_group;
                return Outcome::Matched(now.at);
            }
            if is_end || self.step(code, subject, &mut now).is_none() {
                let Some(resumed) = self.backtrack(code, subject) else { return Outcome::Failed };
                now = resumed;
            }
        }
    }

    #[inline(always)]
    fn choose(&mut self, retry: Retry, registers: Registers) {
        self.choices.push(Choice { retry, registers, frames: self.frames.len(), trail: self.trail.len() });
    }

    fn enter(&mut self, frame: Frame) -> usize {
        self.frames.push(frame);
        self.frames.len() - 1
    }

    #[inline(always)]
    fn undo(&mut self, frames: usize, trail: usize) {
        self.frames.truncate(frames);
        self.trail[trail..].iter().rev().for_each(|&(mark, old)| self.marks[mark] = old);
        self.trail.truncate(trail);
    }

    fn group(&self, index: u32) -> Option<std::ops::Range<usize>> {
        let &[start, end] = self.marks.get(2 * index as usize..)?.first_chunk()?;
        (start <= end && end != UNSET).then_some(start..end)
    }

    /// `None` is a failure.
    #[inline(always)]
    fn step(&mut self, code: Code, subject: Subject, now: &mut Registers) -> Option<()> {
        let Registers { pc, at, .. } = *now;
        let operand = code.word(pc + 1);
        now.pc = match code.word(pc) {
            INFO | JUMP => code.target(pc + 1),
            MARK => {
                self.trail.push((operand as usize, std::mem::replace(self.marks.get_mut(operand as usize)?, at)));
                if operand % 2 == 1 {
                    now.last_group = operand as usize / 2 + 1;
                }
                pc + 2
            }
            LITERAL if operand < 0x80 => {
                // A run of them is compared without coming back here.
                while code.word(now.pc) == LITERAL
                    && let wanted @ ..0x80 = code.word(now.pc + 1)
                {
                    subject.bytes.get(now.at).filter(|&&byte| u32::from(byte) == wanted)?;
                    (now.pc, now.at) = (now.pc + 2, now.at + 1);
                }
                self.fuel -= (now.at - at) as isize;
                now.pc
            }
            IN => {
                now.at = subject.take(code, pc, code.start(pc), at)?;
                code.target(pc + 1)
            }
            AT => subject.is_at(operand, at).then_some(pc + 2)?,
            BRANCH => self.alternative(code, subject, Registers { pc: pc + 1, ..*now })?,
            REPEAT_ONE | MIN_REPEAT_ONE | POSSESSIVE_REPEAT_ONE => self.repeat_one(code, subject, now)?,
            REPEAT => {
                now.frame = self.enter(Frame { opener: pc, outer: now.frame, count: 0, start: UNSET, choices: 0 });
                code.target(pc + 1)
            }
            MAX_UNTIL | MIN_UNTIL => self.until(code, now)?,
            ASSERT | ASSERT_NOT | ATOMIC_GROUP | POSSESSIVE_REPEAT => self.open(code, subject, now, 0)?,
            SUCCESS => self.close(code, subject, now)?,
            GROUPREF_EXISTS => {
                if self.group(operand).is_some() {
                    pc + 3
                } else {
                    pc + 1 + code.word(pc + 2) as usize
                }
            }
            op @ (GROUPREF | GROUPREF_IGNORE | GROUPREF_LOC_IGNORE | GROUPREF_UNI_IGNORE) => {
                let fold: fn(u32) -> u32 = match op {
                    GROUPREF => |point| point,
                    GROUPREF_UNI_IGNORE => unicode::simple_lower,
                    _ => ascii_lower,
                };
                now.at = subject.repeats(self.group(operand)?, at, fold)?;
                self.fuel -= (now.at - at) as isize;
                pc + 2
            }
            _ => {
                let (point, next) = subject.next(at)?;
                let (is_taken, after) = code.takes(pc, point);
                now.at = is_taken.then_some(next)?;
                after
            }
        };
        Some(())
    }

    /// Whether the instruction at `pc` might match at `at`.
    #[inline(always)]
    fn might_match(code: Code, subject: Subject, pc: usize, at: usize) -> bool {
        code.start(pc).allows(subject.bytes.get(at))
    }

    /// The start of the first alternative, from the one at `now.pc`, that might match.
    #[inline(always)]
    fn alternative(&mut self, code: Code, subject: Subject, now: Registers) -> Option<usize> {
        let mut candidates = code.alternatives(now.pc).filter(|&pc| Self::might_match(code, subject, pc + 1, now.at));
        let chosen = candidates.next()?;
        candidates.next().into_iter().for_each(|pc| self.choose(Retry::Alternative, Registers { pc, ..now }));
        Some(chosen + 1)
    }

    fn bounds(code: Code, opener: usize) -> (usize, usize) {
        (
            code.word(opener + 2) as usize,
            Some(code.word(opener + 3)).filter(|&most| most != u32::MAX).map_or(usize::MAX, |most| most as usize),
        )
    }

    fn repeat_one(&mut self, code: Code, subject: Subject, now: &mut Registers) -> Option<usize> {
        let (op, item, tail, (least, most)) =
            (code.word(now.pc), now.pc + 4, code.target(now.pc + 1), Self::bounds(code, now.pc));
        let (shortest, count) = subject.run(code, item, now.at, least);
        let spare = most.saturating_sub(least);
        let end =
            if op == MIN_REPEAT_ONE || count < least { shortest } else { subject.run(code, item, shortest, spare).0 };
        self.fuel -= (end - now.at) as isize;
        now.at = (count == least).then_some(end)?;
        match op {
            MIN_REPEAT_ONE => self.choose(Retry::More { item, spare }, Registers { pc: tail, ..*now }),
            REPEAT_ONE if end > shortest => self.choose(Retry::Fewer(shortest), Registers { pc: tail, ..*now }),
            _ => {}
        }
        Some(tail)
    }

    /// Decides whether a repetition takes another turn. One that matched nothing is the last.
    fn until(&mut self, code: Code, now: &mut Registers) -> Option<usize> {
        let frame = *self.frames.get(now.frame)?;
        let ((least, most), body) = (Self::bounds(code, frame.opener), frame.opener + 4);
        let leave = Registers { pc: now.pc + 1, frame: frame.outer, ..*now };
        *now = if frame.count < least {
            Registers { pc: body, frame: self.enter(Frame { count: frame.count + 1, ..frame }), ..*now }
        } else if frame.count < most && now.at != frame.start {
            let again = Registers {
                pc: body,
                frame: self.enter(Frame { count: frame.count + 1, start: now.at, ..frame }),
                ..*now
            };
            let (first, second) = if code.word(now.pc) == MAX_UNTIL { (again, leave) } else { (leave, again) };
            self.choose(Retry::Resume, second);
            first
        } else {
            leave
        };
        Some(now.pc)
    }

    /// Starts a part that is matched once and for all. A possessive repetition has had `count` turns.
    fn open(&mut self, code: Code, subject: Subject, now: &mut Registers, count: usize) -> Option<usize> {
        let (opener, op) = (now.pc, code.word(now.pc));
        let (least, most) = Self::bounds(code, opener);
        let after = code.target(opener + 1) + usize::from(op == POSSESSIVE_REPEAT);
        if op == POSSESSIVE_REPEAT && count >= most {
            return Some(after);
        }
        let choices = self.choices.len();
        if op == ASSERT_NOT || op == POSSESSIVE_REPEAT && count >= least {
            self.choose(Retry::Resume, Registers { pc: after, ..*now });
        }
        now.frame = self.enter(Frame { opener, outer: now.frame, count, start: now.at, choices });
        Some(
            opener
                + match op {
                    ATOMIC_GROUP => 2,
                    POSSESSIVE_REPEAT => 4,
                    _ => {
                        now.at = subject.back(now.at, code.word(opener + 2) as usize)?;
                        3
                    }
                },
        )
    }

    fn close(&mut self, code: Code, subject: Subject, now: &mut Registers) -> Option<usize> {
        let Frame { opener, outer, count, start, choices } = *self.frames.get(now.frame)?;
        self.choices.truncate(choices);
        now.frame = outer;
        match code.word(opener) {
            ASSERT_NOT => return None,
            ASSERT => now.at = start,
            POSSESSIVE_REPEAT if now.at == start && count >= Self::bounds(code, opener).0 => {
                return Some(code.target(opener + 1) + 1);
            }
            POSSESSIVE_REPEAT => {
                now.pc = opener;
                return self.open(code, subject, now, count + 1);
            }
            _ => {}
        }
        Some(code.target(opener + 1))
    }

    fn backtrack(&mut self, code: Code, subject: Subject) -> Option<Registers> {
        while let Some(Choice { retry, registers: mut now, frames, trail }) = self.choices.pop() {
            self.undo(frames, trail);
            match retry {
                Retry::Resume => return Some(now),
                Retry::Alternative => {
                    if let Some(pc) = self.alternative(code, subject, now) {
                        return Some(Registers { pc, ..now });
                    }
                }
                Retry::Fewer(shortest) => {
                    let earlier = std::iter::successors(subject.previous(now.at), |&at| subject.previous(at));
                    let Some(at) = earlier
                        .take_while(|&at| at >= shortest)
                        .find(|&at| Self::might_match(code, subject, now.pc, at))
                    else {
                        continue;
                    };
                    now.at = at;
                    self.choose(retry, now);
                    return Some(now);
                }
                Retry::More { item, spare } => {
                    if let (at, 1) = subject.run(code, item, now.at, spare.min(1)) {
                        now.at = at;
                        self.choose(Retry::More { item, spare: spare - 1 }, now);
                        return Some(now);
                    }
                }
            }
        }
        self.undo(0, 0);
        None
    }
}
