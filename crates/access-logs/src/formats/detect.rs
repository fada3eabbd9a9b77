//! Distinguishes an access log from other text, such as a list of URLs.
//!
//! Detection uses the parsers' tokenizers and field names, so it accepts every format that they
//! parse. It does not parse timestamps or decode values, so that a program that only detects logs,
//! such as the page's main WebAssembly module, does not link that code.

use super::w3c::W3cColumns;
use super::{LineParser, combined, json};

const MAX_SAMPLE_LINES: usize = 200;

/// Returns true if `sample`, the decoded start of a file, is an access log: it has a W3C `#Fields`
/// directive for requests, or at least half of its first lines record a request.
///
/// Comments and other JSON objects are not counted, because a server may write any number of
/// messages to its access log.
pub fn is_access_log(sample: &str) -> bool {
    let mut parser = LineParser::default();
    let (mut request_count, mut other_count) = (0, 0);
    for line in sample.split(['\n', '\r']).map(|line| line.trim_ascii().as_bytes()) {
        match line {
            [] => {}
            [b'#', ..] => {
                parser.process_directive(line);
                if parser.columns.as_ref().is_some_and(W3cColumns::is_request) {
                    return true;
                }
            }
            [b'{', ..] => request_count += usize::from(json::is_request(&json::repair_json(line))),
            _ if combined::is_request(line) => request_count += 1,
            _ => other_count += 1,
        }
        if request_count + other_count == MAX_SAMPLE_LINES {
            break;
        }
    }
    request_count >= other_count.max(1)
}
