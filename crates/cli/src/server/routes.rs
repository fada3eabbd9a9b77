//! The `/check` and `/parse` routes, which convert parameters and serialise the response body.

use indexmap::IndexMap;
use robots_tester_api::agent::DEFAULT_AGENT;
use robots_tester_api::check::{CheckOutcome, CheckRequest, ExactTarget};
use robots_tester_api::parse::ParseRequest;
use robots_tester_api::parse_or_default;
use robots_tester_core::parse_robots;
use robots_tester_text::truncate_with_ellipsis;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::error::HttpError;
use super::parameters::RequestParameters;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Route {
    Check,
    Parse,
}

/// The parameters that control the response's layout: `fields`, `exclude`, `pretty` and `unwrap`.
struct ResponseOptions {
    included_fields: Option<Vec<String>>,
    excluded_fields: Option<Vec<String>>,
    should_pretty_print: bool,
    should_omit_envelope: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ResponseMetadata<'a, W> {
    endpoint: &'static str,
    route: &'static str,
    params: &'a Map<String, Value>,
    generated_at: String,
    warnings: &'a [W],
}

type RawFields<'a> = IndexMap<String, &'a RawValue>;

#[derive(Serialize, Deserialize)]
struct Envelope<D, M> {
    data: D,
    meta: M,
}

impl Route {
    pub(super) fn as_path(self) -> &'static str {
        if self == Self::Check { "/check" } else { "/parse" }
    }
}

pub(super) fn build_response_body(
    route: Route,
    mut parameters: RequestParameters,
) -> Result<Vec<u8>, HttpError> {
    let response_options = ResponseOptions {
        included_fields: parameters.take_name_list("fields")?,
        excluded_fields: parameters.take_name_list("exclude")?,
        should_pretty_print: parameters.take_flag("pretty")?,
        should_omit_envelope: parameters.take_flag("unwrap")?,
    };
    if response_options.included_fields.is_some() && response_options.excluded_fields.is_some() {
        return Err(HttpError::invalid_request("give fields or exclude, not both"));
    }
    parameters.reject_unknown_names(match route {
        Route::Check => &["robots", "url", "path", "userAgent", "reading"],
        Route::Parse => &["robots", "reading"],
    })?;
    let robots = parse_robots(parameters.get_robots_bytes()?)?;
    let reading = parse_or_default(parameters.get_string("reading")?)?;
    if route == Route::Parse {
        let result = ParseRequest { reading, ..ParseRequest::default() }.run(&robots)?;
        return response_options
            .serialize_response(&result, build_metadata(route, &parameters, &result.warnings));
    }

    // `meta.params` reports the agent that was used, so the default is stored as a parameter.
    parameters.set_default("userAgent", DEFAULT_AGENT);
    let target = ExactTarget::new(parameters.get_string("url")?, parameters.get_string("path")?)?;
    let user_agent = parameters.get_string("userAgent")?.unwrap_or_default();
    let checker = CheckRequest { user_agent, reading }.run(&robots)?;
    match checker.check_entry(&target.to_entry()) {
        CheckOutcome::Checked(result) => response_options
            .serialize_response(&result, build_metadata(route, &parameters, &result.warnings)),
        CheckOutcome::Failed(failure) => Err(HttpError::invalid_request(failure.error)),
    }
}

fn build_metadata<'a, W>(
    route: Route,
    parameters: &'a RequestParameters,
    warnings: &'a [W],
) -> ResponseMetadata<'a, W> {
    let generated_at = format!("{:.3}", jiff::Timestamp::now());
    ResponseMetadata {
        endpoint: "robots-txt",
        route: route.as_path(),
        params: parameters.as_map(),
        generated_at,
        warnings,
    }
}

impl ResponseOptions {
    fn serialize_response(
        &self,
        data: impl Serialize,
        meta: impl Serialize,
    ) -> Result<Vec<u8>, HttpError> {
        let full_body = self.serialize_envelope(data, meta)?;
        let Some(field_names) = self.included_fields.as_ref().or(self.excluded_fields.as_ref())
        else {
            return Ok(full_body);
        };
        // Filter `RawValue` slices, because a tree of `Value`s would use many times more memory.
        let Envelope::<RawFields<'_>, Option<&RawValue>> { mut data, meta } =
            match self.should_omit_envelope {
                true => Envelope { data: serde_json::from_slice(&full_body)?, meta: None },
                false => serde_json::from_slice(&full_body)?,
            };
        if let Some(unknown_field) = field_names.iter().find(|name| !data.contains_key(*name)) {
            let known_fields: Vec<&str> = data.keys().map(String::as_str).collect();
            return Err(HttpError::invalid_request(format!(
                "unknown field {}; the fields are {}",
                truncate_with_ellipsis(unknown_field),
                known_fields.join(", ")
            )));
        }
        data.retain(|name, _| field_names.contains(name) == self.included_fields.is_some());
        self.serialize_envelope(data, meta)
    }

    fn serialize_envelope(
        &self,
        data: impl Serialize,
        meta: impl Serialize,
    ) -> Result<Vec<u8>, HttpError> {
        if self.should_omit_envelope {
            self.serialize_json(data)
        } else {
            self.serialize_json(Envelope { data, meta })
        }
    }

    fn serialize_json(&self, value: impl Serialize) -> Result<Vec<u8>, HttpError> {
        Ok(if self.should_pretty_print {
            serde_json::to_vec_pretty(&value)
        } else {
            serde_json::to_vec(&value)
        }?)
    }
}
