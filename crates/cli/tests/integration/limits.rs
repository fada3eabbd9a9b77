//! Input that exceeds a limit is rejected with an error that names the limit and the actual size.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::support::*;

#[track_caller]
fn assert_limit_error(args: &[&str], expected_message: &str) {
    assert_contains(&run_cli(args).assert_status(2).join_streams(), expected_message);
}

#[test]
fn rejects_robots_txt_over_16_mib() {
    let oversized = write_robots("#".repeat((16 << 20) + 5));
    let expected_message = "has 16777221 bytes; the limit is 16 MiB";
    assert_limit_error(&["check", &oversized, "/"], expected_message);
    assert_limit_error(&["parse", &oversized], expected_message);
    assert_limit_error(&["lint", &oversized], expected_message);
    assert_limit_error(&["diff", &write_robots(""), &oversized], expected_message);
}

#[test]
fn rejects_target_over_32_kib() {
    let target = format!("/{}", "a".repeat(40_000));
    assert_limit_error(
        &["check", &write_robots(""), &target],
        "has 40001 bytes; the limit is 32 KiB",
    );
}

#[test]
fn rejects_more_than_200_agents() {
    let robots = write_robots("");
    let agents: Vec<_> = (0..201).map(|n| format!("bot{n}")).collect();
    let mut args = vec!["check", &robots, "/"];
    args.extend(agents.iter().flat_map(|agent| ["-a", agent]));
    assert_limit_error(&args, "has 201 agents; the limit is 200");
}

#[test]
#[ignore = "slow: decompresses 256 MiB"]
fn slow_rejects_list_over_256_mib_decompressed() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&vec![b'\n'; 1 << 20]).unwrap();
    let list = write_file("urls.txt", encoder.finish().unwrap().repeat(257));
    assert_limit_error(
        &["check", &write_robots(""), "--targets", &list, "-f", "csv"],
        "the limit is 256 MiB",
    );
}

#[test]
#[ignore = "slow: lints 1,000,000 lines"]
fn slow_lint_reports_unchecked_lines_within_1_gib() {
    let robots = write_robots("x\n".repeat(1_000_000));
    let memory_limit = if cfg!(target_os = "linux") { "ulimit -v 1048576;" } else { "" };
    let script = format!("{memory_limit} robots-tester lint robots.txt");
    assert_contains(
        &run_shell(robots.directory(), &script).stdout,
        "The work budget left line 400001 and those after it unchecked.",
    );
}
