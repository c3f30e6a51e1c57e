//! The inverse of the simplex basis, as a dense matrix.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

const LANES: usize = 8;

/// As many entries as the widest vector holds, on one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Chunk([f64; LANES]);

/// A matrix that grows and shrinks. Removing a row or a column moves the last one into its index.
#[derive(Clone, Default)]
pub struct BasisInverse {
    /// Row by row, with zeros after the last column.
    chunks: Vec<Chunk>,
    stride: usize,
    row_count: usize,
    column_count: usize,
}

impl BasisInverse {
    pub fn estimate_bytes(&self) -> usize {
        size_of_val(self.chunks.as_slice())
    }

    /// A copy, in the memory of `spare`.
    pub fn copy_into(&self, Self { mut chunks, .. }: Self) -> Self {
        chunks.clone_from(&self.chunks);
        Self { chunks, ..*self }
    }

    /// An entry, or 0 if there is no such column.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> f64 {
        if column < self.column_count {
            self.chunks[row * self.stride + column / LANES].0[column % LANES]
        } else {
            0.0
        }
    }

    /// `sum += factor * row`
    #[inline(always)]
    pub fn add_row_to(&self, sum: &mut [f64], factor: f64, row: usize) {
        for (sum, chunk) in sum.chunks_mut(LANES).zip(&self.chunks[row * self.stride..]) {
            add_multiple(sum, factor, &chunk.0);
        }
    }

    /// Adds to each of some rows its own multiple of `other`.
    #[inline(always)]
    pub fn add_to_rows(
        &mut self,
        simd: impl Simd,
        factors: impl Iterator<Item = (usize, f64)>,
        other: &mut Vec<f64>,
    ) {
        other.resize(self.stride * LANES, 0.0);
        for (row, factor) in factors {
            for (chunk, other) in
                self.chunks[row * self.stride..].iter_mut().zip(other.as_chunks::<LANES>().0)
            {
                chunk.0 = (f64x8::load_array(simd, chunk.0)
                    + f64x8::load_array(simd, *other) * factor)
                    .into();
            }
        }
    }

    pub fn push_row(&mut self) {
        self.row_count += 1;
        self.chunks.resize(self.row_count * self.stride, Chunk::default());
    }

    pub fn remove_row(&mut self, row: usize) {
        self.row_count -= 1;
        self.chunks.copy_within(self.row_count * self.stride.., row * self.stride);
        self.chunks.truncate(self.row_count * self.stride);
    }

    /// Adds a column of zeros.
    pub fn push_column(&mut self) {
        if self.column_count == self.stride * LANES {
            let stride = self.stride + 1 + self.stride / 8;
            self.chunks.resize(self.row_count * stride, Chunk::default());
            for row in (0..self.row_count).rev() {
                self.chunks.copy_within(row * self.stride..(row + 1) * self.stride, row * stride);
                self.chunks[row * stride..][self.stride..stride].fill(Chunk::default());
            }
            self.stride = stride;
        }
        self.column_count += 1;
    }

    pub fn remove_column(&mut self, column: usize) {
        self.column_count -= 1;
        let last = self.column_count;
        for row in self.chunks.chunks_exact_mut(self.stride) {
            row[column / LANES].0[column % LANES] = row[last / LANES].0[last % LANES];
            row[last / LANES].0[last % LANES] = 0.0;
        }
    }
}

/// `row += factor * other`
#[inline(always)]
pub fn add_multiple(row: &mut [f64], factor: f64, other: &[f64]) {
    for (entry, other) in row.iter_mut().zip(other) {
        *entry += factor * other;
    }
}
