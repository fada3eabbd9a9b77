//! The runner and the strategies that the property tests share.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Returns a runner for `case_count` cases that has a fixed seed and writes no files.
pub(crate) fn create_runner(case_count: u32) -> TestRunner {
    TestRunner::new(Config {
        cases: case_count,
        rng_seed: RngSeed::Fixed(9309),
        failure_persistence: None,
        max_shrink_iters: 10_000,
        ..Config::default()
    })
}

/// Calls `assert_case` with `case_count` values of `strategy`. If it panics, shrinks the value and
/// panics with the minimal failing case.
#[track_caller]
pub(crate) fn check_property<S: Strategy>(
    case_count: u32,
    strategy: S,
    assert_case: impl Fn(S::Value),
) {
    let result = create_runner(case_count).run(&strategy, |case| {
        assert_case(case);
        Ok(())
    });
    if let Err(error) = result {
        panic!("{error}");
    }
}

/// Generates concatenations of up to `max_count` of `fragments`.
pub(crate) fn concat_fragments(
    fragments: &'static [&'static str],
    max_count: usize,
) -> BoxedStrategy<String> {
    vec(select(fragments), 0..=max_count).prop_map(|fragments| fragments.concat()).boxed()
}

/// Generates the lines of a file: `User-agent: *`, followed by 1 to 7 values of `line`.
pub(crate) fn generate_file(line: BoxedStrategy<String>) -> BoxedStrategy<Vec<String>> {
    vec(line, 1..8).prop_map(|lines| [vec!["User-agent: *".to_owned()], lines].concat()).boxed()
}

/// Generates the lines of a file before and after 1 to `max_edit_count` edits. Each edit inserts,
/// replaces or deletes one line at `min_index` or later, or changes nothing.
pub(crate) fn generate_file_pair(
    line: BoxedStrategy<String>,
    min_index: usize,
    max_edit_count: usize,
) -> BoxedStrategy<[Vec<String>; 2]> {
    let edit = (any::<Index>(), 0..=1_usize, option::of(line.clone()));
    (generate_file(line), vec(edit, 1..=max_edit_count))
        .prop_map(move |(old_lines, edits)| {
            let mut new_lines = old_lines.clone();
            for (position, deleted_count, inserted_line) in edits {
                let start = min_index + position.index(new_lines.len() + 1 - min_index);
                new_lines.splice(start..new_lines.len().min(start + deleted_count), inserted_line);
            }
            [old_lines, new_lines]
        })
        .boxed()
}
