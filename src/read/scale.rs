//! The rules by which text that a reading left out is weighed against what it took.

use std::ops::ControlFlow;

use super::leftover::{Leftover, Taken};
use super::order::steps_by_one;
use super::sketch::{Claim, Sketch};
use super::text::Span;
use super::words::Meaning;

/// A size in a longer sentence may be about any grid.
const MAX_CAPTION_WORDS: usize = 4;

/// How a reading knows where its grid starts and ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Bounds {
    /// By an outer pair of brackets, or a size line.
    #[default]
    Closed,
    /// Only by the look of the lines around its rows.
    Open,
}

#[derive(Clone, Copy)]
pub(super) enum Objection {
    /// It could be the grid.
    Rival,
    /// It could be a row of the grid.
    Part,
    /// It says that the grid has more to it.
    Cut,
    /// It says that the rows run upward.
    Upended,
    /// It says that each row is a place and a value.
    Triples,
    /// It says that the answer stands beside the rows.
    SideBySide,
}

/// Weighs the lines of one gap between the stretches that were read.
pub(super) struct Scale<'a> {
    taken: &'a Taken,
    bounds: Bounds,
    /// Whether cells stand before the gap, and after it.
    follows_cells: bool,
    precedes_cells: bool,
    /// What the words so far say that numbers would be.
    topic: Option<Meaning>,
    /// How many paragraphs have begun, and whether the last has ended.
    paragraphs: usize,
    after_blank: bool,
    block: Option<Block>,
    objection: Option<(Span, Objection)>,
    /// One that stands only if no other paragraph comes between it and the cells.
    if_nearest: Option<(Span, Objection)>,
}

/// Lines in a row that look like rows of one width.
struct Block {
    first_line: Span,
    width: usize,
    /// Some line is neither explained nor a row of the grid itself.
    is_unexplained: bool,
}

impl<'a> Scale<'a> {
    pub fn new(taken: &'a Taken, bounds: Bounds, gap: &Span, read: &Span) -> Self {
        Self {
            taken,
            bounds,
            follows_cells: gap.start > read.start,
            precedes_cells: gap.end < read.end,
            topic: None,
            paragraphs: 0,
            after_blank: true,
            block: None,
            objection: None,
            if_nearest: None,
        }
    }

