//! Orders a module's functions so that similar ones are close, since gzip finds repeats only within 32 kB.

use std::collections::{BinaryHeap, HashMap, VecDeque};

/// How many of the bytes before a function count as close to it.
const WINDOW: usize = 28_000;
/// A run of bytes that more functions than this have is in every window anyway.
const COMMON: usize = 100;

/// The indexes of `bodies`, in their new order. Each next one shares the most with the window before it.
pub(crate) fn by_similarity(bodies: &[&[u8]]) -> Vec<usize> {
    let runs: Vec<_> = bodies.iter().map(|body| distinct_runs(body)).collect();
    let mut holders = HashMap::<u64, Vec<usize>>::new();
    for (function, own) in runs.iter().enumerate() {
        own.iter().for_each(|run| holders.entry(*run).or_default().push(function));
    }
    holders.values_mut().filter(|functions| functions.len() >= COMMON).for_each(Vec::clear);

    let share = |shared: &[usize], function: usize| (shared[function] << 16) / (runs[function].len() + 64);
    let (mut shared, mut is_placed) = (vec![0; bodies.len()], vec![false; bodies.len()]);
    let mut candidates: BinaryHeap<_> = (0..bodies.len()).map(|function| (0, function)).collect();
    let (mut window, mut window_size, mut in_window) = (VecDeque::new(), 0, HashMap::<u64, usize>::new());
    let mut order = Vec::new();
    while let Some((recorded, function)) = candidates.pop() {
        if is_placed[function] {
            continue;
        }
        if recorded > share(&shared, function) {
            candidates.push((share(&shared, function), function));
            continue;
        }
        is_placed[function] = true;
        order.push(function);
        window.push_back(function);
        window_size += bodies[function].len();

        let mut closer = Vec::new();
        for run in &runs[function] {
            let count = in_window.entry(*run).or_default();
            *count += 1;
            if *count == 1 {
                closer.extend(&holders[run]);
            }
        }
        closer.iter().for_each(|other: &usize| shared[*other] += 1);
        while let Some(old) = window.pop_front_if(|old| window_size > WINDOW && *old != function) {
            window_size -= bodies[old].len();
            for run in &runs[old] {
                let count = in_window.entry(*run).or_default();
                *count -= 1;
                if *count == 0 {
                    holders[run].iter().for_each(|other| shared[*other] -= 1);
                }
            }
        }
        closer.retain(|other| !is_placed[*other]);
        closer.sort_unstable();
        closer.dedup();
        candidates.extend(closer.into_iter().map(|other| (share(&shared, other), other)));
    }
    order
}

/// Each run of six bytes, as a number.
fn distinct_runs(body: &[u8]) -> Vec<u64> {
    let number = |run: &[u8]| run.iter().fold(0, |number, byte| number << 8 | u64::from(*byte));
    let mut runs: Vec<_> = body.windows(6).map(number).collect();
    runs.sort_unstable();
    runs.dedup();
    runs
}
