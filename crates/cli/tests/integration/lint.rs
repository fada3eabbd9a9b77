//! The `lint` subcommand.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

use serde_json::json;
use url::Url;

use crate::support::*;

#[test]
fn exit_status_is_1_for_error_and_0_for_warning() {
    run_cli(&["lint", &write_robots("User-agent: *\nDisallow: /")]).assert_status(1);
    run_cli(&["lint", &write_robots("Noindex: /")]).assert_status(0);
}

#[test]
fn rejects_unknown_code_in_ignore_option() {
    run_cli(&["lint", TYPICAL_ROBOTS, "--ignore", "noindex"]).assert_error("is not a code");
}

#[test]
fn sarif_result_has_rule_file_and_line() {
    let robots = write_file("a b.txt", "User-agent: *\nAllow: /\n\nUser-agent: *\nDisallow: /\n");
    let sarif = run_cli(&["lint", &robots, "-f", "sarif"]).parse_json();
    assert_eq!(sarif["version"], "2.1.0");

    let result = &sarif["runs"][0]["results"][0];
    assert_eq!([&result["ruleId"], &result["level"]], ["allow-cancels-disallow", "error"]);
    assert_eq!(result["locations"].as_array().unwrap().len(), 1);
    let location = &result["locations"][0]["physicalLocation"];
    assert_match(location["artifactLocation"]["uri"].as_str().unwrap(), r"a%20b\.txt$");
    assert_eq!(location["region"]["startLine"], 5);

    let rules = sarif["runs"][0]["tool"]["driver"]["rules"].as_array().unwrap();
    assert!(rules.iter().any(|rule| rule["id"] == "allow-cancels-disallow"), "{rules:#?}");
}

#[test]
fn sarif_has_fields_required_by_code_scanning_and_location_for_every_finding() {
    let misspelt_rules: String = (1..=7).map(|n| format!("\nDisalow: /directory-{n}/")).collect();
    let robots = write_file("a b.txt", format!("User-agent: *{misspelt_rules}"));
    let run = &run_cli(&["lint", &robots, "-f", "sarif"]).parse_json()["runs"][0];
    for rule in run["tool"]["driver"]["rules"].as_array().unwrap() {
        for field in ["shortDescription", "fullDescription", "help"] {
            assert!(rule[field]["text"].is_string(), "{field}.text is missing from {rule}");
        }
    }
    assert_eq!(run["results"].as_array().unwrap().len(), 7);
    assert_eq!(
        run["results"][6]["locations"][0]["physicalLocation"],
        json!({
            "artifactLocation": { "uri": Url::from_file_path(&*robots).unwrap().as_str() },
            "region": { "startLine": 8, "startColumn": 1, "endLine": 8, "endColumn": 8 },
        })
    );
}

#[test]
fn fix_preserves_encoding_mode_symlink_and_verdicts() {
    let robots = write_robots(
        b"\xEF\xBB\xBFUser-agent: *\r\nDisallow: /a\r\nDisallow: /a # caf\xE9\r\nDisalow: /b",
    );
    let symlink_path = format!("{}.link", &*robots);
    fs::set_permissions(&*robots, Permissions::from_mode(0o640)).unwrap();
    symlink(&*robots, &symlink_path).unwrap();

    assert_contains(&run_cli(&["lint", &symlink_path, "--fix"]).stdout, "misspelt-field");
    assert_eq!(
        fs::read(&*robots).unwrap(),
        b"\xEF\xBB\xBFUser-agent: *\r\nDisallow: /a\r\n# caf\xE9\r\nDisalow: /b"
    );
    assert_eq!(fs::metadata(&*robots).unwrap().mode() & 0o777, 0o640);
    assert!(fs::symlink_metadata(&symlink_path).unwrap().is_symlink());
    assert_eq!(fs::read_dir(robots.directory()).unwrap().count(), 2);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "requires `setpriv` from util-linux")]
fn fix_by_group_member_preserves_group() {
    const GROUP_ID: u32 = 33;
    let robots = write_robots("User-agent: *\nDisallow: /a/\nDisallow: /a/\n");
    if fs::metadata(&*robots).unwrap().uid() != 0 {
        eprintln!("skipped: switching to another user requires root");
        return;
    }
    for (path, mode) in [(robots.directory(), 0o770), (robots.as_ref(), 0o660)] {
        chown(path, Some(0), Some(GROUP_ID)).unwrap();
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    }

    // The other user may have no access to the target directory, so it runs a copy of the binary.
    let script = format!(
        "cp '{BINARY_PATH}' . && setpriv --reuid=65534 --regid=65534 --groups={GROUP_ID} \
         ./robots-tester lint robots.txt --fix"
    );
    assert_contains(&run_shell(robots.directory(), &script).stderr, "Fixed 1 problem");
    let metadata = fs::metadata(&*robots).unwrap();
    assert_eq!((metadata.gid(), metadata.mode() & 0o777), (GROUP_ID, 0o660));
}
