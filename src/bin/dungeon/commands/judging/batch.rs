//! Judges many things on every processor, and shows how far it has got.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use dungeon_game::judge::Cancel;
use indicatif::{ProgressBar, ProgressStyle};

use crate::progress::spinner;

/// The results come in the items' order. Once cancelled, it starts no more.
pub fn judge_each<'a, T: Sync, R: Send>(
    items: &'a [T],
    cancel: &Cancel,
    judge: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let (bar, next) = (progress_bar(items.len()), AtomicUsize::new(0));
    let work = || {
        let mut done = Vec::new();
        while cancel.check().is_ok() {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            done.push((index, judge(item)));
            bar.inc(1);
        }
        done
    };
    let workers = thread::available_parallelism()
        .map_or(1, NonZeroUsize::get)
        .min(items.len());
    let mut results: Vec<_> = thread::scope(|scope| {
        let workers: Vec<_> = (0..workers).map(|_| scope.spawn(work)).collect();
        let results = workers.into_iter().map(|worker| worker.join());
        results
            .flat_map(|done| done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn progress_bar(files: usize) -> ProgressBar {
    let bar = spinner("judging");
    if let (2.., Ok(style)) = (
        files,
        ProgressStyle::with_template("{spinner} {msg} {bar:30} {pos}/{len}"),
    ) {
        bar.set_length(files as u64);
        bar.set_style(style);
    }
    bar
}
