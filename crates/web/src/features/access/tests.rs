use crate::testing::PageDriver;

#[test]
fn ai_access_refuses_training_via_preview() {
    let mut driver =
        PageDriver::with_inputs("User-agent: *\nContent-Signal: ai-train=no\nDisallow: /a", "/");
    driver.click_control("AI access");
    driver.assert_region_contains("panel-access", "says no, but the rules let in");
    driver.assert_region_contains(
        "panel-access",
        "Content-Signalai-train=no line 2Content-Usagenot stated__usage_ai-trainingnot stated",
    );
    driver.click_control("Refuse training");
    driver.click_control("Apply");
    driver.assert_region_contains("panel-access", "Training: refused to all 26 crawlers by name.");
    driver.assert_region_contains("panel-access", "__usage_ai-trainingRefused");
    driver.click_control("Test");
    assert_eq!(driver.get_grid_rows(), ["/=PPPRRP"]);
}

#[test]
fn ai_access_groups_crawlers_by_access_level() {
    let robots_text =
        "User-agent: *\nDisallow: /wp-admin/\n\nUser-agent: GPTBot\nDisallow: /\nAllow: /ads.txt";
    let mut driver = PageDriver::with_inputs(robots_text, "/");
    driver.click_control("AI access");
    driver.assert_region_contains(
        "panel-access",
        "Training: mostly open to 25 of 26 crawlers and mostly closed to 1.",
    );
    driver.assert_region_contains(
        "panel-access",
        "Mostly openby the * group on line 1, but not paths such as /wp-admin/",
    );
    driver.assert_region_contains(
        "panel-access",
        "Mostly closedby name, on line 4, but for paths such as /ads.txtGPTBot",
    );
    assert_eq!(
        driver.get_region_text("panel-access").matches("Mostly open").count(),
        4,
        "expected one per purpose"
    );
}
