//! An opened input, in whichever format, offered to the solver as sources of rows.

use std::io::{self, Read, Seek, SeekFrom, Write};

use dungeon_game::{Error, ErrorKind, Outline, PlainText, RowSource};

use super::args::{InputFormat, ReadArgs};
use super::array::Array;
use super::encoding::{self, Signature};
use super::npy;
use super::store::{Overflow, Spool, Store};
#[cfg(feature = "xlsx")]
use super::xlsx;
use crate::failure::Failure;
use crate::progress::Progress;

/// On less text than this, the fast reader saves nothing.
const MIN_PLAIN_BYTES: u64 = 1 << 12;

pub struct Content<'a> {
    /// UTF-8 text, unless this is a NumPy file.
    store: Store,
    is_npy: bool,
    #[cfg(feature = "xlsx")]
    sheet: Option<xlsx::Sheet>,
    how: &'a ReadArgs,
    overflow: Overflow,
    /// Reading stops once there are more cells than this.
    pub most_cells: u64,
    /// Whether it stopped for that reason.
    pub has_too_many_cells: bool,
    /// What the reader skipped or assumed.
    pub notes: Vec<String>,
}

impl<'a> Content<'a> {
    pub fn new(store: Store, how: &'a ReadArgs, overflow: Overflow) -> Result<Self, Failure> {
        let signature = match how.format {
            Some(InputFormat::Npy) => Signature::Npy,
            Some(InputFormat::Xlsx) => Signature::Zip,
            _ => encoding::signature(&store.head(encoding::HEAD).map_err(Error::from)?)?,
        };
        if signature == Signature::Npy && !how.suits_npy() {
            let failure =
                Failure::usage("this is a NumPy file, which has no lines or columns of text");
            return Err(failure.help("leave out --format, --skip-rows and --skip-cols"));
        }
        #[cfg(not(feature = "xlsx"))]
        if signature == Signature::Zip {
            let failure = Failure::usage("this build of dungeon does not read workbooks");
            return Err(
                failure.help("save the sheet as CSV, or install dungeon with the xlsx feature")
            );
        }
        #[cfg(feature = "xlsx")]
        let (sheet, store) = match signature {
            Signature::Zip => {
                xlsx::to_table(&store, overflow).map(|(sheet, table)| (Some(sheet), table))?
            }
            _ => (None, store),
        };
        Ok(Self {
            store: encoding::to_utf8(store, signature, overflow).map_err(Error::from)?,
            is_npy: signature == Signature::Npy,
            #[cfg(feature = "xlsx")]
            sheet,
            how,
            overflow,
            most_cells: u64::MAX,
            has_too_many_cells: false,
            notes: Vec::new(),
        })
    }

    /// Applies `work` to each grid. If the fast reader gives up part way, `work` is
    /// called again on what the careful one finds, so it should have no other effect.
    pub fn map_grids<T>(
        &mut self,
        work: impl Fn(&dyn RowSource) -> Result<T, Error>,
    ) -> Result<Vec<T>, Failure> {
        if self.is_npy {
            let mut cells = 0;
            let arrays = npy::arrays(&self.store)?.map(|array| {
                cells += array.rows as u64 * array.cols as u64;
                self.has_too_many_cells = cells > self.most_cells;
                if self.has_too_many_cells {
                    Err(too_many_cells())
                } else {
                    work(&array)
                }
            });
            return Ok(arrays.collect::<Result<_, _>>()?);
        }
        match self.plain().map(|plain| work(&plain)) {
            Some(Ok(result)) => return Ok(vec![result]),
            Some(Err(error)) if error.kind() == ErrorKind::Io => return Err(error.into()),
            _ => {}
        }
        let (outline, cells) = self.spool_cells()?;
        self.notes.extend(outline.notes().map(str::to_owned));
        let mut start = 0;
        let results = outline.shapes().map(|(rows, cols)| {
            let array = Array::native(&cells, start, (rows, cols));
            start += rows as u64 * cols as u64 * size_of::<i32>() as u64;
            work(&array)
        });
        Ok(results.collect::<Result<_, _>>()?)
    }

    fn plain(&self) -> Option<PlainText<'_>> {
        // A text has fewer cells than bytes, so within this range the limit needs no check.
        let suits = (MIN_PLAIN_BYTES..self.most_cells).contains(&self.store.len());
        let plain = suits.then(|| {
            PlainText::new(self.store.len(), |offset, bytes| {
                self.store.read_at(offset, bytes)
            })
        });
        plain?
            .ok()
            .filter(|plain| self.how.allows_plain(plain.format()))
    }

    /// The careful reader goes forward and the solver backward, so the cells wait in a spool.
    fn spool_cells(&mut self) -> Result<(Outline, Store), Failure> {
        let (mut spool, mut cells) = (Spool::new(self.overflow), 0);
        let text = Watched {
            text: self.store.reader(),
            progress: Progress::new("reading", Some(self.store.len())),
        };
        let outline = self.how.reader().read(text, |batch| {
            cells += batch.len() as u64;
            self.has_too_many_cells = cells > self.most_cells;
            if self.has_too_many_cells {
                return Err(too_many_cells());
            }
            Ok(spool.write_all(bytemuck::cast_slice(batch))?)
        });
        #[cfg(feature = "xlsx")]
        let outline = outline.map_err(|error| match &self.sheet {
            Some(sheet) => sheet.locate(error, &self.store),
            None => error.into(),
        });
        #[cfg(feature = "xlsx")]
        if let Some(sheet) = self.sheet.as_ref().filter(|sheet| sheet.has_siblings) {
            self.notes.push(format!("read the sheet {}", sheet.name));
        }
        Ok((outline?, spool.finish().map_err(Error::from)?))
    }
}

fn too_many_cells() -> Error {
    io::Error::new(io::ErrorKind::InvalidData, "too many cells").into()
}

/// A text whose reading shows as progress.
struct Watched<R> {
    text: R,
    progress: Progress,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.text
            .read(bytes)
            .inspect(|&len| self.progress.advance(len as u64))
    }
}

impl<R: Seek> Seek for Watched<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.text.seek(to).inspect(|&at| self.progress.move_to(at))
    }
}
