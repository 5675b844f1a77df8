//! Prose and other people's text, fitted to a terminal.

use std::io::{self, Write};

use anstyle::Style;
use dungeon_game::text::{printable, wrap};

pub const BOLD: Style = Style::new().bold();
const WIDTH: usize = 78;

/// The first and last lines of a text that is not ours, made harmless.
pub fn write_excerpt(
    out: &mut dyn Write,
    text: &str,
    prefix: &str,
    head: usize,
    tail: usize,
) -> io::Result<()> {
    let count = text.lines().count();
    for (index, line) in text.lines().enumerate() {
        if index < head || index + tail >= count {
            let kept: String = line.chars().take(200).collect();
            let cut = if kept.len() < line.len() { "…" } else { "" };
            writeln!(
                out,
                "{prefix}{}{cut}",
                printable(&kept.replace('\t', "    "))
            )?;
        } else if index == head {
            writeln!(out, "{prefix}…")?;
        }
    }
    Ok(())
}

pub fn write_wrapped(out: &mut dyn Write, text: &str, indent: &str) -> io::Result<()> {
    for line in wrap(text, WIDTH - indent.len()) {
        writeln!(out, "{indent}{line}")?;
    }
    Ok(())
}
