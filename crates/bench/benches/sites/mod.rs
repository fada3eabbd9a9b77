//! The loader for the workloads that `bench/workloads.js` generates.

use std::fs;

pub(crate) const USER_AGENT: &str = "ExampleBot";

#[derive(Clone)]
pub(crate) struct SiteWorkload {
    pub(crate) name: String,
    pub(crate) file: Vec<u8>,
    pub(crate) targets: Vec<String>,
}

pub(crate) fn load_workloads(set_name: &str) -> Vec<SiteWorkload> {
    let directory = format!("{}/../../target/bench/{set_name}", env!("CARGO_MANIFEST_DIR"));
    let entries = fs::read_dir(directory)
        .expect("target/bench has no workloads; `make bench` generates them");
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    let load_site = |path: &std::path::PathBuf| SiteWorkload {
        name: path.file_stem().unwrap().to_string_lossy().into(),
        file: fs::read(path).unwrap(),
        targets: fs::read_to_string(path.with_extension("urls"))
            .unwrap()
            .lines()
            .map(String::from)
            .collect(),
    };
    paths.iter().map(load_site).collect()
}
