//! Benchmark of the heap usage of a parsed file, relative to the file size.

mod sites;

use std::alloc::System;

use robots_tester_core::{Reading, Target, parse_robots};

#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

fn main() {
    robots_tester_core::crawlers::all();
    let (mut total_file_bytes, mut total_heap_bytes, mut worst_case) = (0, 0, (0.0, String::new()));
    for site in ["files", "plain", "wild"].into_iter().flat_map(sites::load_workloads) {
        let baseline_bytes = ALLOCATOR.allocated();
        let agent = parse_robots(&site.file).unwrap().agent(sites::USER_AGENT, Reading::Auto);
        // The first searches use a linear scan, so repeat the query to build the radix tree.
        (0..10).for_each(|_| _ = agent.allows(&Target::parse(&site.targets[0]).unwrap()));
        let heap_bytes = ALLOCATOR.allocated() - baseline_bytes;
        (total_file_bytes, total_heap_bytes) =
            (total_file_bytes + site.file.len(), total_heap_bytes + heap_bytes);
        let ratio = heap_bytes as f64 / site.file.len() as f64;
        if site.file.len() >= 1024 && ratio > worst_case.0 {
            worst_case = (ratio, site.name);
        }
    }
    let overall_ratio = total_heap_bytes as f64 / total_file_bytes as f64;
    println!(
        "Memory of a parsed file: {overall_ratio:.1}x its size overall; at most {:.1}x from 1 KiB up, for {} (goal 10x)",
        worst_case.0, worst_case.1
    );
}
