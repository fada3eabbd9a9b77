use robots_tester_core::inspect::{InspectAgent, ParsedLine};
use robots_tester_core::{Reading, crawlers};

use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;
use crate::spelling::find_similar_crawler;

pub(super) const LINT: Lint = Lint {
    code: LintCode::MisspeltAgent,
    title: "A crawler’s name is misspelt",
    severity: Severity::Warning,
    explanation: "\
        The name is one typo away from a known crawler's, or is its maker's name or its whole \
        `User-Agent` header. The file does not otherwise name that crawler, so it does not follow \
        this group. The fix writes its product token.",
    highlighted_part: LinePart::Value,
    is_root_cause: true,
    check: LintCheck::Line(check_line),
};

/// Pairs of a commonly written but incorrect name and the product token that it stands for.
const TOKEN_ALIASES: [(&str, &str); 8] = [
    ("all", "*"),
    ("Google", "Googlebot"),
    ("Bing", "bingbot"),
    ("OpenAI", "GPTBot"),
    ("ChatGPT", "GPTBot"),
    ("Anthropic", "ClaudeBot"),
    ("Claude", "ClaudeBot"),
    ("Perplexity", "PerplexityBot"),
];
const MAX_HEADER_BYTES: usize = 300;

fn check_line(context: &LintContext<'_>, line: &ParsedLine) -> Option<Violation> {
    if !line.is_agent() || line.value.len() > MAX_HEADER_BYTES {
        return None;
    }
    let agent_name = context.get_agent_name(line);
    if crawlers::find(&agent_name).is_some() {
        return None;
    }
    let (intended_token, cause) = if let Some(intended_token) =
        find_token_in_header(&context.get_value(line))
    {
        (intended_token, "A crawler looks for its token and not for its whole header".to_owned())
    } else if let Some((_, intended_token)) =
        TOKEN_ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(&agent_name))
    {
        (*intended_token, format!("No known crawler is called {agent_name}"))
    } else {
        let intended_token =
            find_similar_crawler(&agent_name, || context.budget.charge(200).is_ok())?;
        (intended_token, format!("{agent_name} is not how {intended_token} is spelt"))
    };
    let agent = context.resolve_agent(intended_token, Reading::Rfc9309).ok()?;
    if agent
        .main_selection()
        .get_matched_group()
        .is_some_and(|group_name| group_name.eq_ignore_ascii_case(intended_token))
    {
        return None;
    }
    let agent_label = if intended_token == "*" { "every crawler" } else { intended_token };
    let message = format!("{cause}, so this line does not name {agent_label}.");
    let edit = context.editor.replace(&line.value, intended_token);
    Some(
        Violation::new(line.number, message)
            .with_syntax_fix(format!("Write {intended_token}"), edit),
    )
}

fn find_token_in_header(value: &str) -> Option<&'static str> {
    let words = value.strip_prefix("Mozilla/")?.split([' ', ';', '(', ')', '/']);
    words.filter_map(crawlers::find).map(|crawler| crawler.token).next()
}
