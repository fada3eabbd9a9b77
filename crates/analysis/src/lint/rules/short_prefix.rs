use std::collections::HashSet;

use robots_tester_core::{Reading, Target};

use crate::agents::MAIN_SEARCH_ENGINES;
use crate::budget::BudgetResult;
use crate::edit::verify::EditScope;
use crate::lint::LintCode;
use crate::lint::context::LintContext;
use crate::lint::definition::{LinePart, Lint, LintCheck, Violation};
use crate::lint::finding::Severity;

pub(super) const LINT: Lint = Lint {
    code: LintCode::ShortPrefix,
    title: "A short pattern refuses more than it seems to",
    severity: Severity::Note,
    explanation: "\
        A pattern matches every path that starts with it, so `Disallow: /p` also refuses \
        `/pricing`. It is reported for up to three letters that start a common page's name, where \
        Googlebot or bingbot follows the rule. The fix keeps it to `/p` itself and the directory \
        `/p/`. With a list loaded, the page also shows the listed URLs that any rule catches in \
        mid-word.",
    highlighted_part: LinePart::Value,
    is_root_cause: false,
    check: LintCheck::File(check_file),
};

const COMMON_PAGE_NAMES: &str = "\
    about articles blog books careers categories contact deals demo docs download enterprise \
    events faq features gallery guides help home industries items jobs journal kids knowledge \
    learn locations men menu news newsletter offers our-story pricing products questions quote \
    recipes resources services shop solutions support team topics tours updates used videos women \
    work xmas year youth zones";
const MAX_PREFIX_LENGTH: usize = 3;

fn check_file(context: &LintContext<'_>, violations: &mut Vec<Violation>) -> BudgetResult {
    let mut reported_lines = HashSet::new();
    for engine_name in MAIN_SEARCH_ENGINES {
        let engine = context.resolve_agent(engine_name, Reading::Auto)?;
        let engine = context.attach_budget(&engine);
        for rule in engine.collect_rules()?.iter().filter(|rule| !rule.allows()) {
            let prefix = rule.pattern.trim_end_matches('*');
            let Some(name_prefix) = prefix
                .strip_prefix('/')
                .filter(|name_prefix| (1..=MAX_PREFIX_LENGTH).contains(&name_prefix.len()))
            else {
                continue;
            };
            let Some(page_name) = COMMON_PAGE_NAMES
                .split(' ')
                .find(|page_name| page_name.starts_with(name_prefix) && *page_name != name_prefix)
            else {
                continue;
            };
            let path = format!("/{page_name}");
            let is_refused_by_rule = engine
                .get_verdict(
                    &Target::parse(&path)
                        .expect("`path` is a slash followed by an ASCII page name"),
                )?
                .line()
                == Some(rule.line);
            if is_refused_by_rule
                && reported_lines.insert(rule.line)
                && let Some(line) =
                    context.get_rfc_outline().find_record(rule.line).filter(|line| line.is_rule())
            {
                let message = format!(
                    "{rule} refuses every path that starts so, such as {path}, and not just the folder {prefix}/."
                );
                let field = context.get_field(line);
                let edit = context.editor.replace(
                    &line.value,
                    &format!("{prefix}$\n{field}: {prefix}?\n{field}: {prefix}/"),
                );
                let violation =
                    Violation::new(rule.line, message).with_example(engine_name, path, false);
                violations.push(violation.with_fix(
                    format!("Refuse only {prefix} and {prefix}/"),
                    EditScope::Permits,
                    [edit],
                ));
            }
        }
    }
    Ok(())
}
