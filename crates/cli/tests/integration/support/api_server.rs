//! A `robots-tester serve` child process and an HTTP client for it.

use std::io::{self, BufRead, BufReader, PipeReader};
use std::net::SocketAddr;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use serde_json::Value;
use ureq::http::Response;
use ureq::{Agent, Body};

use super::BINARY_PATH;

/// A server on a free loopback port. It is killed on drop.
pub(crate) struct ApiServer {
    pub(crate) address: SocketAddr,
    process: Child,
    /// The merged standard output and standard error, after the `Listening on` line.
    output: BufReader<PipeReader>,
    client: Agent,
}

#[derive(Debug)]
pub(crate) struct ApiResponse {
    pub(crate) status: u16,
    pub(crate) body: String,
}

impl ApiResponse {
    fn read_from(response: Response<Body>) -> Self {
        let status = response.status().as_u16();
        ApiResponse { status, body: response.into_body().read_to_string().unwrap() }
    }

    #[track_caller]
    pub(crate) fn parse_json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

impl ApiServer {
    pub(crate) fn start() -> Self {
        Self::start_with_descriptor_limit(1024)
    }

    pub(crate) fn start_with_descriptor_limit(max_descriptors: u32) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let script = format!(r#"ulimit -n {max_descriptors} && exec "$0" serve --port 0 2>&1"#);
        let process =
            Command::new("sh").args(["-c", &script, BINARY_PATH]).stdout(writer).spawn().unwrap();
        let mut output = BufReader::new(reader);
        let mut first_line = String::new();
        output.read_line(&mut first_line).unwrap();
        let port = first_line
            .strip_prefix("Listening on http://127.0.0.1:")
            .and_then(|suffix| suffix.strip_suffix('\n')?.parse().ok())
            .unwrap_or_else(|| panic!("expected the listening address, got {first_line:?}"));
        let client = Agent::config_builder()
            .proxy(None)
            .http_status_as_error(false)
            .timeout_global(Some(Duration::from_secs(90)))
            .build()
            .into();
        ApiServer { address: SocketAddr::from(([127, 0, 0, 1], port)), process, output, client }
    }

    pub(crate) fn get(&self, route: &str, query: &[(&str, &str)]) -> ApiResponse {
        let request = self.client.get(self.format_url(route)).query_pairs(query.iter().copied());
        ApiResponse::read_from(request.call().unwrap())
    }

    pub(crate) fn post(&self, route: &str, body: impl ToString) -> ApiResponse {
        let request = self.client.post(self.format_url(route));
        ApiResponse::read_from(request.send(body.to_string()).unwrap())
    }

    pub(crate) fn send_sigterm(&self) {
        let script = format!("kill -TERM {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// Waits for the process to exit. Returns its status and all that it printed after startup.
    pub(crate) fn wait_for_exit(mut self) -> (ExitStatus, String) {
        let output = io::read_to_string(&mut self.output).unwrap();
        (self.process.wait().unwrap(), output)
    }

    fn format_url(&self, route: &str) -> String {
        format!("http://{}/api/robots-txt/{route}", self.address)
    }
}

impl Drop for ApiServer {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
