//! `dungeon_game._native`: solves rows or an array, without holding the interpreter's lock.
//!
//! The Python side (`_grid.py`) brings every other kind of grid into one of those forms. It also
//! gives `to_cell(value, row, col)`, which converts an unusual cell or raises the error for it.

mod array;
mod number;

use std::io;
use std::num::NonZeroUsize;

use dungeon_game::{Error, ErrorKind, Solver};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList};

use array::Array;
use number::Number;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Grid;
}

#[pyclass(frozen, module = "dungeon_game._native")]
struct Grid(Cells);

enum Cells {
    Copied(dungeon_game::Grid),
    /// Its cells are checked as they are solved, which saves a pass over them.
    InPlace {
        array: Array,
        to_cell: Py<PyAny>,
    },
}

#[pymethods]
impl Grid {
    /// Copies lists of one length.
    #[staticmethod]
    fn from_rows(rows: &Bound<'_, PyAny>, to_cell: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (mut cells, mut height, mut width) = (Vec::new(), 0, 0);
        for row in rows.try_iter()? {
            let row = row?.cast_into::<PyList>()?;
            width = row.len();
            cells.try_reserve(width).map_err(|_| out_of_memory())?;
            for (col, value) in row.iter().enumerate() {
                cells.push(match plain_cell(&value) {
                    Some(cell) => cell,
                    None => to_cell.call1((value, height, col))?.extract()?,
                });
            }
            height += 1;
        }
        let grid = dungeon_game::Grid::new(height, width, cells).map_err(raised)?;
        Ok(Self(Cells::Copied(grid)))
    }

    /// Refers to a NumPy array of two dimensions, in the machine's byte order.
    #[staticmethod]
    fn from_array(array: &Bound<'_, PyAny>, to_cell: Py<PyAny>) -> PyResult<Self> {
        let array = Array::new(array)?;
        Ok(Self(Cells::InPlace { array, to_cell }))
    }

    fn min_health(&self, py: Python<'_>) -> PyResult<u64> {
        self.detached(py, |solver| match &self.0 {
            Cells::Copied(grid) => solver.min_health(grid),
            Cells::InPlace { array, .. } => match array.rows_in_place() {
                Some(rows) => dungeon_game::min_health(&rows),
                None => solver.min_health_streamed(array),
            },
        })
    }

    /// The route, and the health at the start and after each room.
    fn solve(&self, py: Python<'_>) -> PyResult<(String, Vec<u64>)> {
        self.detached(py, |solver| {
            let solution = match &self.0 {
                Cells::Copied(grid) => solver.solve(grid)?,
                Cells::InPlace { array, .. } => solver.solve_streamed(array)?,
            };
            let after = solution.steps().map(|step| step.health_after());
            let health = [solution.min_health()].into_iter().chain(after).collect();
            Ok((solution.route().to_owned(), health))
        })
    }

    fn need_table<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let needs = self.detached(py, |solver| match &self.0 {
            Cells::Copied(grid) => solver.need_table(grid),
            Cells::InPlace { array, .. } => solver.need_table(&array.to_grid()?),
        })?;
        // pyo3 would panic if it ran out of memory while it made ints, where `tolist` raises.
        let table = PyList::empty(py);
        let typed = py.import("array")?.getattr("array")?;
        for row in needs.iter_rows() {
            let bytes = PyBytes::new_with(py, size_of_val(row), |bytes| {
                for (stored, need) in bytes.as_chunks_mut().0.iter_mut().zip(row) {
                    *stored = need.to_ne_bytes();
                }
                Ok(())
            })?;
            table.append(typed.call1(("Q", bytes))?.call_method0("tolist")?)?;
            py.check_signals()?;
        }
        Ok(table)
    }
}

impl Grid {
    /// Does the work while other Python threads run. Threads are the caller's to start.
    fn detached<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let error = match py.detach(|| work(Solver::new().threads(NonZeroUsize::MIN))) {
            Ok(result) => return Ok(result),
            Err(error) => error,
        };
        // The solver starts from the last row, and people expect to hear of the first bad cell.
        if let Cells::InPlace { array, to_cell } = &self.0
            && io_kind(&error) == Some(io::ErrorKind::InvalidData)
            && let Some((row, col)) = py.detach(|| array.first_bad_cell())
        {
            to_cell.call1(py, (array.item(py, row, col)?, row, col))?;
        }
        Err(raised(error))
    }
}

/// The cell for an `int` or a `float` that is one. A subclass, such as `bool`, is not taken here.
fn plain_cell(value: &Bound<'_, PyAny>) -> Option<i32> {
    if value.is_exact_instance_of::<PyInt>() {
        return value.extract().ok();
    }
    value.cast_exact::<PyFloat>().ok()?.value().cell()
}

fn io_kind(error: &Error) -> Option<io::ErrorKind> {
    let source = std::error::Error::source(error)?.downcast_ref();
    source.map(io::Error::kind)
}

fn raised(error: Error) -> PyErr {
    let is_memory = io_kind(&error) == Some(io::ErrorKind::OutOfMemory)
        || error.kind() == ErrorKind::TooLarge && error.message().contains("memory");
    if is_memory {
        return out_of_memory();
    }
    PyValueError::new_err(error.to_string())
}

fn out_of_memory() -> PyErr {
    PyMemoryError::new_err("the grid does not fit in memory")
}
