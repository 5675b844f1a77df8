//! A NumPy array, read where it lies.
//!
//! Its layout comes from `__array_interface__`, since the buffer protocol joined Python's stable
//! ABI only in 3.11. As with NumPy's own functions, no thread may write to it meanwhile.

#![allow(unsafe_code)]

use std::{io, ptr, slice};

use dungeon_game::{Error, Grid, RowSource};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::number::Number;

/// A block is tall enough for the vector kernel, yet stays near the processor's cache.
const BLOCK_ROWS: usize = 128;
const MIN_BLOCK_CELLS: usize = 1 << 16;
const MAX_BLOCK_CELLS: usize = 1 << 22;

/// The list of a narrower array's rows would be about as large as a copy.
const MIN_COLS_IN_PLACE: usize = 16;

/// Fills cells from a row and a column on, and says whether all are exact.
type ReadRun = fn(&Array, usize, usize, &mut [i32]) -> bool;

pub struct Array {
    /// Keeps the memory alive. NumPy does not resize an array that is referred to.
    owner: Py<PyAny>,
    address: usize,
    rows: usize,
    cols: usize,
    /// In bytes. They may be 0 or negative.
    row_stride: isize,
    col_stride: isize,
    read_run: ReadRun,
    is_i32: bool,
}

impl Array {
    pub fn new(array: &Bound<'_, PyAny>) -> PyResult<Self> {
        // Any class can claim an address, so only NumPy's own is believed.
        let ndarray = array.py().import("numpy")?.getattr("ndarray")?;
        if !array.is_exact_instance(&ndarray) {
            return Err(PyTypeError::new_err("this is not a plain NumPy array"));
        }
        let interface = array.getattr("__array_interface__")?;
        let format: String = interface.get_item("typestr")?.extract()?;
        let native = if cfg!(target_endian = "big") {
            '>'
        } else {
            '<'
        };
        let element = format.trim_start_matches(['|', native]);
        let read_run: ReadRun = match element {
            "i1" => Self::read_run_of::<i8>,
            "i2" => Self::read_run_of::<i16>,
            "i4" => Self::read_run_of::<i32>,
            "i8" => Self::read_run_of::<i64>,
            "u1" => Self::read_run_of::<u8>,
            "u2" => Self::read_run_of::<u16>,
            "u4" => Self::read_run_of::<u32>,
            "u8" => Self::read_run_of::<u64>,
            "f4" => Self::read_run_of::<f32>,
            "f8" => Self::read_run_of::<f64>,
            _ => return Err(PyTypeError::new_err(format!("cannot read {format} cells"))),
        };
        let (rows, cols) = interface.get_item("shape")?.extract()?;
        let (row_stride, col_stride) = array.getattr("strides")?.extract()?;
        Ok(Self {
            owner: array.clone().unbind(),
            address: interface.get_item("data")?.get_item(0)?.extract()?,
            rows,
            cols,
            row_stride,
            col_stride,
            read_run,
            is_i32: element == "i4",
        })
    }

    /// The rows with no copy, if they are laid out as the solver wants them.
    pub fn rows_in_place(&self) -> Option<Vec<&[i32]>> {
        if !self.is_i32 || self.col_stride != 4 || self.cols < MIN_COLS_IN_PLACE {
            return None;
        }
        let mut rows = Vec::new();
        rows.try_reserve_exact(self.rows).ok()?;
        for row in 0..self.rows {
            let first = Some(self.pointer::<i32>(row, 0)).filter(|first| first.is_aligned())?;
            // SAFETY: the row is `cols` aligned `i32`s side by side, which `owner` keeps alive.
            rows.push(unsafe { slice::from_raw_parts(first, self.cols) });
        }
        Some(rows)
    }

    pub fn to_grid(&self) -> Result<Grid, Error> {
        let mut cells = Vec::new();
        self.read_rows(0, self.rows, &mut cells)?;
        Grid::new(self.rows, self.cols, cells)
    }

    pub fn first_bad_cell(&self) -> Option<(usize, usize)> {
        let mut places = (0..self.rows).flat_map(|row| (0..self.cols).map(move |col| (row, col)));
        places.find(|&(row, col)| !(self.read_run)(self, row, col, &mut [0]))
    }

    pub fn item<'py>(
        &self,
        py: Python<'py>,
        row: usize,
        col: usize,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.owner.bind(py).get_item((row, col))
    }

    fn read_rows(&self, top: usize, rows: usize, cells: &mut Vec<i32>) -> io::Result<()> {
        let len = rows.saturating_mul(self.cols);
        cells.try_reserve_exact(len.saturating_sub(cells.len()))?;
        cells.resize(len, 0);
        for (row, cells) in (top..).zip(cells.chunks_exact_mut(self.cols.max(1))) {
            if !(self.read_run)(self, row, 0, cells) {
                // Callers look for `first_bad_cell`, so this is shown only if it has gone.
                let message = "the array changed while it was being read";
                return Err(io::Error::new(io::ErrorKind::InvalidData, message));
            }
        }
        Ok(())
    }

    fn read_run_of<T: Number>(&self, row: usize, col: usize, cells: &mut [i32]) -> bool {
        assert!(row < self.rows && col + cells.len() <= self.cols);
        let first = self.pointer::<T>(row, col);
        let mut read_at_stride = |stride: isize| {
            let mut losses = 0;
            for (index, cell) in (0..).zip(&mut *cells) {
                // SAFETY: the place is within the array's shape, so it holds a `T` that `owner`
                // keeps alive.
                let value = unsafe { first.byte_offset(index * stride).read_unaligned() };
                let loss;
                (*cell, loss) = value.narrow();
                losses |= loss;
            }
            losses == 0
        };
        // With a constant stride, the loop becomes vector code.
        if self.col_stride == size_of::<T>() as isize {
            read_at_stride(size_of::<T>() as isize)
        } else {
            read_at_stride(self.col_stride)
        }
    }

    fn pointer<T>(&self, row: usize, col: usize) -> *const T {
        let offset = row as isize * self.row_stride + col as isize * self.col_stride;
        ptr::with_exposed_provenance(self.address.wrapping_add_signed(offset))
    }

    fn block_rows(&self) -> usize {
        let cols = self.cols.max(1);
        let cells = (cols.saturating_mul(BLOCK_ROWS)).clamp(MIN_BLOCK_CELLS, MAX_BLOCK_CELLS);
        (cells / cols).max(1)
    }
}

impl RowSource for Array {
    fn cols(&self) -> usize {
        self.cols
    }

    fn blocks(&self) -> usize {
        self.rows.div_ceil(self.block_rows())
    }

    fn read_block(&self, index: usize, cells: &mut Vec<i32>) -> Result<(), Error> {
        let top = index * self.block_rows();
        Ok(self.read_rows(top, self.block_rows().min(self.rows - top), cells)?)
    }
}
