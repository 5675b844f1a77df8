//! What a workbook's XML says beside its values: how large its parts are, whether it was
//! ever calculated, and what is hidden.

use std::io::{self, BufReader, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use super::{broken, column_name};
use crate::failure::Failure;
use crate::input::store::StoreReader;

/// The parts that are held whole in memory, by the end of their names, and the most MiB of each.
const HELD_PARTS: [(&str, u64); 5] = [
    ("sharedstrings.xml", 32),
    ("styles.xml", 16),
    ("workbook.xml", 16),
    ("theme1.xml", 16),
    (".rels", 16),
];
/// A cell holds at most 32,767 characters.
const MAX_TEXT_BYTES: usize = 1 << 20;

pub struct Package<'a>(ZipArchive<StoreReader<'a>>);

/// The hidden rows and columns of a sheet, as ranges that count from 0.
#[derive(Default)]
pub struct Hidden {
    rows: Vec<(u32, u32)>,
    cols: Vec<(u32, u32)>,
}

impl<'a> Package<'a> {
    /// Refuses a workbook with a part too large to hold, whatever size it claims to have.
    pub fn open(bytes: StoreReader<'a>) -> Result<Self, Failure> {
        let mut archive = ZipArchive::new(bytes).map_err(broken)?;
        for index in 0..archive.len() {
            let name = part_name(&archive, index);
            let Some((_, mib)) = HELD_PARTS.iter().find(|(ending, _)| name.ends_with(ending))
            else {
                continue;
            };
            let mut part = archive
                .by_index(index)
                .map_err(broken)?
                .take((mib << 20) + 1);
            if io::copy(&mut part, &mut io::sink()).map_err(broken)? > mib << 20 {
                let what = if name.contains("strings") {
                    "text"
                } else {
                    &name
                };
                let message = format!("the workbook's {what} is past the limit of {mib} MiB");
                return Err(Failure::usage(message)
                    .help("copy the grid into a new workbook, or save the sheet as CSV"));
            }
        }
        Ok(Self(archive))
    }

    /// Programs that write formulas and cannot work them out ask for this.
    pub fn wants_calculating(&mut self) -> Result<bool, Failure> {
        let mut wants = false;
        self.visit("workbook.xml", "calcPr", |tag| {
            wants = is_set(tag, "fullCalcOnLoad")
        })?;
        Ok(wants)
    }

    /// It also refuses a sheet with a text too long to hold.
    pub fn hidden_in(&mut self, sheet: &str) -> Result<Hidden, Failure> {
        let (mut id, mut target) = (None, None);
        self.visit("workbook.xml", "sheet", |tag| {
            if attribute(tag, "name").as_deref() == Some(sheet) {
                id = attribute(tag, "id");
            }
        })?;
        self.visit("workbook.xml.rels", "Relationship", |tag| {
            if attribute(tag, "Id") == id {
                target = attribute(tag, "Target");
            }
        })?;
        let (mut hidden, mut row) = (Hidden::default(), 0u32);
        let Some(target) = target else {
            return Ok(hidden);
        };
        let ending = target.trim_start_matches(['/', '.']).to_ascii_lowercase();
        self.visit_all(&ending, |tag| {
            let number = |name| attribute(tag, name)?.parse::<u32>().ok()?.checked_sub(1);
            match tag.local_name().as_ref() {
                "row" => {
                    let at = number("r").unwrap_or(row);
                    row = at.saturating_add(1);
                    if is_set(tag, "hidden") {
                        extend(&mut hidden.rows, (at, at));
                    }
                }
                "col" if is_set(tag, "hidden") => {
                    if let Some(range) = number("min").zip(number("max")) {
                        extend(&mut hidden.cols, range);
                    }
                }
                _ => {}
            }
        })?;
        Ok(hidden)
    }

    fn visit(
        &mut self,
        part: &str,
        name: &str,
        mut visit: impl FnMut(&BytesStart<'_>),
    ) -> Result<(), Failure> {
        self.visit_all(part, |tag| {
            if tag.local_name().as_ref() == name {
                visit(tag);
            }
        })
    }

    /// Visits each opening tag of the part whose name ends so, if there is one.
    fn visit_all(
        &mut self,
        ending: &str,
        mut visit: impl FnMut(&BytesStart<'_>),
    ) -> Result<(), Failure> {
        let Some(index) = (0..self.0.len()).find(|&at| part_name(&self.0, at).ends_with(ending))
        else {
            return Ok(());
        };
        let part = self.0.by_index(index).map_err(broken)?;
        let mut xml = Reader::from_reader(BufReader::new(part).take(0));
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            xml.get_mut().set_limit(MAX_TEXT_BYTES as u64);
            let event = xml.read_event_into(&mut buffer);
            if xml.get_ref().limit() == 0 {
                return Err(broken("a cell's text is past the limit of 1 MiB"));
            }
            match event.map_err(broken)? {
                Event::Start(tag) | Event::Empty(tag) => visit(&tag),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }
}

fn part_name(archive: &ZipArchive<StoreReader<'_>>, index: usize) -> String {
    let name = archive.name_for_index(index).and_then(Result::ok);
    name.unwrap_or_default().to_ascii_lowercase()
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut attributes = tag.attributes().flatten();
    let found = attributes.find(|found| found.key.local_name().as_ref() == name)?;
    Some(
        found
            .normalized_value(XmlVersion::Implicit1_0)
            .ok()?
            .into_owned(),
    )
}

fn is_set(tag: &BytesStart<'_>, name: &str) -> bool {
    matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}

/// A sound sheet has them in order, and so has no more of them than it has rows.
fn extend(ranges: &mut Vec<(u32, u32)>, (first, last): (u32, u32)) {
    match ranges.last_mut() {
        Some((_, end)) if first <= end.saturating_add(1) => *end = last.max(*end),
        _ if first < super::MAX_ROW => ranges.push((first, last)),
        _ => {}
    }
}

impl Hidden {
    /// A note for the first hidden row, and the first hidden column, between two corners.
    pub fn notes(&self, first: (u32, u32), last: (u32, u32)) -> Vec<String> {
        let note = |ranges: &[(u32, u32)], from: u32, to: u32, name: &dyn Fn(u32) -> String| {
            let within = ranges
                .iter()
                .map(|&(start, end)| start.max(from)..=end.min(to));
            let mut hidden = within.flatten();
            let name = name(hidden.next()?);
            Some(match hidden.count() {
                0 => format!("{name} is hidden in the sheet, and was read like the others"),
                more => format!(
                    "{name} and {more} more are hidden in the sheet, and were read like the others"
                ),
            })
        };
        let rows = note(&self.rows, first.0, last.0, &|row| {
            format!("row {}", row + 1)
        });
        let cols = note(&self.cols, first.1, last.1, &|col| {
            format!("column {}", column_name(col))
        });
        rows.into_iter().chain(cols).collect()
    }
}
