//! The wasm-bindgen binding for the npm package. It only converts values: `robots_tester_api`
//! validates them and holds the defaults, so an option that the caller omitted arrives as `None`.
//!
//! Large results are returned as JSON, because parsing that in JavaScript is faster than building
//! an object field by field.

use std::rc::Rc;

use robots_tester_api::access::AccessRequest;
use robots_tester_api::agent::AgentError;
use robots_tester_api::check::{CheckRequest, Checker, CheckerCache};
use robots_tester_api::diff::DiffRequest;
use robots_tester_api::fetch_status::FetchStatusRequest;
use robots_tester_api::fix::{FixRequest, FixResult};
use robots_tester_api::lint::LintRequest;
use robots_tester_api::origin::Origin;
use robots_tester_api::parse::ParseRequest;
use robots_tester_api::policy::{PolicyRequest, PolicyResult};
use robots_tester_api::{ApiError, parse_or_default};
use robots_tester_core::{Robots, parse_robots};
use robots_tester_url_lists::Entry;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// The code that [`Engine::allows_lines`] returns for a target without a verdict.
const INVALID_TARGET_CODE: u8 = 2;

/// A parsed file and the currently selected agent.
#[wasm_bindgen]
pub struct Engine {
    robots: Robots,
    checker_cache: CheckerCache,
    selected_checker: Option<Rc<Checker>>,
}

/// Installs a panic hook that logs the message to the console before the module traps.
#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// Converts `error`, with advice that names the package's functions. `list_hint` is the advice for
/// an agent that is a list.
fn to_js_error(error: ApiError, list_hint: &str) -> JsError {
    let hint = match error {
        ApiError::Agent(AgentError::MultipleAgents(_)) => list_hint,
        ApiError::Agent(AgentError::UrlOrPath(_)) => "the order is (robots, userAgent, target)",
        ApiError::Agent(AgentError::Purpose(_)) => "aiAccess returns the access of those crawlers",
        _ => return error.into(),
    };
    JsError::new(&format!("{error}; {hint}"))
}

