//! An opened input, in whichever format, offered to the solver as sources of rows.

use std::io;
use std::sync::atomic::AtomicBool;

use dungeon_game::{Account, Error, ErrorKind, PlainText, RowSource};

use super::args::{InputFormat, ReadArgs};
use super::counted::Counted;
use super::encoding::{self, Signature};
use super::store::{Overflow, Store};
use super::text::{self, Spooled};
#[cfg(feature = "xlsx")]
use super::xlsx;
use super::{archive, npy};
use crate::failure::Failure;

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
    abandoned: &'a AtomicBool,
    /// Reading stops once there are more cells than this.
    pub most_cells: u64,
    /// Whether it stopped for that reason.
    pub has_too_many_cells: bool,
    /// What the reader skipped or assumed.
    pub notes: Vec<String>,
    /// If anything was left out: what was read, and from which lines.
    pub summary: Option<String>,
}

impl<'a> Content<'a> {
    pub fn new(
        store: Store,
        how: &'a ReadArgs,
        overflow: Overflow,
        abandoned: &'a AtomicBool,
    ) -> Result<Self, Failure> {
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
        if signature == Signature::Zip {
            archive::check_is_workbook(&store)?;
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
                let (sheet, table) =
                    xlsx::to_table(store.reader_until(abandoned), how.skipped_rows(), overflow)?;
                (Some(sheet), table)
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
            abandoned,
            summary: None,
            most_cells: u64::MAX,
            has_too_many_cells: false,
            notes: Vec::new(),
        })
    }

    /// Applies `work` to each grid, and gives each result to `keep`. If the fast reader gives
    /// up part way, `work` is called again on what the careful one finds, so it should have
    /// no other effect.
    pub fn for_each_grid<T>(
        &mut self,
        work: impl Fn(&dyn RowSource) -> Result<T, Error>,
        mut keep: impl FnMut(T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if self.is_npy {
            let mut cells = 0;
            for array in npy::arrays(&self.store)? {
                cells += array.rows as u64 * array.cols as u64;
                self.has_too_many_cells = cells > self.most_cells;
                check_cells(self.has_too_many_cells)?;
                keep(work(&array)?)?;
            }
            return Ok(self.store.check_lent().map_err(Error::from)?);
        }
        let fast = self.plain().map(|plain| {
            let counted = Counted::new(&plain, None);
            work(&counted).map(|result| (result, counted.shape(), plain.account().clone()))
        });
        match fast {
            Some(Ok((result, shape, account))) => {
                self.record(&account, 1, shape);
                return keep(result);
            }
            Some(Err(error)) if error.kind() == ErrorKind::Io => return Err(error.into()),
            _ => {}
        }
        let spooled = self.spool()?;
        let (mut grids, mut shape) = (0, (0, 0));
        spooled.for_each_grid(|grid| {
            (grids, shape) = (grids + 1, (grid.rows, grid.cols));
            keep(work(grid)?)
        })?;
        self.record(&spooled.account, grids, shape);
        Ok(())
    }

    fn plain(&self) -> Option<PlainText<'_>> {
        // A text has fewer cells than bytes, so within this range the limit needs no check.
        let suits = (MIN_PLAIN_BYTES..self.most_cells).contains(&self.store.len());
        let plain = suits.then(|| text::plain(&self.store, self.how.skipped_rows()))?;
        plain.filter(|plain| self.how.allows_plain(plain.format()))
    }

    fn spool(&mut self) -> Result<Spooled, Failure> {
        let (text, mut cells) = (self.store.reader_until(self.abandoned), 0);
        let spooled = Spooled::read(&self.how.reader(), text, self.overflow, |more| {
            cells += more;
            self.has_too_many_cells = cells > self.most_cells;
            check_cells(self.has_too_many_cells)
        });
        #[cfg(feature = "xlsx")]
        if let Some(sheet) = &self.sheet {
            return spooled.map_err(|error| sheet.locate(error, &self.store));
        }
        Ok(spooled?)
    }

    fn record(&mut self, account: &Account, grids: u64, (rows, cols): (usize, usize)) {
        #[cfg(feature = "xlsx")]
        let unit = self.sheet.as_mut().map_or("line", |sheet| {
            self.notes.append(&mut sheet.notes);
            "row"
        });
        #[cfg(not(feature = "xlsx"))]
        let unit = "line";
        self.notes.extend(account.notes().map(str::to_owned));
        let skipped = self.how.skipped_rows() as u64;
        let lines = account
            .excerpted()
            .or((skipped > 0).then_some((skipped + 1, None)));
        let what = match grids {
            1 => format!("a grid of {rows}×{cols}"),
            _ => format!("{grids} grids"),
        };
        self.summary = lines.map(|lines| match lines {
            (first, None) => format!("read {what} from {unit} {first} on"),
            (first, Some(last)) if first == last => format!("read {what} from {unit} {first}"),
            (first, Some(last)) => format!("read {what} from {unit}s {first} to {last}"),
        });
    }
}

fn check_cells(has_too_many: bool) -> Result<(), Error> {
    if has_too_many {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "too many cells").into());
    }
    Ok(())
}
