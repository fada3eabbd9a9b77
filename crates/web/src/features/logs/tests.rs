use robots_tester_api::logs::{LogResult, LogsRequest};
use robots_tester_core::{Reading, parse_robots};
use robots_tester_output::{Format, write_logs};

use super::job::{LogJob, LogTask};
use super::{LogAction, LogEvent};
use crate::app::Message;
use crate::features::drafts::DraftAction;
use crate::features::undo::UndoAction;
use crate::testing::PageDriver;
use crate::workspace::ListFile;

const ACCESS_LOG: &[u8] = include_bytes!("../../../../../tests/logs/access.log");

fn create_driver_with_log(log_bytes: &[u8]) -> PageDriver {
    let mut driver = PageDriver::with_inputs("User-agent: *\nDisallow: /account/", "/mine");
    driver.send_message(Message::Logs(LogEvent::LogsOpened(vec![ListFile::from_bytes(
        "access.log",
        log_bytes,
    )])));
    driver
}

#[test]
fn edit_updates_result_without_rereading_log() {
    let mut driver = create_driver_with_log(ACCESS_LOG);
    driver.assert_region_contains(
        "log-answer",
        "1 of 3 crawlers fetched refused pages between 1 and 3 December 2026.",
    );
    driver.set_robots_text("User-agent: *\nDisallow: /");
    driver.assert_region_contains("log-answer", "3 of 3 crawlers");
    let jobs = driver.list_posted_jobs::<LogJob>();
    assert_eq!(jobs.iter().filter(|job| matches!(job.task, LogTask::Read(_))).count(), 1);
    driver.fill_input("log-since", "2026-12-03");
    driver.assert_region_contains("log-answer", "on 3 December 2026");
    driver.fill_input("log-since", "2027-01-01");
    driver.assert_region_contains(
        "log-answer",
        "no request in the log matches the filter: since 2027-01-01",
    );
}

#[test]
fn log_row_links_to_grid_without_exposing_ip_addresses() {
    let mut driver = create_driver_with_log(ACCESS_LOG);
    driver.click_control("GPTBot");
    driver.send_message(Message::Logs(LogEvent::RangesOpened {
        name: "ranges.txt".into(),
        bytes: b"192.0.2.0/24".into(),
    }));
    driver.assert_region_contains("log-details", "1 forged");
    let markup = driver.render_document().html();
    assert!(!markup.contains("192.0.2") && !markup.contains("198.51"));
    driver.click_control("/account/orders");
    driver.assert_region_contains("explanation", "GPTBot may not fetch /account/orders");
    assert_eq!(driver.browser.revealed_line, Some(2));

    driver.click_control("Logs");
    driver.click_control("Add these as columns");
    driver.assert_region_contains("grid-head", "ShopBot");
    driver.click_control("Logs");
    driver.click_control("Make their paths the list");
    assert_eq!(
        driver.get_paths_text(),
        "/\n/account/orders\n/blog/a,b\n/robots.txt\n/search?q=bread"
    );
    driver.dispatch_action(DraftAction::Download);
    assert!(!String::from_utf8_lossy(&driver.browser.exported_bytes).contains("192.0.2"));
    driver.dispatch_action(UndoAction::Undo);
    assert_eq!(driver.get_paths_text(), "/mine\n/account/orders");
}

#[test]
fn log_text_is_escaped_and_new_draft_closes_log() {
    let log_text = str::from_utf8(ACCESS_LOG).unwrap().replace("orders", "<img>") + "<img>";
    let mut driver = create_driver_with_log(log_text.as_bytes());
    driver.click_control("GPTBot");
    assert!(driver.get_page_text().contains("<img>") && driver.get_texts("img").is_empty());
    driver.dispatch_action(DraftAction::Create);
    driver.click_control("Logs");
    driver.assert_region_contains("log-answer", "Drop your server’s access logs");
}

#[test]
fn markdown_export_escapes_quoted_log_line() {
    let log_bytes = [ACCESS_LOG, b"192.0.2.1 [link](x) <img src=x> @user\n"].concat();
    let mut driver = create_driver_with_log(&log_bytes);
    driver.dispatch_action(LogAction::Export(Format::Markdown));

    let robots = parse_robots(driver.get_robots_text()).unwrap();
    let mut log = LogsRequest::default().open_log(&robots);
    log.read_file("access.log", &log_bytes[..]).unwrap();
    log.finish().unwrap();
    let mut expected_bytes = Vec::new();
    let result = LogResult::new(&log, &robots, Reading::Auto);
    write_logs(Format::Markdown, &result, &mut expected_bytes).unwrap();

    let markdown = str::from_utf8(&driver.browser.exported_bytes).unwrap();
    assert_eq!(markdown, str::from_utf8(&expected_bytes).unwrap());
    assert!(markdown.contains(r"\[link\]") && markdown.contains("&lt;img"), "{markdown}");
}

#[test]
fn redacted_path_is_never_tested_in_grid() {
    let line = r#"192.0.2.1 - - [03/Dec/2026:10:00:00 +0000] "GET /account/192.0.2.1 HTTP/1.1" 200 1 "-" "GPTBot""#;
    let mut driver = create_driver_with_log(&[ACCESS_LOG, line.as_bytes()].concat());
    driver.click_control("GPTBot");
    driver.assert_region_contains("log-details", "/account/[address]");
    assert_eq!(driver.render_document().html().matches("[address]").count(), 1);
    driver.click_control("Make their paths the list");
    assert!(!driver.get_paths_text().contains("address"));
    assert!(driver.get_page_text().contains("(without 1 path with a client’s address)"));
}
