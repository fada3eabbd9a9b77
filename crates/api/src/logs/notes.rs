//! The summary sentence of a log result, and the caveats that prevent misattributing violations.

use robots_tester_access_logs::{AccessLog, UnixTime};
use robots_tester_core::inspect::NonRobotsContent;
use robots_tester_core::{Reading, Robots};
use robots_tester_text::{RichText, format_count, format_thousands, join_with_and};

use super::row::CrawlerRow;

pub(super) fn format_summary(
    crawlers: &[CrawlerRow],
    start_time: UnixTime,
    end_time: UnixTime,
) -> String {
    let format_date = |time: UnixTime| time.format("%-d %B %Y");
    let is_same_period = |format| start_time.format(format) == end_time.format(format);
    let period = if is_same_period("%F") {
        format!("on {}", format_date(end_time))
    } else if is_same_period("%Y-%m") {
        format!("between {} and {}", start_time.format("%-d"), format_date(end_time))
    } else {
        format!("between {} and {}", format_date(start_time), format_date(end_time))
    };
    let crawler_count_text = format_count(crawlers.len(), "crawler");
    match crawlers.iter().filter(|row| row.refused > 0).count() {
        _ if crawlers.is_empty() => format!("No crawler is in the log {period}."),
        violator_count => format!(
            "{} of {crawler_count_text} fetched refused pages {period}.",
            format_thousands(violator_count)
        ),
    }
}

pub(super) fn collect_log_notes(
    log: &AccessLog,
    crawlers: &[CrawlerRow],
    robots: &Robots,
    reading: Reading,
) -> Vec<RichText> {
    let (stats, options) = (log.stats(), log.options());
    let mut notes = Vec::from_iter(
        NonRobotsContent::detect(robots.bytes()).map(|kind| RichText::new(kind.describe())),
    );
    if let Some(unreadable_line) = &stats.first_unreadable_line {
        let line_count_text = format_count(stats.unreadable_line_count, "line");
        let prefix = format!(
            "{line_count_text} of {} could not be read. The first is line {} of ",
            format_thousands(stats.line_count),
            unreadable_line.line_number
        );
        notes.push(
            RichText::new(prefix)
                .code(&unreadable_line.file)
                .text(": ")
                .code(&unreadable_line.text),
        );
    }
    if stats.hosts.len() > 1 && options.host.is_none() {
        let hosts_note = RichText::new("The log has several hosts, such as ")
            .code(&stats.hosts[0])
            .text(" and ")
            .code(&stats.hosts[1]);
        notes.push(
            hosts_note.text(". All are counted, but one robots.txt governs one host: choose it."),
        );
    }
    if stats.hosts.is_empty() && options.host.is_some() {
        notes.push(RichText::new(
            "The log names no hosts, so the choice of one leaves nothing out.",
        ));
    }
    notes.extend(collect_spoofing_notes(log, crawlers));
    notes.push(RichText::new(match options.since {
        None => "A rule may be newer than a request: every request is judged by the file as it is now. To be fair, count from a day after the file last changed.".into(),
        Some(since) => format!("Requests before {since} are left out. A crawler may keep an old robots.txt for a day."),
    }));
    if log.has_too_many_bots() {
        notes.push(RichText::new(
            "There are too many unknown robots for a row each. The rest are counted together as *.",
        ));
    }
    let flushed_count_text = format_thousands(stats.flushed_request_count);
    if log.is_outdated_for(robots, reading) {
        notes.push(RichText::new(format!("These counts are inexact: the log is so large that {flushed_count_text} requests stay judged by the file as it was when the log was read. Read it again.")));
    } else if stats.flushed_request_count > 0 {
        notes.push(RichText::new("The log is so large that it was judged in parts. The totals are exact, but a path's count may be too low."));
    }
    notes
}

fn collect_spoofing_notes(log: &AccessLog, crawlers: &[CrawlerRow]) -> Vec<RichText> {
    let mut notes = Vec::new();
    let verified_crawlers: Vec<&CrawlerRow> =
        crawlers.iter().filter(|row| row.forged.is_some()).collect();
    if verified_crawlers.is_empty() {
        notes.push(RichText::new(
            "A header can be forged, and none was checked against its operator's addresses.",
        ));
    } else if verified_crawlers.len() < crawlers.len() {
        let tokens: Vec<&str> = verified_crawlers.iter().map(|row| row.token.as_str()).collect();
        notes.push(
            RichText::new("A header can be forged, and only the addresses of ")
                .names(join_with_and(&tokens))
                .text(" were checked."),
        );
    }
    for row in verified_crawlers.iter().filter(|row| row.requests == 0) {
        notes.push(RichText::new("No request of ").code(&row.token).text(" came from its ranges, so all count as forged. The log may hold a proxy's address in place of the client's."));
    }
    for (token, _) in &log.options().ranges {
        if !verified_crawlers.iter().any(|row| row.token.eq_ignore_ascii_case(token)) {
            notes.push(
                RichText::new("Ranges were given for ")
                    .code(token)
                    .text(", but no request has that token."),
            );
        }
    }
    notes
}
