//! Generator of the lint reference. Each entry holds a lint's code, title and explanation.

use super::finding::Severity;
use super::rules::LINTS;

const INTRODUCTION: &str = "\
# Problems

<!-- Generated from crates/analysis/src/lint. After changing a lint, run `make docs`. -->

The page's Problems tab, `robots-tester lint` and the npm package's `lint` report the same findings.
Each has a title, a stable code, a line and a sentence. Where a verdict is at stake it also has an agent
and a path that show it, and where the remedy is clear, a fix.

- After five findings with one code, the rest are folded into the fifth as `moreLines`.
- Where one mistake causes several findings, the root cause comes first, and only it has a fix.
- On a very large or intricate file the work budget may run out. The answer then says what was left unchecked.

## Fixes

Every fix states what it may change, such as nothing, or only the paths of the rule that it rewrites. It is
offered only if an exact comparison proves that in every reading, for verdicts, delays and signals, and if
it adds no error or warning. A fix that closes the site to Googlebot or bingbot is offered only where the
file already asks for that, and then says so. Several fixes are proven together, and never close the site.

- In the page, a fix first shows what it would change, and can be undone.
- `lint --fix` makes only those that change nothing, and removes no rule but an exact repeat.
- `lint --fix --tidy` also removes rules that others cover. Above 500 KiB it is proven on the whole file,
  of which Google then reads more.

## Silencing a finding

This comment silences codes on its own line or, if it stands alone, on the next record. A reason may follow
` -- `. `--ignore CODE` silences a code everywhere. The answer says how many findings were silenced.

```text
User-agent: *
Disallow: / # robots-tester: ignore site-blocked -- this is the staging site
```
";

/// Returns the Markdown text of `docs/problems.md`.
pub fn render_reference() -> String {
    let mut markdown = INTRODUCTION.to_owned();
    for (severity, heading) in
        [(Severity::Error, "Errors"), (Severity::Warning, "Warnings"), (Severity::Note, "Notes")]
    {
        markdown += &format!("\n## {heading}\n");
        for lint in LINTS.iter().filter(|lint| lint.severity == severity) {
            markdown +=
                &format!("\n### `{}`\n\n**{}.** {}\n", lint.code, lint.title, lint.explanation);
        }
    }
    markdown
}
