//! What stands between a table's rows, and whether the rows are one grid for all that.

use super::filler::Filler;
use crate::error::Error;
use crate::read::chars::{is_blank, plain};
use crate::read::collector::Collector;
use crate::read::sketch::Sketch;
use crate::read::text::{LOOKAHEAD, Span, Text};

/// The lines without cells that were met between rows. They cut the rows into blocks.
#[derive(Default)]
pub(super) struct Breaks {
    /// The rule that the table is drawn with, and the first unlike it that could be a row.
    own_rule: Option<Vec<u8>>,
    stray_dashes: Option<Span>,
    has_heading: bool,
    rows: usize,
    /// The break since the last row, and the first of all.
    pending: Option<Break>,
    first: Option<Span>,
    /// The block in hand, and how many before it had several rows.
    block: Block,
    tall_blocks: usize,
    /// The first break that sets off a block in a way that a stray blank line would not.
    telling: Option<Span>,
    fence: Option<Span>,
}

struct Break {
    line: Span,
    has_fence: bool,
    /// It has a rule, or a heading like the one over the first row.
    is_marked: bool,
}

#[derive(Default)]
struct Block {
    rows: usize,
    has_demon: bool,
    /// The break above it.
    under: Option<Span>,
}

impl Breaks {
    pub fn pass(&mut self, text: &mut Text<'_>, filler: Filler, line: Span, is_drawn: bool) {
        if filler == Filler::Rule && line.end - line.start < LOOKAHEAD as u64 {
            let rule = text.copy(&line).trim_ascii().to_vec();
            // Markdown rules off the first row, whatever that holds.
            if self.rows == 0 || (is_drawn && self.rows == 1) {
                self.own_rule.get_or_insert(rule);
            } else if could_be_cells(&rule, self.pending.is_none())
                && self.own_rule.as_ref() != Some(&rule)
            {
                self.stray_dashes.get_or_insert(line.clone());
            }
        }
        let is_heading = filler == Filler::Comment
            && Sketch::of(&text.copy(&(line.start..line.end.min(line.start + LOOKAHEAD as u64))))
                .words
                > 0;
        if self.rows == 0 {
            self.has_heading = is_heading;
        } else if !(is_drawn && filler == Filler::Rule) {
            let pending = self.pending.get_or_insert(Break {
                line,
                has_fence: false,
                is_marked: false,
            });
            pending.has_fence |= filler == Filler::Fence;
            pending.is_marked |= filler == Filler::Rule || (is_heading && self.has_heading);
        }
    }

    pub fn row(&mut self, has_demon: bool) {
        if let Some(Break {
            line,
            has_fence,
            is_marked,
        }) = self.pending.take()
        {
            self.first.get_or_insert(line.clone());
            self.fence = self.fence.take().or(has_fence.then(|| line.clone()));
            self.telling = self.telling.take().or(is_marked.then(|| line.clone()));
            self.end_block(Some(line));
        }
        (self.rows, self.block.rows) = (self.rows + 1, self.block.rows + 1);
        self.block.has_demon |= has_demon;
    }

    fn end_block(&mut self, below: Option<Span>) {
        let next = Block {
            under: below.clone(),
            ..Block::default()
        };
        let block = std::mem::replace(&mut self.block, next);
        self.tall_blocks += usize::from(block.rows > 1);
        // One row with no demon, at either end, may be some other list.
        let is_at_an_end = block.under.is_none() || below.is_none();
        let is_odd_row = block.rows == 1 && !block.has_demon && is_at_an_end;
        if self.telling.is_none() && (is_odd_row || (block.rows > 1 && self.tall_blocks > 1)) {
            self.telling = block.under.or(below);
        }
    }

    /// The break that may part two grids. Rows that all stand apart are one.
    fn divide(&mut self) -> Option<Span> {
        self.end_block(None);
        self.fence
            .take()
            .or(self.telling.take().filter(|_| self.tall_blocks > 0))
    }

    /// Refuses rows that fall into blocks, or have a row of dashes among them.
    pub fn check(
        mut self,
        text: &mut Text<'_>,
        collector: &mut Collector<'_>,
        start: u64,
    ) -> Result<(), Error> {
        let doubt = match (self.stray_dashes.take(), self.divide()) {
            (Some(line), _) => Some((
                line,
                "{} may be a rule, or a row of empty rooms",
                "write 0 for an empty room, or pass --format table if it is a rule",
            )),
            (_, Some(line)) => Some((
                line,
                "the rows above and below this line may be one grid, or not",
                "give one grid at a time with a row a line, or pass --format table to join the rows",
            )),
            _ => None,
        };
        if let Some((line, message, help)) = doubt.filter(|_| collector.ledger.way_out.is_some()) {
            let first_row = text.place(&(start..u64::MAX));
            return Err(text
                .ambiguous(&line, message, help)
                .with_other_place(first_row));
        }
        if let Some(first) = self.first {
            let line = text.line_of(first.start);
            collector.note(format!(
                "line {line} has no cells; the rows around it were read as one grid"
            ));
        }
        Ok(())
    }
}

/// Dashes in separate stretches, as a spreadsheet shows zeros or gaps.
fn could_be_cells(rule: &[u8], adjoins_row: bool) -> bool {
    let rule: String = String::from_utf8_lossy(rule).chars().map(plain).collect();
    let stretches = rule
        .split(|next| is_blank(next) || next == '|')
        .filter(|it| !it.is_empty());
    stretches
        .clone()
        .all(|it| it.bytes().all(|byte| byte == b'-'))
        && (stretches.count() > 1 || (adjoins_row && rule.len() <= 2))
}
