//! A website on the loopback interface.

use httpmock::MockServer;

use super::{TYPICAL_ROBOTS, read_repository_file};

/// Starts a site with a robots.txt, a sitemap index and a sitemap. `/broken/robots.txt` lists a
/// sitemap that returns 404, and `/down/robots.txt` returns 503.
pub(crate) fn start_mock_site() -> MockServer {
    let site = MockServer::start();
    let origin = site.base_url();
    let format_entry = |tag, path| format!("<{tag}><loc>{origin}{path}</loc></{tag}>");
    let robots = read_repository_file(TYPICAL_ROBOTS).replace("https://example.com", &origin);
    let sitemap_entry = format_entry("sitemap", "/pages.xml");
    let url_entries = format_entry("url", "/") + &format_entry("url", "/account/orders");
    let broken_robots = format!("Sitemap: {origin}/pages.xml\nSitemap: {origin}/gone.xml");
    for (path, status, body) in [
        ("/robots.txt", 200, robots),
        ("/sitemap.xml", 200, format!("<sitemapindex>{sitemap_entry}</sitemapindex>")),
        ("/pages.xml", 200, format!("<urlset>{url_entries}</urlset>")),
        ("/broken/robots.txt", 200, broken_robots),
        ("/gone.xml", 404, String::new()),
        ("/down/robots.txt", 503, String::new()),
    ] {
        site.mock(|when, then| {
            when.path(path);
            then.status(status).body(body);
        });
    }
    site
}
