//! Benchmark of the core crate against other robots.txt crates, on the workloads that
//! `bench/workloads.js` generates.

mod sites;

use std::hint::black_box;
use std::time::{Duration, Instant};

use robots_tester_core::{Reading, Target, parse_robots};
use url::{Position, Url};

use self::sites::{SiteWorkload, USER_AGENT};

/// A function that parses a file and returns the verdict for each target.
type MatcherFn = fn(&[u8], &[String]) -> Vec<bool>;

const CORE_MATCHER: MatcherFn = |file, targets| {
    let agent = parse_robots(file).unwrap().agent(USER_AGENT, Reading::Auto);
    targets
        .iter()
        .map(|target| Target::parse(target).is_ok_and(|target| agent.allows(&target)))
        .collect()
};

const PEER_MATCHERS: [(&str, MatcherFn); 3] = [
    ("texting_robots", |file, targets| {
        let robot = texting_robots::Robot::new(USER_AGENT, file).ok();
        targets
            .iter()
            .map(|target| robot.as_ref().is_none_or(|robot| robot.allowed(target)))
            .collect()
    }),
    ("robotxt", |file, targets| {
        let robots = robotxt::Robots::parse(file, USER_AGENT);
        let is_allowed = |target: &String| match target.starts_with('/') {
            true => robots.is_allowed(target),
            false => Url::parse(target).is_ok_and(|url| robots.is_url_allowed(&url)),
        };
        targets.iter().map(is_allowed).collect()
    }),
    ("robotstxt", |file, targets| {
        let file = String::from_utf8_lossy(file);
        let is_allowed = |target: &String| {
            robotstxt::DefaultMatcher::default()
                .one_agent_allowed_by_robots(&file, USER_AGENT, target)
        };
        targets.iter().map(is_allowed).collect()
    }),
];

/// Runs `matcher` on `sites` repeatedly for one second. Returns the shortest duration and each
/// site's verdicts, or `None` if a run exceeds `timeout`.
fn measure_matcher(
    matcher: MatcherFn,
    sites: &[SiteWorkload],
    timeout: Duration,
) -> Option<(Duration, Vec<Vec<bool>>)> {
    let (benchmark_start, mut min_duration) = (Instant::now(), Duration::MAX);
    loop {
        let (start, mut verdicts) = (Instant::now(), Vec::new());
        for site in sites {
            verdicts.push(matcher(black_box(&site.file), &site.targets));
            (start.elapsed() < timeout).then_some(())?;
        }
        min_duration = min_duration.min(start.elapsed());
        if benchmark_start.elapsed().as_secs() >= 1 {
            return Some((min_duration, verdicts));
        }
    }
}

fn run_benchmark(label: &str, target_speedup: u32, sites: &[SiteWorkload]) {
    let (core_duration, expected_verdicts) =
        measure_matcher(CORE_MATCHER, sites, Duration::MAX).unwrap();
    let (mut fastest_peer, mut notes) = (("", Duration::MAX), String::new());
    for (name, matcher) in PEER_MATCHERS {
        // Skip a peer if 1/20 of the targets takes twice the fastest peer's time for all of them.
        let timeout = fastest_peer.1.saturating_mul(2);
        let sampled_sites: Vec<SiteWorkload> = sites
            .iter()
            .map(|site| SiteWorkload {
                targets: site.targets.iter().step_by(20).cloned().collect(),
                ..site.clone()
            })
            .collect();
        let Some((peer_duration, verdicts)) = measure_matcher(matcher, &sampled_sites, timeout)
            .and_then(|_| measure_matcher(matcher, sites, timeout))
        else {
            notes += &format!("    {name}: stopped at twice the time of {}\n", fastest_peer.0);
            continue;
        };
        let mismatches: Vec<String> = (sites.iter().zip(&expected_verdicts).zip(&verdicts))
            .flat_map(|((site, core_verdicts), peer_verdicts)| {
                (0..core_verdicts.len())
                    .filter(|&index| core_verdicts[index] != peer_verdicts[index])
                    .map(|index| format!("{} {}", site.name, site.targets[index]))
            })
            .collect();
        notes +=
            &format!("    {name}: {peer_duration:.1?}, {} verdicts differ\n", mismatches.len());
        mismatches
            .iter()
            .step_by(mismatches.len() / 3 + 1)
            .for_each(|mismatch| notes += &format!("      {mismatch:.120}\n"));
        if peer_duration < fastest_peer.1 {
            fastest_peer = (name, peer_duration);
        }
    }
    let speedup = fastest_peer.1.as_secs_f64() / core_duration.as_secs_f64();
    print!(
        "Rust, {label}: {core_duration:.1?}; {} {:.1?}; {speedup:.1}x (goal {target_speedup}x)\n{notes}",
        fastest_peer.0, fastest_peer.1
    );
}

fn convert_urls_to_paths(mut sites: Vec<SiteWorkload>) -> Vec<SiteWorkload> {
    for target in sites.iter_mut().flat_map(|site| &mut site.targets) {
        *target = Url::parse(target).unwrap()[Position::BeforePath..Position::AfterQuery].into();
    }
    sites
}

fn main() {
    run_benchmark("sites, from URLs", 4, &sites::load_workloads("sites"));
    run_benchmark("sites, from paths", 6, &convert_urls_to_paths(sites::load_workloads("sites")));
    run_benchmark("parse and decide one URL", 2, &sites::load_workloads("files"));
    run_benchmark(
        "over 1,000 plain rules",
        100,
        &convert_urls_to_paths(sites::load_workloads("plain")),
    );
    run_benchmark(
        "over 1,000 rules with wildcards",
        100,
        &convert_urls_to_paths(sites::load_workloads("wild")),
    );
}