    /// Breaks once there is an objection. `is_under_cells` if the line before has cells.
    pub fn add(&mut self, line: Leftover, is_under_cells: bool) -> ControlFlow<()> {
        self.after_blank |= line.is_blank;
        if !line.has_content() {
            return ControlFlow::Continue(());
        }
        if std::mem::take(&mut self.after_blank) {
            self.paragraphs += 1;
            self.if_nearest = None;
        }
        self.topic = line.sketch.topic.or(self.topic);
        let here = |why| (line.span.clone(), why);
        let is_open = self.bounds == Bounds::Open;
        if is_open && self.if_nearest.is_none() {
            self.if_nearest = self.next_to_rows(&line).map(here);
        }
        let is_nearest = self.follows_cells && self.paragraphs == 1;
        let names_triples =
            line.sketch.claim == Some(Claim::Triples) && self.taken.could_be_triples();
        let is_row = match is_open {
            true => self.is_row(&line) || (is_under_cells && line.could_stand_for_row()),
            false => self.adds_row(&line),
        };
        self.objection = (self.completes_block(&line))
            .or(names_triples.then(|| here(Objection::Triples)))
            .or(self.outweighs(&line.sketch).then(|| here(Objection::Rival)))
            .or(is_row.then(|| here(Objection::Part)))
            .or(self.if_nearest.take_if(|_| is_nearest));
        match self.objection {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    pub fn verdict(self) -> Option<(Span, Objection)> {
        (self.objection).or(self.if_nearest.filter(|_| self.precedes_cells))
    }

    /// Its numbers are a result, the size of the grid, or the place of a room.
    fn is_explained(&self, line: &Sketch) -> bool {
        let Taken { rows, cols, .. } = *self.taken;
        let is_set_off = line.has_brackets || line.names > 0;
        let is_about_rooms = match line.run[..] {
            [a, b] if is_set_off => a.max(b) as usize <= rows.max(cols),
            [a, b] => cols != 2 && self.taken.has_size(a, b),
            _ => false,
        };
        let is_result = self.topic == Some(Meaning::Result);
        !line.has_demon && (is_about_rooms || is_result)
    }

    /// Two rows of one width are a grid.
    fn completes_block(&mut self, line: &Leftover) -> Option<(Span, Objection)> {
        let sketch = &line.sketch;
        if line.is_comment || !(sketch.is_rowlike() || sketch.is_bare()) {
            self.block = None;
            return None;
        }
        let is_unexplained = !self.is_explained(sketch)
            && (sketch.numbers > 1 || sketch.has_demon)
            && !self.taken.has_row(&sketch.run);
        if let Some(block) = (self.block.as_mut()).filter(|block| block.width == sketch.run.len()) {
            block.is_unexplained |= is_unexplained;
            return (block.is_unexplained).then(|| (block.first_line.clone(), Objection::Rival));
        }
        self.block = Some(Block {
            first_line: line.span.clone(),
            width: sketch.run.len(),
            is_unexplained,
        });
        None
    }

    /// It has the demons that the reading lacks, or more cells than a reading with no bounds.
    fn outweighs(&self, line: &Sketch) -> bool {
        let has_listed_demon = line.has_demon && (line.run.len() > 1 || line.is_bare());
        let listed = match has_listed_demon && line.numbers > line.names {
            true => line.numbers,
            false => line.run.len(),
        };
        let is_larger = listed > (self.taken.rows * self.taken.cols).max(2);
        !self.is_explained(line)
            && ((has_listed_demon && !self.taken.has_demon)
                || (is_larger && self.bounds == Bounds::Open))
    }

    /// A list after a closed grid that is like its rows, and quotes none of its rows or columns.
    /// Steps such as `[-1, 0, 1]` are not like them.
    fn adds_row(&self, line: &Leftover) -> bool {
        let (sketch, taken) = (&line.sketch, self.taken);
        let is_like_row =
            sketch.run.len() == taken.cols && sketch.run.iter().any(|&cell| cell < -1);
        let is_quoted = taken.has_row(&sketch.run) || taken.has_column(&sketch.run);
        let is_list = sketch.has_brackets && !line.is_comment && taken.cols > 1;
        let is_result = self.topic == Some(Meaning::Result);
        self.follows_cells && is_list && is_like_row && !is_quoted && !is_result
    }

    /// Wherever it stands, it could be one of the rows.
    fn is_row(&self, line: &Leftover) -> bool {
        let (sketch, cols) = (&line.sketch, self.taken.cols);
        if let Some(walls) = line.walls.filter(|_| sketch.names == 0) {
            let is_size = matches!(sketch.run[..], [a, b] if self.taken.has_size(a, b));
            let is_header = !self.follows_cells
                && (is_size
                    || (steps_by_one(&sketch.run)
                        && sketch.run.len() == cols
                        && !sketch.has_demon));
            let fields = sketch.numbers + walls.max(1);
            return !is_header && fields > 1 && (fields == cols || sketch.numbers == cols);
        }
        let is_as_wide = sketch.run.len() == cols;
        let is_unframed = sketch.is_bare() && !sketch.has_brackets && sketch.numbers > 1;
        let quotes_row =
            is_as_wide && cols > 1 && sketch.has_demon && !self.taken.has_row(&sketch.run);
        !line.is_comment
            && !self.is_explained(sketch)
            && (is_unframed || quotes_row || (is_as_wide && sketch.is_bare()))
    }

    /// What a line would mean as a caption of the rows, or as their neighbour.
    fn next_to_rows(&self, line: &Leftover) -> Option<Objection> {
        let (sketch, Taken { rows, cols, .. }) = (&line.sketch, self.taken);
        let is_caption = sketch.words <= MAX_CAPTION_WORDS;
        let says_more = match sketch.claim {
            Some(Claim::Size(a, b)) => is_caption && !self.taken.has_size(a, b),
            Some(Claim::Rows(count)) => is_caption && usize::try_from(count) != Ok(*rows),
            Some(Claim::Cols(count)) => is_caption && usize::try_from(count) != Ok(*cols),
            Some(Claim::Cut) => true,
            Some(Claim::RowInWords) if self.follows_cells => return Some(Objection::Part),
            Some(Claim::Upended) if !self.follows_cells => return Some(Objection::Upended),
            Some(Claim::SideBySide) if !self.follows_cells => return Some(Objection::SideBySide),
            Some(Claim::RowInWords | Claim::Upended | Claim::Triples | Claim::SideBySide)
            | None => false,
        };
        // As `m = 2, n = 3` does over six cells in a line.
        let [a, b] = sketch.opening.map(i64::from);
        let says_more =
            says_more || (*rows.min(cols) == 1 && a.min(b) > 1 && a * b == (rows * cols) as i64);
        let is_labelled_row = ((sketch.is_rowlike() || *cols > 2) && sketch.run.len() == *cols)
            || (sketch.has_demon && sketch.numbers >= sketch.names.max(2.min(*cols)));
        // A result comes after its grid, so above the rows `the answer for` explains nothing.
        let is_explained =
            self.is_explained(sketch) && (self.follows_cells || *cols <= 2 || sketch.names <= 2);
        let is_row = is_labelled_row && !line.is_comment && !is_explained;
        (says_more.then_some(Objection::Cut)).or(is_row.then_some(Objection::Part))
    }
}
