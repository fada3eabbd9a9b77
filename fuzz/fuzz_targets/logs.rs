//! Checks that any log is either rejected, or yields consistent counts that every format can write.
#![no_main]

use robots_tester_access_logs::{AccessLog, IpRanges, LogOptions, MemoryLimits};
use robots_tester_api::logs::LogResult;
use robots_tester_core::{Reading, parse_robots};
use robots_tester_output::{Format, write_logs};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let robots = parse_robots("User-agent: *\nDisallow: /a\nUser-agent: x\nDisallow: /*é").unwrap();
    let ranges = vec![("bingbot".into(), IpRanges::parse(b"192.0.2.0/24").unwrap())];
    let memory_limits = MemoryLimits { max_requests: 3, ..MemoryLimits::default() };
    let mut log =
        AccessLog::new(&robots, LogOptions { ranges, memory_limits, ..LogOptions::default() });
    if log.read_file("log", bytes).and_then(|()| log.finish()).is_err() {
        return;
    }
    let result = LogResult::new(&log, &robots, Reading::Auto);
    let request_count: usize = result.crawlers.iter().map(|row| row.requests).sum();
    assert!(request_count + result.unreadable_lines <= result.lines && result.from <= result.to);
    for row in &result.crawlers {
        assert_eq!(row.rules.iter().map(|rule| rule.requests).sum::<usize>(), row.refused);
        assert_eq!(row.days.iter().map(|day| day.requests).sum::<usize>(), row.requests);
    }
    for format in [Format::Csv, Format::Json, Format::Markdown] {
        write_logs(format, &result, &mut Vec::new()).unwrap();
    }
});
