//! The learner's table beside the right one, the place to look, and the fix, for the terminal.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use dungeon_game::judge::Report;
use dungeon_game::judge::insight::{Look, Table};
use dungeon_game::text::printable;
use unicode_width::UnicodeWidthStr;

use super::excerpt::{BOLD, write_wrapped};

/// Of a larger table, only the rooms around the finding are shown.
const MOST_ROWS: usize = 8;
const MOST_COLS: usize = 5;

const MARKED: Style = AnsiColor::Red.on_default().bold();

pub fn write_table(out: &mut dyn Write, table: &Table) -> io::Result<()> {
    let (rows, cols) = (table.needs.len(), table.needs[0].len());
    let room = table.theirs.as_ref().and_then(|theirs| theirs.room);
    if room.is_none() && (rows > MOST_ROWS || cols > 2 * MOST_COLS) {
        return Ok(());
    }
    let window = |count: usize, most: usize, centre: usize| {
        let first = centre
            .saturating_sub(most / 2)
            .min(count.saturating_sub(most));
        first..count.min(first + most)
    };
    let (row, col) = room.unwrap_or_default();
    let most_cols = if table.theirs.is_some() {
        MOST_COLS
    } else {
        cols
    };
    let (shown_rows, shown_cols) = (window(rows, MOST_ROWS, row), window(cols, most_cols, col));
    let column = |heading: String, value: &dyn Fn(usize, usize) -> String| {
        let texts = shown_rows
            .clone()
            .flat_map(|row| shown_cols.clone().map(move |col| value(row, col)));
        let width = texts.map(|text| text.width()).max().unwrap_or(1);
        let total = (shown_cols.len() * (width + 2)).max(heading.width() + 1);
        let cell = |row, col| match room == Some((row, col)) {
            true => format!("{MARKED}[{:>width$}]{MARKED:#}", value(row, col)),
            false => format!(" {:>width$} ", value(row, col)),
        };
        let padding = " ".repeat(total - shown_cols.len() * (width + 2));
        let line = |row| {
            shown_cols
                .clone()
                .map(|col| cell(row, col))
                .collect::<String>()
                + &padding
        };
        let heading = format!(" {heading}{}", " ".repeat(total - heading.width() - 1));
        std::iter::once(heading)
            .chain(shown_rows.clone().map(line))
            .collect::<Vec<_>>()
    };
    let right = column(format!("right ({})", table.terms), &|row, col| {
        table.needs[row][col].to_string()
    });
    let Some(theirs) = &table.theirs else {
        writeln!(
            out,
            "\n{BOLD}The right table{BOLD:#} (the health that he needs on entering each room)\n"
        )?;
        return right[1..]
            .iter()
            .try_for_each(|line| writeln!(out, "  {}", line.trim_end()));
    };
    let part = match (shown_rows.len(), shown_cols.len()) == (rows, cols) {
        true => String::new(),
        false => format!(
            " (rows {} to {}, columns {} to {})",
            shown_rows.start + 1,
            shown_rows.end,
            shown_cols.start + 1,
            shown_cols.end
        ),
    };
    writeln!(out, "\n{BOLD}Your table{BOLD:#}{part}\n")?;
    let own = column(
        printable(&theirs.name),
        &|row, col| match theirs.values[row][col] {
            Some(value) if value.abs() >= 1e15 => format!("{value:.0e}"),
            Some(value) => value.to_string(),
            None => "·".into(),
        },
    );
    for (own, right) in own.iter().zip(&right) {
        writeln!(out, "  {own}    {}", right.trim_end())?;
    }
    writeln!(out)?;
    write_wrapped(out, &printable(&theirs.finding), "  ")
}

pub fn write_look(out: &mut dyn Write, report: &Report, look: &Look) -> io::Result<()> {
    let line: Vec<char> = report
        .text
        .lines()
        .nth(look.line - 1)
        .unwrap_or_default()
        .chars()
        .collect();
    let piece = |columns: std::ops::Range<usize>| {
        let characters = line.iter().take(columns.end - 1).skip(columns.start - 1);
        printable(&characters.collect::<String>().replace('\t', "    "))
    };
    let [before, marked, after] = [
        1..look.columns.start,
        look.columns.clone(),
        look.columns.end..line.len() + 1,
    ]
    .map(piece);
    let (text, name) = (format!("{before}{marked}{after}"), report.name());
    let snippet = Snippet::source(&text)
        .path(&name)
        .line_start(look.line)
        .annotation(AnnotationKind::Primary.span(before.len()..before.len() + marked.len()));
    let drawn = Renderer::styled().render(&[Group::with_level(Level::ERROR).element(snippet)]);
    writeln!(out, "\n{BOLD}Where to look{BOLD:#}")?;
    drawn
        .lines()
        .try_for_each(|line| writeln!(out, " {line}"))?;
    write_wrapped(out, &printable(&look.sentence), "  ")?;
    let others: Vec<String> = report
        .insight
        .lines
        .iter()
        .filter(|line| **line != look.line)
        .map(usize::to_string)
        .collect();
    match &others[..] {
        [] => Ok(()),
        [one] => writeln!(out, "  Look at line {one} too."),
        several => writeln!(out, "  Look at lines {} too.", several.join(", ")),
    }
}

pub fn write_fix(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let Some(fix) = &report.insight.fix else {
        let why = match report
            .explanation()
            .is_some_and(|explanation| explanation.mistake.is_wrong_idea())
        {
            true => "The idea itself cannot work, so no small change will mend it.",
            false => "No small change was found that makes your code pass.",
        };
        return writeln!(out, "\n{BOLD}No fix{BOLD:#}\n  {why}");
    };
    writeln!(
        out,
        "\n{BOLD}The fix{BOLD:#} (accepted under two seeds; your file is not changed)"
    )?;
    for line in fix.diff.lines().skip_while(|line| !line.starts_with("@@")) {
        let style = match line.as_bytes().first() {
            Some(b'+') => AnsiColor::Green.on_default(),
            Some(b'-') => AnsiColor::Red.on_default(),
            _ => Style::new(),
        };
        writeln!(
            out,
            "  {style}{}{style:#}",
            printable(&line.replace('\t', "    "))
        )?;
    }
    Ok(())
}
