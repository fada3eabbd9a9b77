//! URLs as file arguments. The unit tests in `src/http_client` cover each kind of HTTP response.

use crate::support::*;

#[test]
fn every_subcommand_accepts_url_and_redacts_password() {
    let site = start_mock_site();
    let site_url: &str = &site.base_url().replace("//", "//me:secret@");
    let sitemap_url: &str = &format!("{site_url}/pages.xml");
    let cases: [(i32, &[&str]); _] = [
        (1, &["check", site_url, "--targets", sitemap_url]),
        (0, &["parse", site_url]),
        (0, &["lint", site_url, "-f", "sarif"]),
        (0, &["diff", site_url, &format!("{site_url}/robots.txt"), "--sitemaps"]),
        (0, &["ai", site_url, site_url, "-f", "csv"]),
        (0, &["policy", site_url, "--refuse", "training"]),
        (2, &["policy", site_url, "--refuse", "training", "--write"]),
        (0, &["suggest", site_url, "--permit", sitemap_url]),
        (1, &["logs", site_url, ACCESS_LOG]),
        (1, &["report", site_url, "--sitemaps"]),
        (2, &["check", &format!("{site_url}/down/robots.txt"), "/"]),
    ];
    for (expected_status, args) in cases {
        let output = run_cli(args);
        assert_eq!(output.status, expected_status, "{args:?}: {output:#?}");
        assert_no_match(&output.join_streams(), "secret");
    }
}

#[test]
fn failed_sitemap_is_reported_and_others_are_still_checked() {
    let site = start_mock_site();
    let output = run_cli(&["check", &site.url("/broken/robots.txt"), "--sitemaps"]);
    assert_eq!(output.stdout.matches("Permitted").count(), 2);
    output.assert_error(&format!("{}: server returned HTTP status 404", site.url("/gone.xml")));
}
