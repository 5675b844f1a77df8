//! Writes a grid in each format, in constant memory.

use std::io::{self, Write};

use super::cells::Cells;

const PIECE: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// JSON, on one line
    #[value(alias = "json")]
    Nested,
    /// CSV
    #[value(alias = "csv")]
    Table,
    /// A line `rows cols`, then a row a line
    Sized,
    /// The count 1, then the sized grid
    Cases,
    /// A NumPy array of 32-bit integers
    Npy,
}

/// `on_piece` hears how many more cells are written, and may stop the work.
pub fn write(
    cells: &mut Cells,
    format: Format,
    out: &mut dyn Write,
    mut on_piece: impl FnMut(u64) -> io::Result<()>,
) -> io::Result<()> {
    let (rows, cols) = (cells.rows, cells.cols);
    let (mut piece, between_cells, between_rows, ending): (Vec<u8>, &[u8], &[u8], &[u8]) =
        match format {
            Format::Nested => ("[[".into(), b",", b"],[", b"]]\n"),
            Format::Table => (Vec::new(), b",", b"\n", b"\n"),
            Format::Sized => (format!("{rows} {cols}\n").into(), b" ", b"\n", b"\n"),
            Format::Cases => (format!("1\n{rows} {cols}\n").into(), b" ", b"\n", b"\n"),
            Format::Npy => (npy_header(rows, cols), b"", b"", b""),
        };
    let (mut digits, mut in_piece) = (itoa::Buffer::new(), 0);
    for row in 0..rows {
        for col in 0..cols {
            match (row, col) {
                (0, 0) => {}
                (_, 0) => piece.extend_from_slice(between_rows),
                _ => piece.extend(between_cells.first()),
            }
            let cell = cells.at(row, col);
            match format {
                Format::Npy => piece.extend_from_slice(&cell.to_le_bytes()),
                _ => piece.extend_from_slice(digits.format(cell).as_bytes()),
            }
            in_piece += 1;
            if piece.len() >= PIECE {
                out.write_all(&piece)?;
                piece.clear();
                on_piece(std::mem::take(&mut in_piece))?;
            }
        }
    }
    piece.extend_from_slice(ending);
    out.write_all(&piece)?;
    out.flush()
}

/// Version 1.0, padded so that the cells start at byte 128.
fn npy_header(rows: u64, cols: u64) -> Vec<u8> {
    let fields = format!("{{'descr': '<i4', 'fortran_order': False, 'shape': ({rows}, {cols}), }}");
    [
        b"\x93NUMPY\x01\x00\x76\x00",
        format!("{fields:117}\n").as_bytes(),
    ]
    .concat()
}
