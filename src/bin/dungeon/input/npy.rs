//! NumPy's `.npy`: a row, a grid, or a stack of grids.

use std::io::Seek;

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar};

use super::array::{Array, Element, Kind};
use super::store::Store;
use crate::failure::Failure;

/// A plain array's header is about a hundred bytes; the parser is not safe on a hostile one.
const MAX_HEADER: u32 = 4096;
const MAX_HEADER_BRACKETS: usize = 8;

pub fn arrays(store: &Store) -> Result<impl Iterator<Item = Array<'_>>, Failure> {
    let broken = |cause: &str| {
        Failure::usage(format!("not a usable .npy file: {cause}"))
            .help("save an array of integers with numpy.save")
    };
    let head = store
        .head(12 + MAX_HEADER as usize)
        .map_err(dungeon_game::Error::from)?;
    check_header(&head).map_err(broken)?;
    let mut reader = std::io::Cursor::new(&head);
    let header = NpyHeader::from_reader(&mut reader).map_err(|error| broken(&error.to_string()))?;
    let start = reader.stream_position().unwrap_or_default();
    let element = element(&header.dtype())
        .ok_or_else(|| broken(&format!("its cells are of type {}", header.dtype().descr())))?;

    let (grids, rows, cols) = match *header.shape() {
        [] => (1, 1, 1),
        [cols] => (1, 1, cols),
        [rows, cols] => (1, rows, cols),
        [grids, rows, cols] => (grids, rows, cols),
        _ => return Err(broken("it has more than 3 dimensions")),
    };
    let promised = [grids, rows, cols]
        .iter()
        .fold(element.size as u128, |bytes, &side| {
            bytes.saturating_mul(side.into())
        });
    let found = u128::from(store.len() - start);
    if promised == 0 {
        return Err(broken("the array is empty: it has no cells"));
    }
    if promised != found {
        let cause = format!(
            "its shape {:?} takes {promised} bytes of cells, but it has {found}",
            header.shape()
        );
        return Err(
            broken(&cause).help("the file is cut short, or more was appended to it: save it again")
        );
    }
    let (grids, rows, cols) = (grids as usize, rows as usize, cols as usize);
    let (grid_stride, row_stride, col_stride) = match header.order() {
        Order::C => (rows * cols, cols, 1),
        Order::Fortran => (1, grids, grids * rows),
    };
    Ok((0..grids).map(move |grid| Array {
        store,
        element,
        start: start + (grid * grid_stride * element.size) as u64,
        rows,
        cols,
        row_stride,
        col_stride,
    }))
}

fn check_header(head: &[u8]) -> Result<(), &'static str> {
    let (len, text) = match head {
        [0x93, b'N', b'U', b'M', b'P', b'Y', 1, _, a, b, text @ ..] => {
            (u32::from_le_bytes([*a, *b, 0, 0]), text)
        }
        [
            0x93,
            b'N',
            b'U',
            b'M',
            b'P',
            b'Y',
            _,
            _,
            a,
            b,
            c,
            d,
            text @ ..,
        ] => (u32::from_le_bytes([*a, *b, *c, *d]), text),
        _ => return Err("it does not start like one"),
    };
    let text = text
        .get(..len as usize)
        .ok_or("its header is cut short, or too long")?;
    if text.iter().filter(|byte| b"([{".contains(byte)).count() > MAX_HEADER_BRACKETS {
        return Err("it is not a plain array of numbers");
    }
    // The parser multiplies the sides without a check.
    let shape = text
        .split(|&byte| byte == b'(')
        .next_back()
        .unwrap_or_default();
    let sides = shape
        .split(|byte| !byte.is_ascii_digit())
        .filter(|side| !side.is_empty());
    let cells = sides
        .map(|side| String::from_utf8_lossy(side).parse::<u64>().ok())
        .try_fold(1u64, |cells, side| cells.checked_mul(side?.max(1)));
    cells
        .map(drop)
        .ok_or("its shape promises more cells than any file holds")
}

fn element(dtype: &DType) -> Option<Element> {
    let DType::Plain(plain) = dtype else {
        return None;
    };
    let (kind, size) = match (plain.type_char(), plain.size_field()) {
        (TypeChar::Int, size @ (1 | 2 | 4 | 8)) => (Kind::Signed, size),
        (TypeChar::Uint, size @ (1 | 2 | 4 | 8)) => (Kind::Unsigned, size),
        (TypeChar::Float, size @ (2 | 4 | 8)) => (Kind::Float, size),
        _ => return None,
    };
    Some(Element {
        kind,
        size: size as usize,
        big_endian: plain.endianness() == Endianness::Big,
    })
}
