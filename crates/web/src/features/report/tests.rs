use crate::app::Message;
use crate::features::logs::LogEvent;
use crate::testing::PageDriver;
use crate::workspace::ListFile;

#[test]
fn report_waits_for_log_to_be_evaluated_against_edited_file() {
    let log =
        ListFile::from_bytes("access.log", include_bytes!("../../../../../tests/logs/access.log"));
    let mut driver = PageDriver::with_inputs("User-agent: *\nDisallow: /account/", "/account/a");
    driver.send_message(Message::Logs(LogEvent::LogsOpened(vec![log])));
    driver.click_control("Test");
    driver.set_robots_text("User-agent: *\nDisallow: /");
    driver.click_control("Report");
    assert_eq!(driver.browser.download_names, ["robots-report.html"]);
    let report = str::from_utf8(&driver.browser.exported_bytes).unwrap();
    assert!(report.contains("3 of 3 crawlers"), "{report}");
    driver.assert_region_contains("notice", "The report is in your downloads.");
}
