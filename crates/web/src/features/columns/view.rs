//! The controls that select the agents for the grid's columns.

use maud::{Html, html};
use robots_tester_api::agent::AgentError;
use robots_tester_batch::grid::Grid;
use robots_tester_core::Agent;
use robots_tester_core::crawlers::{self, COMBINED_AGENTS, Crawler, Purpose};
use robots_tester_core::inspect::{GroupMatchKind, InspectAgent, TokenSource};
use robots_tester_text::{join_with_and, truncate_with_ellipsis};
use strum::IntoEnumIterator;

use super::agent_sets::{AgentSet, is_builtin_agent};
use super::{ColumnAction, ColumnInput, PICKER_REGION, TOKEN_REGION};
use crate::app::Action;
use crate::workspace::Workspace;

const CUSTOM_AGENT_HINT: &str = "A token or a whole header adds a column.";

/// Renders the layout of the custom agent's text box and of the crawler picker.
pub(crate) fn render_field() -> Html {
    html! {
        .field {
            .label-row { label for=(ColumnInput::CustomAgent) { "Your own user agent" } }
            input id=(ColumnInput::CustomAgent) type="text" spellcheck="false" autocomplete="off"
                autocapitalize="off" placeholder="MyBot/1.0" aria-describedby=(TOKEN_REGION.id);
            p.muted id=(TOKEN_REGION.id) {}
            details.menu #crawlers {
                summary { "Crawlers" }
                .chooser {
                    #agent-sets role="group" aria-label="Show a set of crawlers" {
                        (render_agent_sets())
                    }
                    input id=(ColumnInput::SearchText) type="search" aria-label="Find a crawler"
                        placeholder="Find a crawler or its operator" spellcheck="false"
                        autocomplete="off";
                    div id=(PICKER_REGION.id) {}
                }
            }
        }
    }
}

/// Renders the product token extracted from the "Your own user agent" input, or a hint or warning.
pub(super) fn render_custom_agent_token(workspace: &Workspace, grid: &Grid) -> Html {
    if let Err(error) = workspace.validate_custom_agent() {
        return render_agent_error(&error);
    }
    if let Some(column) = workspace
        .find_column_index(&workspace.custom_agent)
        .and_then(|column_index| grid.columns().get(column_index))
    {
        let title = truncate_with_ellipsis(column.get_title());
        return html! { span { "Token: " code { (title) } ", which has a column" } };
    }
    let Some(column) = grid.columns().get(workspace.agents.len()) else {
        return html! { (CUSTOM_AGENT_HINT) };
    };
    let token = column.agent.token();
    // "Googlebot 2" is a different token from "Googlebot", which the user probably intended.
    let is_known_token = |word: &&str| {
        let agent = workspace.robots().agent(word, workspace.reading());
        crawlers::find(word).is_some()
            || agent.main_selection().match_kind() == GroupMatchKind::ProductToken
    };
    let intended_token =
        token.split_once(' ').map(|(first_word, _)| first_word).filter(is_known_token);
    html! {
        span {
            @if column.agent.token_source() == TokenSource::Browser {
                "A browser, with no token: "
            } @else {
                "Token: "
            }
            @if let Some(intended_token) = intended_token {
                strong.caution { "not " (truncate_with_ellipsis(intended_token)) ", but " }
            }
            code { (truncate_with_ellipsis(token)) }
        }
        button.link #keep-agent data-do=(ColumnAction::CommitCustomAgent.encode()) { "Keep column" }
    }
}

fn render_agent_error(error: &AgentError) -> Html {
    let message = match error {
        AgentError::Empty => return html! { (CUSTOM_AGENT_HINT) },
        AgentError::UrlOrPath(_) => html! { "That is a " code { "URL" } ", not a user agent." },
        AgentError::MultipleAgents(_) => html! { (error.to_string()) ". Add one at a time." },
        AgentError::Purpose(_) => html! { (error.to_string()) ". AI access shows those crawlers." },
    };
    html! { span { strong.caution { (message) } } }
}

fn render_agent_sets() -> Html {
    html! {
        @for agent_set in AgentSet::iter() {
            button.chip data-do=(ColumnAction::ApplyAgentSet(agent_set).encode()) {
                (agent_set.get_label())
            }
        }
    }
}

/// Returns a short label and a full description of `agent`, whose column is named `name`.
pub(crate) fn describe_agent(name: &str, agent: &Agent) -> (String, String) {
    if let Some(combined_agent) = agent.combined_agent() {
        let tokens = join_with_and(&combined_agent.tokens().collect::<Vec<_>>());
        return (
            "AI fetch tool".into(),
            format!(
                "{}: {}. It obeys the rules for {tokens}.",
                combined_agent.name, combined_agent.role
            ),
        );
    }
    match crawlers::find(agent.token()) {
        Some(crawler) => (
            crawler.operator.into(),
            format!("{}, run by {}: {}.", crawler.token, crawler.operator, crawler.role),
        ),
        None if name == "*" || is_builtin_agent(name) => (
            "Any crawler".into(),
            "A crawler that follows the standard. Unless the file names it, it takes the * group."
                .into(),
        ),
        None => ("Other crawler".into(), truncate_with_ellipsis(name).into()),
    }
}

/// Renders a checkbox for each agent whose name or description contains `search_text`. Rare
/// crawlers are hidden unless they are in `selected_agents` or a search is active.
pub(super) fn render_picker(selected_agents: &[String], search_text: &str) -> Html {
    let search_text = search_text.trim().to_lowercase();
    let render_checkbox = |name: &str, hint: &str| {
        if !format!("{name} {hint}").to_lowercase().contains(&search_text) {
            return html! {};
        }
        html! {
            label title=(hint) {
                input type="checkbox" id={ "agent-" (name) }
                    data-do=(ColumnAction::ToggleAgent(name.into()).encode())
                    checked[selected_agents.iter().any(|agent| agent == name)];
                span { (truncate_with_ellipsis(name)) }
            }
        }
    };
    let is_visible = |crawler: &Crawler| {
        crawler.is_main
            || !search_text.is_empty()
            || selected_agents.iter().any(|agent| agent == crawler.token)
    };
    let visible_crawlers =
        Vec::from_iter(crawlers::all().iter().filter(|crawler| is_visible(crawler)));
    let hidden_count = crawlers::all().len() - visible_crawlers.len();
    html! {
        @for purpose in Purpose::ALL {
            fieldset {
                legend { (purpose.label()) }
                @for combined_agent in
                    COMBINED_AGENTS.iter().filter(|agent| agent.purpose == purpose)
                {
                    (render_checkbox(combined_agent.name, combined_agent.role))
                    @for token in
                        combined_agent.tokens().filter(|token| crawlers::find(token).is_none())
                    {
                        (render_checkbox(token, "A crawler that follows RFC 9309"))
                    }
                }
                @for crawler in
                    visible_crawlers.iter().filter(|crawler| crawler.purpose == purpose)
                {
                    (render_checkbox(
                        crawler.token,
                        &format!("{}: {}", crawler.operator, crawler.role),
                    ))
                }
                @if purpose == Purpose::Other {
                    @for name in selected_agents.iter().filter(|name| !is_builtin_agent(name)) {
                        (render_checkbox(name, "Your own"))
                    }
                    @if hidden_count > 0 {
                        p.muted { "Search to find " (hidden_count) " rarer crawlers." }
                    }
                }
            }
        }
    }
}
