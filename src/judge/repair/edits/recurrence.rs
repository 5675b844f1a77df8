//! Edits that the recurrence suggests, in the learner's own names: what a value should be, and
//! which statement is missing.

use super::layout::{self, Gap};
use super::tokens::shifted;
use super::{Editor, bracketed, is_read, is_whole};
use crate::judge::languages::spelling::{Kind, Topic};
use crate::judge::repair::code::pattern::fill;
use crate::judge::repair::code::{Access, Node, Sort};

impl<'a> Editor<'a> {
    pub(super) fn follow_recurrence(&mut self, node: Node<'a>) {
        if is_read(node) && node.sort() == Sort::Health {
            self.complete_formula(node);
        }
        if node.is(Kind::Function) && !node.recursive_calls().is_empty() {
            self.add_base_cases(node);
        }
        if node.is(Kind::Loop) {
            self.add_updates(node);
        }
        if node.is(Kind::Loop)
            && node
                .within(Kind::Loop)
                .is_none_or(|outer| outer.text().contains("--)") && self.words.entry.is_none())
        {
            self.add_borders(node);
        }
        if node.operator() == "=" || node.is(Kind::Declarator) {
            self.copy_row(node);
        }
    }

    /// The pairs of row and column that the code at `place` may be working on, the likeliest first.
    pub(super) fn rooms_at(&self, place: Node<'a>) -> Vec<[String; 2]> {
        let mut entries: Vec<&Access> = self
            .words
            .cells
            .iter()
            .chain(&self.words.stores)
            .filter(|entry| {
                entry.keys.len() == 2 && entry.keys.iter().all(|key| key.fits_at(place))
            })
            .collect();
        entries.sort_by_key(|entry| {
            (
                entry.keys.iter().filter(|key| !key.is(Kind::Name)).count(),
                entry.node.id.abs_diff(place.id),
            )
        });
        let mut rooms: Vec<[String; 2]> = Vec::new();
        for room in entries
            .into_iter()
            .map(|entry| [0, 1].map(|axis| entry.keys[axis].to_string()))
        {
            if !rooms.contains(&room) {
                rooms.push(room);
            }
        }
        rooms
    }

    /// A room's need, given what he needs on leaving it.
    fn need(&self, exit: &str, cell: &str) -> String {
        self.words.max("1", &format!("{exit} - {cell}"))
    }

    /// The value of the room in hand: that of the entry being written, or the nearest that is read.
    fn cells_at(&self, place: Node<'a>, store: Option<&Access<'a>>) -> Vec<String> {
        let grids = self.words.grids_at(place);
        let same_room = store
            .filter(|store| store.keys.len() == 2)
            .and_then(|store| Some(grids.first()?.with_keys(&store.key_texts())));
        let mut nearby: Vec<&Access> = self
            .words
            .cells
            .iter()
            .filter(|cell| cell.node.fits_at(place))
            .collect();
        nearby.sort_by_key(|cell| cell.node.id.abs_diff(place.id));
        let last_room = || {
            Some(
                grids
                    .first()?
                    .with_keys(&[self.words.last(0, 0, place)?, self.words.last(1, 0, place)?]),
            )
        };
        let mut cells: Vec<String> = same_room
            .into_iter()
            .chain(nearby.first().map(|cell| cell.node.to_string()))
            .collect();
        cells.extend(last_room().filter(|_| place.within(Kind::Loop).is_none()));
        cells.dedup();
        cells
    }

