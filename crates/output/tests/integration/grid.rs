use robots_tester_batch::grid::Grid;
use robots_tester_batch::outcome::TargetOutcome;
use robots_tester_core::{Reading, parse_robots};
use robots_tester_output::{Format, GridWriter};
use robots_tester_url_lists::Entry;

const ROBOTS_TXT: &str = "User-agent: *\nDisallow: /shop/\nAllow: /shop/open\nDisallow: /never\nDisalow: /typo\n\
                    User-agent: GPTBot\nDisallow: /";
const TARGETS: [&str; 6] =
    ["/", "/shop/a", "https://a.example/SHOP/b", "/shop/open", "/typo", "ftp://x"];

fn build_grid(file: &str) -> Grid {
    let agents = ["a", "Googlebot", "GPTBot"].map(String::from);
    Grid::new(&parse_robots(file).unwrap(), &agents, Reading::Auto).unwrap()
}

fn export_grid(format: Format, targets: &[&str], batch_size: usize) -> (String, TargetOutcome) {
    let (mut writer, mut out) = (GridWriter::new(format, build_grid(ROBOTS_TXT)), Vec::new());
    for batch in targets.chunks(batch_size) {
        writer.write_rows(batch.iter().copied().map(Entry::parse_strict), &mut out).unwrap();
    }
    writer.finish(&mut out).unwrap();
    (String::from_utf8(out).unwrap(), writer.worst_outcome)
}

#[test]
fn export_is_independent_of_batch_size() {
    for format in [Format::Csv, Format::Json, Format::Jsonl, Format::Markdown] {
        let (single_batch_output, outcome) = export_grid(format, &TARGETS, 100);
        assert_eq!(
            (export_grid(format, &TARGETS, 1).0, outcome),
            (single_batch_output, TargetOutcome::Invalid)
        );
        assert_eq!(export_grid(format, &TARGETS[..2], 1).1, TargetOutcome::Refused);
    }
}

#[test]
fn exports_csv_and_markdown() {
    let targets = ["/shop/a", "/shop/a", "=/typo,|", "/typo", "ftp://x", "/shop/a"];
    let [csv, markdown] =
        [Format::Csv, Format::Markdown].map(|format| export_grid(format, &targets, 9).0);
    insta::assert_snapshot!(format!("{csv}\n{markdown}"));
}

#[test]
fn json_matches_jsonl_and_empty_exports_are_valid() {
    let array: Vec<serde_json::Value> =
        serde_json::from_str(&export_grid(Format::Json, &TARGETS, 2).0).unwrap();
    let lines = export_grid(Format::Jsonl, &TARGETS, 2).0;
    let lines: Vec<serde_json::Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((array.len(), &array), (18, &lines));

    assert_eq!(export_grid(Format::Json, &[], 1), ("[]\n".into(), TargetOutcome::Permitted));
    assert_eq!(export_grid(Format::Csv, &[], 1).0.lines().count(), 1);
}
