use robots_tester_api::expectations::{ExpectationReader, ExpectationsError, TestRequest};
use robots_tester_api::status::ExitStatus;
use robots_tester_batch::outcome::TargetOutcome;
use robots_tester_core::{Reading, parse_robots};

/// Evaluates the CSV `rows` against a fixed file. Returns the failure messages followed by the
/// summary, and the exit status.
fn run_expectations(
    rows: &str,
    reading: Option<Reading>,
) -> Result<(Vec<String>, ExitStatus), ExpectationsError> {
    let robots = parse_robots("User-agent: *\nDisallow: /a\nDisalow: /b").unwrap();
    let (mut runner, mut lines) = (TestRequest { reading }.run(&robots), Vec::new());
    for row in ExpectationReader::open(format!("target,agent,verdict,reading\n{rows}").as_bytes())?
    {
        lines.extend(runner.check_expectation(row?)?.map(|failure| failure.to_string()));
    }
    lines.push(runner.format_summary());
    Ok((lines, runner.get_exit_status()?))
}

#[test]
fn reader_accepts_files_saved_by_spreadsheets() {
    for csv_text in [
        "target,agent,verdict,reading\n'=a,MCP server,refused,google",
        "\u{FEFF}Guard;;\r\n;;\r\nTarget;Agent;VERDICT;Reading\r\n'=a; MCP server;Refused;Google\r\n;;;\r\n",
        "note\treading\tverdict\tagent\ttarget\nx\tgoogle\trefused\t\"MCP server\"\t'=a",
    ] {
        let rows: Vec<_> = ExpectationReader::open(csv_text.as_bytes()).unwrap().collect();
        let [Ok(row)] = &rows[..] else { panic!("{rows:?}") };
        let actual = (&*row.target, &*row.agent, row.expected_outcome, row.reading);
        assert_eq!(actual, ("=a", "MCP server", TargetOutcome::Refused, Reading::Google));
    }
}

#[test]
fn failure_reports_row_number_and_deciding_rule() {
    let (lines, status) = run_expectations(
        "/a,x,permitted\n/b,x,refused\n/b,x,refused,google\nftp://x,x,error",
        None,
    )
    .unwrap();
    let expected = [
        "row 2: /a for x: expected permitted, now refused by line 2 (Disallow: /a)",
        "row 3: /b for x: expected refused, now permitted, as no rule matches",
        "2 of 4 expectations held.",
    ];
    assert_eq!((lines, status), (expected.map(String::from).into(), ExitStatus::Fail));
    assert_eq!(
        run_expectations("/b,x,refused,rfc9309", Some(Reading::Google)).unwrap().1,
        ExitStatus::Pass
    );
    assert_eq!(run_expectations("ftp://x,x,refused", None).unwrap().1, ExitStatus::Inconclusive);
}

#[test]
fn rejects_invalid_expectations_file() {
    assert_eq!(run_expectations("", None), Err(ExpectationsError::NoRows));
    assert_eq!(
        run_expectations("/a,,refused", None),
        Err(ExpectationsError::EmptyAgent { row_number: 2 })
    );
    assert!(matches!(
        run_expectations("/a,x,maybe", None),
        Err(ExpectationsError::InvalidVerdict { row_number: 2, .. })
    ));
    assert!(matches!(
        run_expectations("/a,x,refused,bing", None),
        Err(ExpectationsError::InvalidReading { .. })
    ));

    let build_agent_rows = |agent_count| {
        (0..agent_count).map(|index| format!("/a,bot{index},refused\n")).collect::<String>()
    };
    assert!(run_expectations(&build_agent_rows(200).repeat(2), None).is_ok());
    assert!(matches!(
        run_expectations(&build_agent_rows(201), None),
        Err(ExpectationsError::LimitExceeded(_))
    ));
}

#[test]
fn rejects_unclosed_quote() {
    let error =
        run_expectations("/c,x,permitted,auto,\"a remark\n/a,x,permitted", None).unwrap_err();
    assert!(error.to_string().starts_with("row 2 opens a quote"), "{error}");
}

#[test]
fn expectation_with_embedded_url_is_inconclusive() {
    assert_eq!(
        run_expectations("- https://example.com/a,x,permitted", None).unwrap().1,
        ExitStatus::Inconclusive
    );
    // These rows are exported from a list, from an argument and by format version 1, respectively.
    assert_eq!(
        run_expectations("admin,x,error\nadmin,x,refused\n'=1,x,permitted", None).unwrap().1,
        ExitStatus::Pass
    );
}

#[test]
fn row_with_invalid_agent_fails_alone() {
    let (lines, status) =
        run_expectations("/a,\"Googlebot,bingbot\",refused\n/a,x,refused", None).unwrap();
    let expected = [
        "row 2: /a for Googlebot,bingbot: expected refused, but “Googlebot,bingbot” names several agents",
        "1 of 2 expectations held.",
    ];
    assert_eq!((lines, status), (expected.map(String::from).into(), ExitStatus::Inconclusive));
}