    fn complete_formula(&mut self, node: Node<'a>) {
        let store = self
            .words
            .stores
            .iter()
            .find(|store| store.value == Some(node))
            .cloned();
        let is_given = node
            .parent()
            .upward()
            .take(2)
            .any(|above| above.bindings().iter().any(|(_, value)| *value == node));
        let cells = self.cells_at(node, store.as_ref());
        if store.is_some() || node.is_result() || is_given && !node.is_constant() {
            let mut exits = vec!["1".to_owned()];
            if let Some(store) = &store {
                let onward = neighbours(store);
                exits.extend(onward.iter().cloned());
                exits.extend(
                    onward
                        .first()
                        .zip(onward.get(1))
                        .map(|(down, right)| self.words.min(down, right)),
                );
            }
            for (exit, cell) in exits
                .iter()
                .flat_map(|exit| cells.iter().map(move |cell| (exit, cell)))
            {
                self.splice(
                    node,
                    node.span(),
                    &self.need(exit, cell),
                    29,
                    Topic::Formula,
                );
            }
        }
        // The room's own value is left out.
        if (is_whole(node) || node.access().is_some())
            && !node
                .accesses()
                .any(|read| self.words.cells.iter().any(|cell| cell.node == read.node))
            && !node.parent().compares()
        {
            for cell in &cells {
                let cost = if node.operands_of("min").is_some() {
                    18
                } else {
                    30
                };
                self.splice(
                    node,
                    node.span(),
                    &format!("{} - {cell}", bracketed(node)),
                    cost,
                    Topic::Formula,
                );
                self.splice(
                    node,
                    node.span(),
                    &format!("{} + {cell}", bracketed(node)),
                    cost + 10,
                    Topic::Formula,
                );
            }
        }
        // Only one of the two ways is looked at, or the later one overwrites the earlier.
        let mut rivals: Vec<String> = store.iter().map(|store| store.node.to_string()).collect();
        rivals.extend(
            node.parent()
                .sides()
                .filter(|(target, value)| {
                    *value == node && node.parent().operator() == "=" && !target.declares()
                })
                .map(|(target, _)| target.to_string()),
        );
        let cost = if rivals.is_empty() { 28 } else { 22 };
        if let Some(read) = node
            .access()
            .filter(|read| !self.words.cells.iter().any(|cell| cell.node == read.node))
        {
            let stems: Vec<String> = read
                .keys
                .iter()
                .map(|key| {
                    key.child(0)
                        .filter(|_| key.is(Kind::Binary))
                        .unwrap_or(*key)
                        .to_string()
                })
                .collect();
            rivals.extend(onward_of(&read, &stems));
        }
        rivals.dedup();
        for rival in rivals
            .iter()
            .filter(|rival| *rival != node.text() && !node.is_constant())
        {
            self.splice(
                node,
                node.span(),
                &self.words.min(rival, node.text()),
                cost,
                Topic::Formula,
            );
            self.splice(
                node,
                node.span(),
                &self.words.max(rival, node.text()),
                cost + 4,
                Topic::Formula,
            );
        }
    }

    pub(super) fn add_statement(&mut self, gap: Gap<'a>, statement: &str, cost: i32) {
        let end = if statement.ends_with([';', '}']) {
            ""
        } else {
            self.code.spelling.end
        };
        // The line before a gap says more than the line after, unless it only closes a block.
        let before = gap.beside.previous().filter(|before| {
            !gap.is_after && before.is_statement() && !before.text().contains('\n')
        });
        let beside = before.unwrap_or(gap.beside);
        let last_line = beside
            .all()
            .rfind(|part| part.is_statement())
            .filter(|_| gap.is_after)
            .unwrap_or(beside);
        self.add(
            last_line.head(),
            gap.insert(&format!("{statement}{end}")),
            cost,
            Topic::Missing,
        );
    }

    pub(super) fn guarded(&self, test: &str, statement: &str) -> String {
        let statement = format!("{statement}{}", self.code.spelling.end);
        fill(self.code.spelling.guard, &[('c', test), ('s', &statement)])
    }

    /// The walls and the princess, in a function that calls itself.
    fn add_base_cases(&mut self, function: Node<'a>) {
        let spelling = self.code.spelling;
        let gaps = function.body().map(Gap::all_in).unwrap_or_default();
        for (index, gap) in gaps.into_iter().filter(|gap| !gap.is_after).enumerate() {
            let place = gap.viewpoint();
            let Some([row, col]) = self.rooms_at(place).into_iter().next() else {
                continue;
            };
            let limits = |offset| {
                self.words
                    .last(0, offset, place)
                    .zip(self.words.last(1, offset, place))
            };
            let Some(((rows, cols), (last_row, last_col))) = limits(1).zip(limits(0)) else {
                continue;
            };
            let outside = format!("{row} >= {rows} {} {col} >= {cols}", spelling.or);
            let wall = self.guarded(&outside, &format!("return {}", self.words.infinity(place)));
            self.add_statement(gap, &wall, 22 + index as i32);
            let at_the_end = format!("{row} == {last_row} {} {col} == {last_col}", spelling.and);
            for cell in self.cells_at(place, None).iter().take(1) {
                let princess =
                    self.guarded(&at_the_end, &format!("return {}", self.need("1", cell)));
                self.add_statement(gap, &princess, 22 + index as i32);
            }
            // A step past the princess, where 1 is enough.
            let past = format!("{row} == {rows} {} {col} == {last_col}", spelling.and);
            self.add_statement(gap, &self.guarded(&past, "return 1"), 21 + index as i32);
        }
    }

