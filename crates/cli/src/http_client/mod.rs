//! The project's only HTTP client. It requests only the URLs that the user supplied, their
//! redirects and the sitemaps that a robots.txt or a sitemap index lists.

mod client;
mod request_url;
mod resolver;
mod robots;
mod sitemaps;
#[cfg(test)]
mod tests;

pub(crate) use self::client::HttpClient;
pub(crate) use self::request_url::RequestUrl;
pub(crate) use self::robots::{FetchedRobots, fetch_robots};
pub(crate) use self::sitemaps::{FetchedSitemaps, fetch_sitemaps};
