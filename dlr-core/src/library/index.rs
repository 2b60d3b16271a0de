//! Positions that count from the end when they are negative.

use std::ops::Range;

/// The element that `index` names in a sequence of `length`, if there is one.
#[inline]
pub fn element(index: i64, length: usize) -> Option<usize> {
    boundary(index, length).filter(|&position| position < length)
}

/// The place between elements that `index` names, from 0 to `length`, if there is one.
#[inline]
pub fn boundary(index: i64, length: usize) -> Option<usize> {
    usize::try_from(if index < 0 { index + length as i64 } else { index }).ok().filter(|&position| position <= length)
}

/// The nearest [`boundary`] to `index`.
#[inline]
pub fn clamp(index: i64, length: usize) -> usize {
    boundary(index, length).unwrap_or(if index < 0 { 0 } else { length })
}

/// The elements that `start:stop:step` selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    /// The first position, from -1 to the length.
    pub start: i64,
    /// The position that ends the selection, from -1 to the length.
    pub stop: i64,
    /// The distance between positions; never zero.
    pub step: i64,
    /// How many elements are selected.
    pub count: usize,
}

impl Slice {
    /// Clamps the bounds to a sequence of `length`. `step` must not be zero.
    #[inline]
    pub fn new(start: Option<i64>, stop: Option<i64>, step: i64, length: usize) -> Self {
        let length = length as i64;
        let (first, end) = if step > 0 { (0, length) } else { (length - 1, -1) };
        let resolve =
            |index: i64| (if index < 0 { index + length } else { index }).clamp(first.min(end), first.max(end));
        let (start, stop) = (start.map_or(first, resolve), stop.map_or(end, resolve));
        let distance = ((stop - start) * step.signum()).max(0) as u64;
        let count = if step == 1 { distance } else { distance.div_ceil(step.unsigned_abs()) };
        Self { start, stop, step, count: count as usize }
    }

    /// The position of the `index`th selected element.
    #[inline]
    pub fn position(&self, index: usize) -> usize {
        (self.start + index as i64 * self.step) as usize
    }

    /// The selected positions, in order.
    pub fn positions(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        (0..self.count).map(move |index| self.position(index))
    }

    /// The selection, if the step is 1.
    #[inline]
    pub fn range(&self) -> Option<Range<usize>> {
        (self.step == 1).then(|| self.start as usize..self.start as usize + self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_are_clamped() {
        let positions = |start, stop, step| Slice::new(start, stop, step, 5).positions().collect::<Vec<_>>();
        assert_eq!(positions(None, None, -2), [4, 2, 0]);
        assert_eq!(positions(Some(-99), Some(-1), 3), [0, 3]);
        assert_eq!(positions(Some(99), Some(2), i64::MIN), [4]);
        assert_eq!(Slice::new(Some(4), Some(1), 1, 5).range(), Some(4..4));
        assert_eq!([-6, -5, 4, 5].map(|index| element(index, 5)), [None, Some(0), Some(4), None]);
    }
}
