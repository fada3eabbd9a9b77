//! Per-crawler statistics of a log result.

use std::cmp::Reverse;

use robots_tester_access_logs::{Client, CrawlerTotals, UnixTime};
use robots_tester_core::Robots;
use robots_tester_core::crawlers::{self, Compliance, Crawler, Purpose};
use robots_tester_text::truncate_with_ellipsis;
use serde::{Deserialize, Serialize};

const MAX_PATHS: usize = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CrawlerRow {
    pub token: String,
    /// Operator of the crawler. This and `purpose` are `None` if it is not in the crawler table.
    pub operator: Option<String>,
    pub purpose: Option<Purpose>,
    /// The operator's statement on whether the crawler obeys robots.txt.
    pub obeys: Compliance,
    /// True if a `User-agent` line in the file names the crawler.
    pub named: bool,
    pub requests: usize,
    pub refused: usize,
    pub refused_served: usize,
    pub robots_txt_requests: usize,
    /// Number of requests from outside the crawler's IP ranges, or `None` if none were supplied.
    pub forged: Option<usize>,
    pub last_refused: Option<String>,
    pub rules: Vec<RuleCount>,
    pub paths: Vec<PathCount>,
    /// Daily counts, omitting the days without requests from this crawler.
    pub days: Vec<DayCount>,
    /// Reasons why a refused request may not be a violation by the crawler's operator.
    pub caveats: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RuleCount {
    pub line_number: u32,
    pub rule: String,
    pub requests: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PathCount {
    pub path: String,
    pub requests: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DayCount {
    pub date: String,
    /// Number of days since the first day of the log.
    pub day: u32,
    pub requests: usize,
    pub refused: usize,
}

impl CrawlerRow {
    pub(super) fn new(
        client: &Client,
        totals: CrawlerTotals,
        robots: &Robots,
        start_time: UnixTime,
    ) -> Self {
        let known_crawler = crawlers::find(&client.token);
        let caveats = collect_caveats(known_crawler, &totals);
        let rules = totals.rules.into_iter().map(|(line_number, total)| RuleCount {
            line_number,
            rule: truncate_with_ellipsis(&total.rule).into(),
            requests: total.request_count,
        });
        let mut rules: Vec<RuleCount> = rules.collect();
        rules.sort_by_key(|rule| Reverse(rule.requests));
        let paths = totals.refused_paths.into_iter().take(MAX_PATHS);
        let days = totals.days.into_iter().map(|(day, total)| DayCount {
            date: UnixTime::from_epoch_day(day).format("%Y-%m-%d"),
            day: day - start_time.to_epoch_day(),
            requests: total.request_count,
            refused: total.refused_count,
        });
        Self {
            token: client.token.clone(),
            operator: known_crawler.map(|crawler| crawler.operator.into()),
            purpose: known_crawler.map(|crawler| crawler.purpose),
            obeys: known_crawler.map_or(Compliance::Unknown, |crawler| crawler.obeys),
            named: client.is_named_in(robots),
            requests: totals.request_count,
            refused: totals.refused_count,
            refused_served: totals.refused_served_count,
            robots_txt_requests: totals.robots_txt_request_count,
            forged: totals.forged_count,
            last_refused: totals.last_refused_time.map(|time| time.to_string()),
            rules,
            paths: paths
                .map(|(path, request_count)| PathCount { path, requests: request_count })
                .collect(),
            days: days.collect(),
            caveats,
        }
    }
}

fn collect_caveats(known_crawler: Option<&Crawler>, totals: &CrawlerTotals) -> Vec<String> {
    let mut caveats = Vec::new();
    match totals.forged_count {
        None => caveats.push("Its header can be forged, and was not checked.".into()),
        Some(_) if totals.request_count == 0 => caveats
            .push("No request came from its ranges: the log may hold a proxy's address.".into()),
        Some(_) => {}
    }
    if totals.refused_count == 0 {
        return caveats;
    }
    match known_crawler {
        Some(crawler) if crawler.may_disobey() => {
            caveats.push(format!("{} does not claim that it obeys robots.txt.", crawler.operator))
        }
        Some(crawler) if crawler.obeys != Compliance::Unknown => {}
        _ => caveats.push("It is not known to claim that it obeys robots.txt.".into()),
    }
    if totals.robots_txt_request_count == 0 {
        caveats.push("It did not ask for robots.txt in this log.".into());
    }
    caveats
}
