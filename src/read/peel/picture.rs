//! A table whose route is marked by brackets around its rooms, as the judge draws it.

use super::{Edit, lines};
use crate::read::chars::plain;

pub(super) fn route_marks(text: &str) -> Vec<Edit> {
    let (mut edits, mut block) = (Vec::new(), Vec::new());
    for (start, line) in lines(text).chain([(text.len(), "")]) {
        if has_marked_rooms(line) {
            block.push((start, line.trim_end()));
            continue;
        }
        if is_picture(&block) {
            for &(start, line) in &block {
                let brackets = line.match_indices(['[', ']']);
                edits.extend(brackets.map(|(at, _)| (start + at..start + at + 1, " ")));
            }
        }
        block.clear();
    }
    edits
}

/// A route runs from the first room to the last.
fn is_picture(block: &[(usize, &str)]) -> bool {
    let (Some((_, first)), Some((_, last))) = (block.first(), block.last()) else {
        return false;
    };
    // With one room a line, or one line with no blanks, the brackets are rows of one cell.
    let is_wide = first.matches('[').count() > 1 || !first.ends_with(']');
    let is_drawn = block.len() > 1 || first.contains("] [");
    first.trim_start().starts_with('[') && last.ends_with(']') && is_wide && is_drawn
}

/// Numbers between blanks, of which some stand alone in brackets.
fn has_marked_rooms(line: &str) -> bool {
    let is_room = |room: &str| {
        let digits = room
            .trim()
            .trim_start_matches(|sign| "-+".contains(plain(sign)));
        digits == "…" || (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
    };
    let are_rooms = |rooms: &str| rooms.split_whitespace().all(is_room);
    line.split_once('[').is_some_and(|(before, marked)| {
        let is_marked = |part: &str| {
            part.split_once(']')
                .is_some_and(|(room, after)| is_room(room) && are_rooms(after))
        };
        are_rooms(before) && marked.split('[').all(is_marked)
    })
}