    /// What a table must hold before its main loop starts.
    fn add_borders(&mut self, outer: Node<'a>) {
        let gap = Gap::before(outer.statement().unwrap_or(outer));
        let place = gap.viewpoint();
        let last = |axis, offset| self.words.last(axis, offset, place);
        let infinity = self.words.infinity(place);
        let (mut statements, mut fills): (Vec<(String, i32)>, Vec<String>) = Default::default();
        for store in self
            .words
            .stores
            .iter()
            .filter(|store| outer.holds(store.node) && store.table.fits_at(place))
            .take(2)
        {
            let entry = |offsets: [i64; 2]| {
                let keys: Option<Vec<String>> = (2usize.saturating_sub(store.keys.len())..2)
                    .map(|axis| last(axis, offsets[axis]))
                    .collect();
                Some(store.with_keys(&keys?))
            };
            let corner = self
                .words
                .grids_at(place)
                .first()
                .zip(last(0, 0).zip(last(1, 0)))
                .map(|(grid, (row, col))| grid.with_keys(&[row, col]));
            for (offsets, value, cost) in [
                ([1, 0], "1", 20),
                ([0, 1], "1", 24),
                ([1, 0], "0", 28),
                ([0, 1], &infinity, 30),
            ] {
                statements.extend(entry(offsets).map(|entry| (format!("{entry} = {value}"), cost)));
            }
            statements.extend(
                entry([0, 0])
                    .zip(corner)
                    .map(|(entry, cell)| (format!("{entry} = {}", self.need("1", &cell)), 21)),
            );
            let templates = self.code.spelling.fills[usize::from(store.keys.len() > 1)].iter();
            fills
                .extend(templates.map(|template| {
                    fill(template, &[('t', store.table.text()), ('v', &infinity)])
                }));
        }
        // A fill goes before the first write, so that it overwrites nothing.
        let writes = self.words.stores.iter().filter_map(|store| {
            store
                .node
                .upward()
                .find(|above| above.parent() == gap.beside.parent())
        });
        let start = writes
            .min_by_key(|statement| statement.id)
            .map_or(gap, Gap::before);
        for filling in fills {
            self.add_statement(start, &filling, 22);
        }
        for (statement, cost) in statements {
            self.add_statement(gap, &statement, cost);
        }
    }