/// Validates `byte_count` against the robots.txt size limit, so that the caller can reject an
/// oversized file without copying it into WebAssembly memory.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(byte_count: usize) -> Result<(), JsError> {
    Ok(robots_tester_core::limits::ROBOTS.check(byte_count)?)
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], origin: Option<String>) -> Result<Self, JsError> {
        let origin = origin.as_deref().map(Origin::parse).transpose()?;
        let robots = parse_robots(bytes)?;
        Ok(Self {
            checker_cache: CheckerCache::new(&robots, origin),
            robots,
            selected_checker: None,
        })
    }

    /// Selects the agent and reading for subsequent calls.
    #[wasm_bindgen(js_name = selectAgent)]
    pub fn select_agent(
        &mut self,
        user_agent: &str,
        reading: Option<String>,
    ) -> Result<(), JsError> {
        let request = CheckRequest { user_agent, reading: parse_or_default(reading.as_deref())? };
        let checker = self.checker_cache.get_or_insert(request);
        self.selected_checker =
            Some(checker.map_err(|error| to_js_error(error, "make one call for each"))?);
        Ok(())
    }

    fn get_checker(&self) -> &Checker {
        self.selected_checker.as_ref().expect("`selectAgent` must be called first")
    }

    pub fn allows(&self, target: &str) -> Result<bool, JsError> {
        Ok(self.get_checker().is_allowed(target)?)
    }

    /// Returns one code for each target in `lines`: 0 refused, 1 permitted, 2 invalid. Batching
    /// avoids one call from JavaScript to WebAssembly per target.
    #[wasm_bindgen(js_name = allowsLines)]
    pub fn allows_lines(&self, lines: &[u8]) -> Result<Vec<u8>, JsError> {
        let checker = self.get_checker();
        let encode_verdict = |line| checker.is_allowed(line).map_or(INVALID_TARGET_CODE, u8::from);
        Ok(str::from_utf8(lines)?.split('\n').map(encode_verdict).collect())
    }

    pub fn check(&self, target: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.get_checker().check_target(target))?)
    }

    #[wasm_bindgen(js_name = crawlDelay)]
    pub fn crawl_delay(&self) -> Result<JsValue, JsError> {
        to_js(&self.get_checker().agent().crawl_delay())
    }

    pub fn signals(&self, target: &str) -> Result<JsValue, JsError> {
        to_js(&self.get_checker().get_signals(target)?)
    }

    pub fn lint(
        &self,
        ignored_codes: Option<Vec<String>>,
        fail_on: Option<String>,
    ) -> Result<String, JsError> {
        let request = LintRequest::parse(&ignored_codes.unwrap_or_default(), fail_on.as_deref())?;
        Ok(serde_json::to_string(&request.run(&self.robots))?)
    }

    #[wasm_bindgen(js_name = aiAccess)]
    pub fn ai_access(&self, reading: Option<String>) -> Result<String, JsError> {
        let request = AccessRequest { reading: parse_or_default(reading.as_deref())? };
        Ok(serde_json::to_string(&request.run(&self.robots))?)
    }

    /// Applies the automatic lint fixes and returns the result, with the fixed file in `bytes`.
    pub fn fix(
        &self,
        ignored_codes: Option<Vec<String>>,
        should_tidy: Option<bool>,
    ) -> Result<JsValue, JsError> {
        #[derive(Serialize)]
        struct FixOutput<'a> {
            #[serde(with = "serde_bytes")]
            bytes: &'a [u8],
            fixes: usize,
            complete: bool,
            note: &'a str,
        }
        let request = FixRequest::parse(&ignored_codes.unwrap_or_default(), should_tidy)?;
        let FixResult { robots, fix_count, is_complete, summary } = request.run(&self.robots);
        Ok(serde_wasm_bindgen::to_value(&FixOutput {
            bytes: robots.bytes(),
            fixes: fix_count,
            complete: is_complete,
            note: &summary,
        })?)
    }

    /// Applies a crawler policy and returns the edited file in `bytes`, with `changed` and `notes`.
    pub fn policy(
        &self,
        refused_names: Option<Vec<String>>,
        permitted_names: Option<Vec<String>>,
    ) -> Result<JsValue, JsError> {
        #[derive(Serialize)]
        struct PolicyOutput<'a> {
            #[serde(with = "serde_bytes")]
            bytes: &'a [u8],
            changed: bool,
            notes: &'a [String],
        }
        let request = PolicyRequest::parse(
            &refused_names.unwrap_or_default(),
            &permitted_names.unwrap_or_default(),
        )?;
        let PolicyResult { rewrite, notes } = request.run(&self.robots)?;
        Ok(serde_wasm_bindgen::to_value(&PolicyOutput {
            bytes: rewrite.robots.bytes(),
            changed: rewrite.has_changes(),
            notes: &notes,
        })?)
    }

    pub fn describe(&self, reading: Option<String>) -> Result<String, JsError> {
        let request = ParseRequest {
            reading: parse_or_default(reading.as_deref())?,
            ..ParseRequest::default()
        };
        Ok(serde_json::to_string(&request.run(&self.robots)?)?)
    }
}

#[wasm_bindgen]
pub fn diff(
    old_file: &[u8],
    new_file: &[u8],
    agents: Option<Vec<String>>,
    reading: Option<String>,
    targets: Option<Vec<String>>,
) -> Result<String, JsError> {
    let request = DiffRequest {
        agents: &agents.unwrap_or_default(),
        reading: parse_or_default(reading.as_deref())?,
    };
    let entries =
        targets.as_ref().map(|targets| targets.iter().map(|target| Entry::parse_lenient(target)));
    let result = request
        .run(&parse_robots(old_file)?, &parse_robots(new_file)?, entries)
        .map_err(|error| to_js_error(error, "give each as an item of agents"))?;
    Ok(serde_json::to_string(&result)?)
}

#[wasm_bindgen(js_name = fetchStatus)]
pub fn fetch_status(
    response: &str,
    policy: Option<String>,
    failing_for_seconds: Option<f64>,
    copy_age_seconds: Option<f64>,
) -> Result<JsValue, JsError> {
    let policy = parse_or_default(policy.as_deref())?;
    to_js(&FetchStatusRequest { policy, failing_for_seconds, copy_age_seconds }.run(response)?)
}
