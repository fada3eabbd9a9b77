//! Test helpers that format log lines and read a complete log.

use robots_tester_access_logs::{AccessLog, CrawlerTotals, LogError, LogOptions};
use robots_tester_core::{Reading, Robots, parse_robots};

pub(crate) const GPTBOT_USER_AGENT: &str = "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like \
    Gecko; compatible; GPTBot/1.2; +https://openai.com/gptbot)";
pub(crate) const BROWSER_USER_AGENT: &str =
    "Mozilla/5.0 (X11; Linux x86_64; rv:133.0) Gecko/20100101 Firefox/133.0";

pub(crate) fn build_robots() -> Robots {
    parse_robots(
        "User-agent: *\nDisallow: /private/\nDisallow: /*?sort=\nDisallow: /café\nDisallow: /~\n",
    )
    .unwrap()
}

pub(crate) fn format_log_line(path: &str, user_agent: &str) -> String {
    format!(
        "192.0.2.1 - - [01/Dec/2026:10:00:00 +0000] \"GET {path} HTTP/1.1\" 200 5 \"-\" \
         \"{user_agent}\"\n"
    )
}

pub(crate) fn read_log_with_options(
    bytes: impl AsRef<[u8]>,
    options: LogOptions,
) -> Result<AccessLog, LogError> {
    let mut log = AccessLog::new(&build_robots(), options);
    log.read_file("access.log", bytes.as_ref())?;
    log.finish()?;
    Ok(log)
}

pub(crate) fn read_log(bytes: impl AsRef<[u8]>) -> AccessLog {
    read_log_with_options(bytes, LogOptions::default()).unwrap()
}

pub(crate) fn compute_totals(log: &AccessLog) -> Vec<(String, CrawlerTotals)> {
    let client_totals = log.compute_totals(&build_robots(), Reading::Auto).into_iter();
    client_totals.map(|(client, totals)| (client.token.clone(), totals)).collect()
}

/// Formats each crawler's totals as `token request_count refused_count`.
pub(crate) fn format_counts(log: &AccessLog) -> Vec<String> {
    compute_totals(log)
        .iter()
        .map(|(token, totals)| format!("{token} {} {}", totals.request_count, totals.refused_count))
        .collect()
}

pub(crate) fn compress_gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}
