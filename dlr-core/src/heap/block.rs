//! Blocks: aligned pages of equal cells, with one mark bit each.
//!
//! Marks are sticky: they stay set until a full collection. Sweeping is no more than finding the next run of clear
//! bits, so dead objects are never touched. A cell holds an object if it is marked, or if it lies before `frontier`,
//! where the allocator has been since the last collection.

use super::Header;

pub(super) const BLOCK_BYTES: usize = 4096;
pub(super) const CELLS_OFFSET: usize = 64;
const MARK_WORDS: usize = 4;

pub(crate) const CELL_BYTES: [usize; 17] =
    [16, 32, 48, 64, 80, 96, 112, 128, 160, 192, 224, 288, 336, 400, 496, 672, 1008];
pub(crate) const MAX_CELL_BYTES: usize = CELL_BYTES[CELL_BYTES.len() - 1];
/// Up to here the sizes go in equal steps, so finding one reads no table.
const MAX_EVEN_CELL_BYTES: usize = 128;

/// The size class for each size in units of 16 bytes.
pub(crate) const CLASS_OF_GRANULES: [u8; MAX_CELL_BYTES / 16 + 1] = {
    let (mut classes, mut granules, mut class) = ([0; MAX_CELL_BYTES / 16 + 1], 0, 0);
    while granules < classes.len() {
        if granules * 16 > CELL_BYTES[class] {
            class += 1;
        }
        classes[granules] = class as u8;
        granules += 1;
    }
    classes
};

#[inline(always)]
pub(crate) const fn size_class(bytes: usize) -> usize {
    if bytes <= MAX_EVEN_CELL_BYTES {
        bytes.saturating_sub(1) / 16
    } else {
        CLASS_OF_GRANULES[bytes.div_ceil(16)] as usize
    }
}

/// The size that an object of `bytes` really takes.
#[inline(always)]
pub(crate) const fn rounded_to_cell(bytes: usize) -> usize {
    match bytes {
        1..=MAX_EVEN_CELL_BYTES => bytes.next_multiple_of(16),
        0..=MAX_CELL_BYTES => CELL_BYTES[size_class(bytes)],
        _ => bytes,
    }
}

/// The first bytes of a block.
#[repr(C)]
pub(super) struct Block {
    marks: [u64; MARK_WORDS],
    /// Turns the division by `cell_bytes` into a multiplication.
    reciprocal: u32,
    pub cell_bytes: u16,
    /// Zero while the block is not in use.
    pub cells: u16,
    pub frontier: u16,
    pub class: u8,
}

impl Block {
    pub const UNUSED: Self =
        Self { marks: [0; MARK_WORDS], reciprocal: 0, cell_bytes: 0, cells: 0, frontier: 0, class: 0 };

    pub fn new(class: usize) -> Self {
        let cell_bytes = CELL_BYTES[class];
        Self {
            reciprocal: u32::MAX / cell_bytes as u32 + 1,
            cell_bytes: cell_bytes as u16,
            cells: (BLOCK_BYTES - CELLS_OFFSET) as u16 / cell_bytes as u16,
            class: class as u8,
            ..Self::UNUSED
        }
    }

    #[inline(always)]
    pub fn containing(address: usize) -> *mut Self {
        std::ptr::with_exposed_provenance_mut(address & !(BLOCK_BYTES - 1))
    }

    #[inline(always)]
    pub fn index_of(&self, address: usize) -> usize {
        let offset = address - self.address_of(0);
        (offset * self.reciprocal as usize) >> 32
    }

    #[inline(always)]
    pub fn address_of(&self, index: usize) -> usize {
        std::ptr::from_ref(self).addr() + CELLS_OFFSET + index * usize::from(self.cell_bytes)
    }

    #[inline(always)]
    pub fn is_marked(&self, index: usize) -> bool {
        self.marks[index / 64 % MARK_WORDS] & (1 << (index % 64)) != 0
    }

    /// Returns whether the mark is new.
    #[inline(always)]
    pub fn mark(&mut self, index: usize) -> bool {
        let is_new = !self.is_marked(index);
        self.marks[index / 64 % MARK_WORDS] |= 1 << (index % 64);
        is_new
    }

    pub fn clear_marks(&mut self) {
        self.marks = [0; MARK_WORDS];
    }

    pub fn marked_cells(&self) -> usize {
        self.marks.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The object that `address` points into, if there is one.
    pub fn object_at(&self, address: usize) -> Option<*mut Header> {
        let index = (address >= self.address_of(0)).then(|| self.index_of(address))?;
        let exists = index < self.cells.into() && (index < self.frontier.into() || self.is_marked(index));
        exists.then(|| std::ptr::with_exposed_provenance_mut(self.address_of(index)))
    }

    /// Moves the frontier past the next run of at most `most` free cells, and returns the run's bounds.
    pub fn take_free_run(&mut self, most: usize) -> Option<(usize, usize)> {
        let start = self.find(self.frontier.into(), false);
        let end = self.find(start, true).min(start.saturating_add(most));
        self.frontier = end as u16;
        (start < end).then(|| (self.address_of(start), self.address_of(end)))
    }

    /// The first cell from `index` on whose mark is `marked`, or the number of cells.
    fn find(&self, mut index: usize, marked: bool) -> usize {
        while index < self.cells.into() {
            let word = if marked { self.marks[index / 64] } else { !self.marks[index / 64] } >> (index % 64);
            if word != 0 {
                return (index + word.trailing_zeros() as usize).min(self.cells.into());
            }
            index = (index / 64 + 1) * 64;
        }
        self.cells.into()
    }
}
