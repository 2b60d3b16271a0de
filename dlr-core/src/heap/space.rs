//! The memory of one heap: chunks cut into blocks for small objects, and separate allocations for large ones.

use std::alloc::{Layout, alloc, dealloc, handle_alloc_error};

use super::Header;
use super::block::{BLOCK_BYTES, Block, CELL_BYTES, CELLS_OFFSET, size_class};

const FIRST_CHUNK_BYTES: usize = 2 * BLOCK_BYTES;
/// The size of a huge page.
const MAX_CHUNK_BYTES: usize = 2 << 20;
/// A heap's first objects share the blocks of these classes, so many of each. With a block for each class, an idle scope
/// would be mostly empty pages.
const STARTERS: [(usize, u8); 2] = [(size_class(112), 72), (size_class(336), 12)];
const POISON: u8 = 0xd8;

/// The free cells that a size class is handing out. Compiled code bumps `cursor` itself.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Run {
    pub cursor: usize,
    pub end: usize,
}

/// Memory from the system's allocator.
struct Allocation {
    start: *mut u8,
    layout: Layout,
}

impl Allocation {
    fn new(bytes: usize, align: usize) -> Self {
        let layout = Layout::from_size_align(bytes, align).expect("`reserve` refuses sizes like this");
        // SAFETY: `bytes` covers at least a header, so the size is not zero.
        let start = unsafe { alloc(layout) };
        if start.is_null() {
            handle_alloc_error(layout);
        }
        start.expose_provenance();
        Self { start, layout }
    }

    /// What is this large is likely to be filled, and one fault for a huge page is much cheaper than 512.
    fn aligned_for(bytes: usize, least_align: usize) -> Self {
        if bytes < MAX_CHUNK_BYTES {
            return Self::new(bytes, least_align);
        }
        let pages = Self::new(bytes, MAX_CHUNK_BYTES);
        // SAFETY: the advice is about memory that was just allocated, and does not change it.
        #[cfg(target_os = "linux")]
        unsafe {
            libc::madvise(pages.start.cast(), bytes - bytes % MAX_CHUNK_BYTES, libc::MADV_HUGEPAGE)
        };
        pages
    }

    fn end(&self) -> usize {
        self.start.addr() + self.layout.size()
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: allocated in `new` with this layout.
        unsafe { dealloc(self.start, self.layout) }
    }
}

/// Invariant: every block pointer here, and every block of a chunk outside `uncut`, points to an initialised `Block`.
#[derive(Default)]
pub(super) struct Space {
    /// Sorted by address.
    chunks: Vec<Allocation>,
    /// The part of the newest chunk that has never been touched.
    uncut: std::ops::Range<usize>,
    empty: Vec<*mut Block>,
    /// For each size class, the blocks with free cells. The allocator is in the last.
    open: [Vec<*mut Block>; CELL_BYTES.len()],
    /// The blocks that the allocator has finished since the last collection.
    filled: Vec<*mut Block>,
    /// The old ones come first.
    large: Vec<Allocation>,
    old_large: usize,
    starter_cells_used: [u8; STARTERS.len()],
}

impl Space {
    pub fn next_run(&mut self, class: usize, most_cells: usize) -> Run {
        if let Some(tier) = STARTERS.iter().position(|&(starter, _)| class <= starter)
            && self.starter_cells_used[tier] < STARTERS[tier].1
        {
            self.starter_cells_used[tier] += 1;
            let cursor = self.find_run(STARTERS[tier].0, 1).cursor;
            return Run { cursor, end: cursor + CELL_BYTES[class] };
        }
        self.find_run(class, most_cells)
    }

    fn find_run(&mut self, class: usize, most_cells: usize) -> Run {
        loop {
            let block = match self.open[class].last() {
                Some(&block) => block,
                None if most_cells == usize::MAX => return self.whole_block(class),
                None => self.open_block(class),
            };
            // SAFETY: see the invariant.
            if let Some((cursor, end)) = unsafe { &mut *block }.take_free_run(most_cells) {
                return Run { cursor, end };
            }
            self.filled.extend(self.open[class].pop());
        }
    }

    /// The usual case. It reads nothing from the block, which is not in the processor's cache.
    fn whole_block(&mut self, class: usize) -> Run {
        let (block, mut header) = (self.empty.pop().unwrap_or_else(|| self.cut_block()), Block::new(class));
        header.frontier = header.cells;
        let cursor = block.addr() + CELLS_OFFSET;
        let end = cursor + usize::from(header.cells) * CELL_BYTES[class];
        // SAFETY: the block lies in a chunk, and holds no objects.
        unsafe { block.write(header) };
        self.filled.push(block);
        Run { cursor, end }
    }