    /// What a loop must do on each turn: move a counter on, carry a value over, or reset one.
    fn add_updates(&mut self, looped: Node<'a>) {
        let Some(body) = looped.body() else { return };
        let gaps = Gap::all_in(body);
        let Some((&start, &end)) = gaps.first().zip(gaps.last()) else {
            return;
        };
        let mut updates: Vec<(Gap, String, i32)> = Vec::new();
        let is_counted = looped.part(&["update", "increment"]).is_some();
        for counter in looped
            .condition()
            .filter(|_| !is_counted)
            .into_iter()
            .flat_map(|test| test.all_of(Kind::Name))
            .filter(|name| name.sort() == Sort::Place)
        {
            updates.extend([
                (end, format!("{counter} -= 1"), 14),
                (end, format!("{counter} += 1"), 18),
            ]);
            // `continue` skips the step at the end.
            let skips = body
                .all()
                .filter(|node| node.is_statement() && node.text().starts_with("continue"));
            updates.extend(skips.map(|skip| (Gap::before(skip), format!("{counter} -= 1"), 14)));
        }
        // A variable from outside that the loop reads.
        let mut carried: Vec<Node> = body
            .all()
            .filter(|name| {
                name.declaration().is_some_and(|declared| {
                    !looped.holds(declared)
                        && declared.within(Kind::Function) == looped.within(Kind::Function)
                }) && name.first_value().is_some()
            })
            .collect();
        carried.sort_by_key(|name| name.text());
        carried.dedup_by_key(|name| name.text());
        let last = end
            .beside
            .all()
            .next_back()
            .filter(|_| !end.beside.bare().is(Kind::Loop))
            .unwrap_or(end.beside);
        for name in carried.into_iter().filter(|name| {
            name.sort() != Sort::Place
                || body
                    .all()
                    .flat_map(Node::bindings)
                    .any(|(target, _)| target.is_same_variable(*name))
                || body
                    .all_of(Kind::Step)
                    .any(|step| step.text().contains(name.text()))
        }) {
            updates.extend(
                name.first_value()
                    .map(|value| (start, format!("{name} = {value}"), 21)),
            );
            let is_kin = |other: &Node| {
                other.text() != name.text()
                    && (other.is(Kind::Name)
                        && other.variable().map(|it| it.depth)
                            == name.variable().map(|it| it.depth)
                        || other.access().is_some() && name.sort() == Sort::Health)
            };
            let written = body.all().flat_map(Node::bindings).map(|(target, _)| {
                target
                    .access()
                    .filter(|_| name.sort() == Sort::Table)
                    .map_or(target, |access| access.table)
            });
            for other in written.filter(|other| {
                other.sort() == name.sort()
                    && name.sort() != Sort::Place
                    && is_kin(other)
                    && (other.fits_at(last) || other.fits_at(end.beside))
            }) {
                updates.push((end, format!("{name} = {other}"), 19));
                for copy in self
                    .code
                    .spelling
                    .copies
                    .iter()
                    .filter(|_| name.sort() == Sort::Table)
                {
                    updates.push((
                        end,
                        format!("{name} = {}", fill(copy, &[('t', other.text())])),
                        20,
                    ));
                }
            }
        }
        // The end of a row: its wall is closed again, or its last room is worked out.
        let place = start.viewpoint();
        let inner = body.all_of(Kind::Loop).next();
        for store in self
            .words
            .stores
            .iter()
            .filter(|store| inner.is_some_and(|inner| inner.holds(store.node)))
            .take(1)
        {
            let at_column = |column: &String| {
                let mut keys = store.key_texts();
                keys.pop();
                [keys, vec![column.clone()]].concat()
            };
            let Some((wall, last)) = self
                .words
                .last(1, 1, place)
                .zip(self.words.last(1, 0, place))
            else {
                continue;
            };
            let close = format!(
                "{} = {}",
                store.with_keys(&at_column(&wall)),
                self.words.infinity(place)
            );
            updates.extend([(end, close.clone(), 20), (start, close, 26)]);
            let cell = self
                .words
                .cells
                .iter()
                .find(|cell| inner.is_some_and(|inner| inner.holds(cell.node)));
            let cell = cell.map(|cell| {
                cell.with_keys(
                    &[
                        &cell.key_texts()[..cell.keys.len() - 1],
                        std::slice::from_ref(&last),
                    ]
                    .concat(),
                )
            });
            let below = onward_of(store, &at_column(&last)).into_iter().next();
            let row_start = inner.and_then(Node::statement).map_or(start, Gap::before);
            updates.extend(cell.zip(below).map(|(cell, below)| {
                (
                    row_start,
                    format!(
                        "{} = {}",
                        store.with_keys(&at_column(&last)),
                        self.need(&below, &cell)
                    ),
                    22,
                )
            }));
        }
        // The princess's room, which was set before the loop, is overwritten in it.
        if let Some([row, col]) = self
            .rooms_at(place)
            .into_iter()
            .next()
            .filter(|_| inner.is_none())
            && let Some((last_row, last_col)) = self
                .words
                .last(0, 0, place)
                .zip(self.words.last(1, 0, place))
        {
            let at_the_end = format!(
                "{row} == {last_row} {} {col} == {last_col}",
                self.code.spelling.and
            );
            updates.push((start, self.guarded(&at_the_end, "continue"), 22));
        }
        // A statement from before the loop that it needs on every turn.
        let before = looped.statement().into_iter().flat_map(|own| {
            own.parent()
                .statements()
                .into_iter()
                .filter(move |other| other.id < own.id)
        });
        for again in before.filter(|other| {
            other.bare().is(Kind::Call)
                || other
                    .bare()
                    .sides()
                    .is_some_and(|(target, _)| target.is(Kind::Index))
        }) {
            updates.extend([start, end].map(|gap| (gap, layout::lifted(again, again), 32)));
        }
        for (gap, statement, cost) in updates {
            self.add_statement(gap, &statement, cost);
        }
    }

    /// Two names for one row.
    fn copy_row(&mut self, node: Node<'a>) {
        for (target, value) in node
            .bindings()
            .into_iter()
            .filter(|(_, value)| value.is(Kind::Name) && value.sort() == Sort::Table)
        {
            for copy in self.code.spelling.copies {
                self.splice(
                    node,
                    value.span(),
                    &fill(copy, &[('t', value.text())]),
                    11,
                    Topic::Shared,
                );
            }
            if let Some(fresh) = value.first_value().filter(|_| target.is(Kind::Index)) {
                self.splice(node, value.span(), fresh.text(), 14, Topic::Shared);
            }
        }
    }
}

/// The entries for the room below and the room to the right of the one being written.
fn neighbours(store: &Access) -> Vec<String> {
    onward_of(store, &store.key_texts())
}

/// In a table of one row, the entry itself still holds the room below.
fn onward_of(entry: &Access, keys: &[String]) -> Vec<String> {
    match keys {
        [row, col] => vec![
            entry.with_keys(&[shifted(row, 1), col.clone()]),
            entry.with_keys(&[row.clone(), shifted(col, 1)]),
        ],
        [col] => vec![entry.with_keys(keys), entry.with_keys(&[shifted(col, 1)])],
        _ => Vec::new(),
    }
}
