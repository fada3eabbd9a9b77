//! The `parse` subcommand.

use serde_json::json;

use crate::support::*;

#[test]
fn prints_groups_and_invalid_lines_as_json() {
    let output = run_cli_with_stdin(&["parse", "-"], "User-agent: Bot\nDisallow: /a\nnonsense");
    let document = output.assert_status(0).parse_json();
    assert_eq!(document["groups"][0]["userAgents"], json!(["Bot"]));
    assert_eq!(
        document["groups"][0]["rules"],
        json!([{ "type": "disallow", "pattern": "/a", "lineNumber": 2 }])
    );
    assert_eq!(document["invalidLines"][0]["lineNumber"], 3);
}
