//! Prints the generated lint reference, `docs/problems.md`, to standard output.

fn main() {
    print!("{}", robots_tester_analysis::lint::render_reference());
}