    fn open_block(&mut self, class: usize) -> *mut Block {
        let block = self.empty.pop().unwrap_or_else(|| self.cut_block());
        // SAFETY: the block lies in a chunk, and holds no objects.
        unsafe { block.write(Block::new(class)) };
        self.open[class].push(block);
        block
    }

    fn cut_block(&mut self) -> *mut Block {
        if self.uncut.is_empty() {
            let bytes = (FIRST_CHUNK_BYTES << self.chunks.len().min(9)).min(MAX_CHUNK_BYTES);
            let chunk = Allocation::aligned_for(bytes, BLOCK_BYTES);
            self.uncut = chunk.start.addr()..chunk.end();
            let position = self.chunks.partition_point(|other| other.start < chunk.start);
            self.chunks.insert(position, chunk);
        }
        self.uncut.start += BLOCK_BYTES;
        Block::containing(self.uncut.start - BLOCK_BYTES)
    }

    pub fn allocate_large(&mut self, bytes: usize) -> *mut Header {
        self.large.push_mut(Allocation::aligned_for(bytes, 16)).start.cast()
    }

    /// Hands back the unused part of a run, so that only cells that hold objects lie before a frontier.
    pub fn return_run(&mut self, run: Run) {
        if run.cursor < run.end {
            // SAFETY: a run lies in a block.
            let block = unsafe { &mut *Block::containing(run.cursor) };
            block.frontier = block.index_of(run.cursor) as u16;
        }
    }

    /// The objects that any of `words` points to or into. Old large objects are found only if `is_full`.
    pub fn objects_among(&self, words: &mut [usize], is_full: bool) -> Vec<*mut Header> {
        let mut found: Vec<_> = words.iter().filter_map(|&word| self.small_object_at(word)).collect();
        let large = &self.large[if is_full { 0 } else { self.old_large }..];
        if !large.is_empty() {
            words.sort_unstable();
            let is_referenced = |object: &&Allocation| {
                words.get(words.partition_point(|&word| word < object.start.addr())).is_some_and(|&w| w < object.end())
            };
            found.extend(large.iter().filter(is_referenced).map(|object| object.start.cast()));
        }
        found
    }

    fn small_object_at(&self, address: usize) -> Option<*mut Header> {
        let chunk = &self.chunks[self.chunks.partition_point(|chunk| chunk.start.addr() <= address).checked_sub(1)?];
        if address >= chunk.end() || self.uncut.contains(&address) {
            return None;
        }
        // SAFETY: the address is in the cut part of a chunk.
        unsafe { &*Block::containing(address) }.object_at(address)
    }

    /// Clears every mark, and queues every block in use to be swept.
    pub fn begin_full_collection(&mut self) {
        self.filled.clear();
        self.open.iter_mut().for_each(Vec::clear);
        let addresses = self.chunks.iter().flat_map(|chunk| (chunk.start.addr()..chunk.end()).step_by(BLOCK_BYTES));
        for address in addresses.filter(|address| !self.uncut.contains(address)) {
            // SAFETY: the address is in the cut part of a chunk.
            let block = unsafe { &mut *Block::containing(address) };
            if block.cells != 0 {
                block.clear_marks();
                self.filled.push(Block::containing(address));
            }
        }
        self.old_large = 0;
        for object in &self.large {
            // SAFETY: a large allocation starts with a header.
            unsafe { (*object.start.cast::<Header>()).flags &= !Header::MARKED };
        }
    }

    /// Makes unmarked cells available again, and returns the size of the large objects that became old.
    pub fn sweep(&mut self, poison: bool) -> usize {
        self.filled.extend(self.open.iter_mut().filter_map(Vec::pop));
        for pointer in self.filled.drain(..).rev() {
            // SAFETY: see the invariant.
            let block = unsafe { &mut *pointer };
            if poison {
                for index in (0..block.cells.into()).filter(|&index| !block.is_marked(index)) {
                    let cell = std::ptr::with_exposed_provenance_mut::<u8>(block.address_of(index));
                    // SAFETY: the cell is in the block, and is free.
                    unsafe { cell.write_bytes(POISON, block.cell_bytes.into()) };
                }
            }
            block.frontier = 0;
            match block.marked_cells() {
                0 => {
                    *block = Block::UNUSED;
                    self.empty.push(pointer);
                }
                // A few scattered cells cost more to find than they are worth, until a full collection frees more.
                marked if marked * 4 <= usize::from(block.cells) * 3 => {
                    self.open[usize::from(block.class)].push(pointer)
                }
                _ => {}
            }
        }
        // SAFETY: a large allocation starts with a header.
        let is_dead = |object: &mut Allocation| unsafe { (*object.start.cast::<Header>()).flags } & Header::MARKED == 0;
        self.large.extract_if(self.old_large.., is_dead).for_each(drop);
        let promoted = self.large[self.old_large..].iter().map(|object| object.layout.size()).sum();
        self.old_large = self.large.len();
        promoted
    }
}
