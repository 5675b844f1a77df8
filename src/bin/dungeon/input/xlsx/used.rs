//! A first pass over a sheet: where its values are, and whether its formulas have any.

use calamine::DataRef;
use dungeon_game::text::grouped;

use super::{Book, MAX_ROW, Place, broken, cell_name, for_each_cell, is_blank, text_of};
use crate::failure::Failure;

const MAX_CELLS: u64 = 10_000_000;

/// The rectangle around a sheet's values, and what is in it.
pub struct UsedRange {
    pub first: Place,
    pub last: Place,
    /// A formula with no value may be one too.
    pub numbers: u64,
    pub values: u64,
    formulas: Formulas,
}

/// The first formula of each kind, past the rows that the user skips.
#[derive(Default)]
struct Formulas {
    unsaved: Option<Place>,
    /// Its value is what programs write when they do not know it.
    zero: Option<Place>,
    has_other_value: bool,
}

impl UsedRange {
    pub fn of(book: &mut Book<'_>, sheet: &str, skip_rows: usize) -> Result<Option<Self>, Failure> {
        let (mut range, mut previous) = (None, None);
        for_each_cell(book, sheet, |place @ (row, col), value, is_formula| {
            if previous.replace(place) >= Some(place) || row >= MAX_ROW {
                return Err(broken(format!("cell {} is out of place", cell_name(place))));
            }
            let is_unsaved = is_formula && *value == DataRef::Empty;
            if is_blank(value) && !is_unsaved {
                return Ok(());
            }
            let used = range.get_or_insert(Self {
                first: place,
                last: place,
                numbers: 0,
                values: 0,
                formulas: Formulas::default(),
            });
            (used.first.1, used.last) = (used.first.1.min(col), (row, used.last.1.max(col)));
            let is_typed_number =
                text_of(value).is_some_and(|text| text.trim().parse::<f64>().is_ok());
            let is_number = matches!(value, DataRef::Int(_) | DataRef::Float(_));
            used.numbers += u64::from(is_typed_number || is_number || is_unsaved);
            used.values += 1;
            if is_formula && row as usize >= skip_rows {
                used.formulas.add(place, value);
            }
            used.check_size(sheet)
        })?;
        Ok(range)
    }

    fn check_size(&self, sheet: &str) -> Result<(), Failure> {
        let side = |first: u32, last: u32| u64::from(last - first) + 1;
        if side(self.first.0, self.last.0) * side(self.first.1, self.last.1) <= MAX_CELLS {
            return Ok(());
        }
        let (first, last, limit) = (
            cell_name(self.first),
            cell_name(self.last),
            grouped(MAX_CELLS),
        );
        let message =
            format!("sheet {sheet} spans {first}:{last}, past the limit of {limit} cells");
        Err(Failure::usage(message)
            .help("clear any stray cell far from the grid, or save the sheet as CSV"))
    }

    /// Refuses formulas that were never worked out. Gives a note if some may not have been.
    pub fn check_formulas(
        &self,
        sheet: &str,
        wants_calculating: bool,
    ) -> Result<Option<String>, Failure> {
        let zero = self.formulas.zero.filter(|_| wants_calculating);
        let (place, cause) = match (self.formulas.unsaved, zero) {
            (Some(place), _) => (place, "the formula has no saved value"),
            (_, Some(place)) if self.formulas.has_other_value => {
                let cell = cell_name(place);
                return Ok(Some(format!(
                    "the formula in {cell} is saved as 0, which may be a placeholder: the workbook asks to be calculated"
                )));
            }
            (_, Some(place)) => (
                place,
                "the formula was never calculated, and its 0 is a placeholder",
            ),
            _ => return Ok(None),
        };
        let message = format!("sheet {sheet}, cell {}: {cause}", cell_name(place));
        Err(Failure::usage(message)
            .help("open the file in a spreadsheet program, recalculate it, and save it"))
    }
}

impl Formulas {
    fn add(&mut self, place: Place, value: &DataRef<'_>) {
        match value {
            DataRef::Empty => self.unsaved = self.unsaved.or(Some(place)),
            DataRef::Int(0) | DataRef::Float(0.0) => self.zero = self.zero.or(Some(place)),
            _ => self.has_other_value = true,
        }
    }
}
