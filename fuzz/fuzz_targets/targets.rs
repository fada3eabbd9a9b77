//! Checks that the path of a parsed URL equals the one that the `url` crate extracts.
#![no_main]

use robots_tester_core::{Reading, Target, inspect};
use url::{Position, Url};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(target) = Target::parse(text) else { return };
    let path = target.path(Reading::Google);
    assert!(path.starts_with('/') && path.is_ascii());
    let _ = (target.host(), inspect::get_target_note(&target));
    if let (true, Ok(url)) = (text.starts_with("http"), Url::parse(text.trim())) {
        let expected = Target::parse(&url[Position::BeforePath..Position::AfterQuery]);
        if target.host().is_some() && ["http", "https"].contains(&url.scheme()) {
            assert_eq!(path, expected.unwrap().path(Reading::Google));
        }
    }
});
