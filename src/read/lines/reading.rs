//! One way to read the lines, and the comparison of two.

use super::layout::Layout;
use super::sized::{self, Contest};
use super::{filler, table};
use crate::error::Error;
use crate::kernel::scalar;
use crate::read::account::Ledger;
use crate::read::collector::Collector;
use crate::read::text::{Span, Text};

/// Two readings of a larger text are taken to differ.
const MAX_COMPARED_CELLS: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(super) enum Reading {
    Table(Layout),
    Contest(Contest),
}

impl Reading {
    pub fn run(&self, text: &mut Text<'_>, collector: &mut Collector<'_>) -> Result<(), Error> {
        match self {
            Self::Table(layout) => table::read(text, collector, layout)?,
            Self::Contest(contest) => sized::read(text, collector, *contest)?,
        }
        filler::note_ending(text, collector)
    }

    /// The answer that this reading of one grid gives, or `None` if it is too large to hold.
    pub fn answer(&self, text: &mut Text<'_>) -> Result<Option<u64>, Error> {
        let mut cells = Vec::new();
        let mut keep = |batch: &[i32]| {
            if cells.len() <= MAX_COMPARED_CELLS {
                cells.extend_from_slice(batch);
            }
            Ok(())
        };
        let (mut rows, mut cols) = (0, 0);
        let mut measure = |shape| {
            (rows, cols) = shape;
            Ok(())
        };
        let mut collector = Collector::new(&mut keep, &mut measure, Ledger::default());
        self.run(text, &mut collector)?;
        collector.flush()?;
        Ok((cells.len() == rows * cols).then(|| scalar::min_health(&cells, cols)))
    }
}

/// A second way to read a table.
pub(super) struct Doubt {
    pub other: Reading,
    pub span: Span,
    pub question: &'static str,
    pub help: String,
}

/// A doubt matters only if the two readings give different answers.
pub(super) fn settle(
    text: &mut Text<'_>,
    collector: &mut Collector<'_>,
    reading: &Reading,
    doubt: &Doubt,
) -> Result<(), Error> {
    let answer = reading.answer(text)?;
    let agrees = doubt
        .other
        .answer(text)
        .map_or(true, |other| other.is_some() && other == answer);
    let error = text.ambiguous(&doubt.span, doubt.question, doubt.help.as_str());
    if !agrees {
        return Err(error);
    }
    collector.had_doubt = true;
    collector.note(format!(
        "{}; read as cells, and the answer is the same either way",
        error.message()
    ));
    Ok(())
}
