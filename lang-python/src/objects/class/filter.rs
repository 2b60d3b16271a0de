//! A quick way to know that a built-in class lacks a name, which is how most searches of one end.

/// A bit for each name's hash.
#[derive(Clone, Copy)]
pub(super) struct NameFilter([u64; 16]);

impl NameFilter {
    pub const EMPTY: Self = Self([0; 16]);

    const fn place(name: &str) -> (usize, u64) {
        let (bytes, mut hash, mut index) = (name.as_bytes(), 0_usize, 0);
        while index < bytes.len() {
            hash = hash.wrapping_mul(33) ^ bytes[index] as usize;
            index += 1;
        }
        (hash / 64 % Self::EMPTY.0.len(), 1 << (hash % 64))
    }

    pub const fn with(mut self, mut names: &[&str]) -> Self {
        while let [name, rest @ ..] = names {
            let (word, bit) = Self::place(name);
            self.0[word] |= bit;
            names = rest;
        }
        self
    }

    pub const fn with_natives(mut self, mut tables: &[&[dlr_core::natives::NativeFunction]]) -> Self {
        while let [table, other_tables @ ..] = tables {
            let mut functions = *table;
            while let [function, rest @ ..] = functions {
                (self, functions) = (self.with(function.names), rest);
            }
            tables = other_tables;
        }
        self
    }

    pub fn may_have(&self, name: &str) -> bool {
        let (word, bit) = Self::place(name);
        self.0[word] & bit != 0
    }
}
