//! Generation of readable candidate patterns for a path. Every pattern ends at a word boundary.
//!
//! For `/shop/shoes/list.html?colour=red` they include `/shop/`, `/shop/shoes/`, `/*/shoes/`,
//! `/*.html?`, `/shop/shoes/list.html?`, and `/*?colour=` with `/*&colour=`.

/// Maximum number of path segments, separators or query parameters that generate patterns.
const MAX_COMPONENTS: usize = 8;
/// Maximum depth of the directory prefix before a `*`. The root prefix `/` has depth 0.
const MAX_WILDCARD_DEPTH: usize = 3;
/// Characters that separate the words of a path.
const WORD_SEPARATORS: [char; 10] = ['/', '-', '_', '.', ':', ';', ',', '+', '=', '@'];
const MAX_EXTENSION_BYTES: usize = 5;

/// Category of a pattern, ordered from narrowest to broadest. The narrower kind wins a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum PatternKind {
    ExactPath,
    /// One path with any query, or with a specific first parameter.
    Query,
    Directory,
    Extension,
    /// A parameter name, such as `/*?colour=`. Needs a second rule with `&` instead of `?`.
    Parameter,
    /// A parameter with its value and terminator, or all parameter names that start with one word.
    /// Needs a second rule with `&` instead of `?`.
    ParameterValue,
    /// A path segment with a specific name, at any depth.
    SegmentName,
    /// A path prefix that ends at a word separator.
    WordPrefix,
    /// A word at any position, with its surrounding separators, such as `/*;session=`.
    DelimitedWord,
    /// A minimum number of segments, such as `/topic/*/*/`, or of parameters, such as `/*?*&`.
    ComponentCount,
    AnyQuery,
    WholeSite,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct CandidatePattern {
    pub(super) kind: PatternKind,
    pub(super) text: String,
}

impl CandidatePattern {
    /// Returns the pattern of each rule needed: `text`, and its `&` variant for parameter kinds.
    pub(super) fn to_rule_patterns(&self) -> Vec<String> {
        let ampersand_variant =
            matches!(self.kind, PatternKind::Parameter | PatternKind::ParameterValue)
                .then(|| self.text.replacen("*?", "*&", 1));
        [self.text.clone()].into_iter().chain(ampersand_variant).collect()
    }

    /// Returns how many of the `unsatisfied_count` URLs must generate this pattern for it to be a
    /// candidate. A word that only a few URLs share is likely a coincidence.
    pub(super) fn get_min_url_count(&self, unsatisfied_count: usize) -> usize {
        match self.kind {
            PatternKind::ExactPath | PatternKind::Directory | PatternKind::WholeSite => 1,
            PatternKind::SegmentName | PatternKind::WordPrefix => 2.max(unsatisfied_count / 50),
            PatternKind::DelimitedWord | PatternKind::ComponentCount => {
                3.max(unsatisfied_count / 20)
            }
            _ => 2,
        }
    }

    /// Returns the set-cover cost: 2 for an exact path or directory, up to 6 for the whole site.
    /// `run_greedy_cover` ranks candidates by the number of URLs fixed divided by this cost.
    pub(super) fn get_cost(&self) -> usize {
        match self.kind {
            PatternKind::Parameter
            | PatternKind::ParameterValue
            | PatternKind::SegmentName
            | PatternKind::WordPrefix
            | PatternKind::DelimitedWord => 3,
            PatternKind::ComponentCount => 4,
            PatternKind::AnyQuery | PatternKind::WholeSite => 6,
            _ => 2,
        }
    }
}

/// Returns the candidate patterns for `path`, which includes the query string if there is one.
pub(super) fn generate_patterns(path: &str) -> Vec<CandidatePattern> {
    let mut patterns = Vec::new();
    let mut add_pattern = |kind, text: String| patterns.push(CandidatePattern { kind, text });
    add_pattern(PatternKind::ExactPath, format!("{path}$"));
    let (base_path, query) =
        path.split_once('?').map_or((path, None), |(base_path, query)| (base_path, Some(query)));
    // A literal `*` in `base_path` would act as a wildcard in a derived pattern.
    if base_path.contains('*') {
        return patterns;
    }
    if path == "/" {
        add_pattern(PatternKind::WholeSite, "/".into());
    }

    let directory_prefixes: Vec<&str> = base_path
        .match_indices('/')
        .take(MAX_COMPONENTS)
        .map(|(offset, _)| &base_path[..=offset])
        .collect();
    for directory_prefix in directory_prefixes.iter().skip(1) {
        add_pattern(PatternKind::Directory, directory_prefix.to_string());
    }
    let separators = base_path
        .match_indices(&WORD_SEPARATORS[1..])
        .take(MAX_COMPONENTS)
        .filter(|(offset, _)| !base_path[..*offset].ends_with('/'));
    for (offset, _) in separators {
        add_pattern(PatternKind::WordPrefix, base_path[..=offset].into());
    }
    let segments: Vec<&str> = base_path[1..].split('/').collect();
    let (last_segment, parent_segments) =
        segments.split_last().expect("str::split yields at least one segment");
    let terminator = if query.is_some() { '?' } else { '$' };
    if let Some(query) = query {
        add_pattern(PatternKind::Query, format!("{base_path}?"));
        if let Some((first_parameter, _)) = query
            .split_once('=')
            .filter(|(first_parameter, _)| !first_parameter.contains(['*', '&']))
        {
            add_pattern(PatternKind::Query, format!("{base_path}?{first_parameter}="));
        }
    }

    for (depth, prefix) in directory_prefixes.iter().enumerate().take(MAX_WILDCARD_DEPTH + 1) {
        if let Some(extension) = get_extension(base_path) {
            add_pattern(PatternKind::Extension, format!("{prefix}*.{extension}{terminator}"));
        }
        for parent_segment in parent_segments
            .iter()
            .take(MAX_COMPONENTS)
            .skip(depth + 1)
            .filter(|parent_segment| !parent_segment.is_empty())
        {
            add_pattern(PatternKind::SegmentName, format!("{prefix}*/{parent_segment}/"));
        }
        if !last_segment.is_empty() && parent_segments.len() > depth {
            add_pattern(PatternKind::SegmentName, format!("{prefix}*/{last_segment}{terminator}"));
        }
        if query.is_some() {
            add_pattern(PatternKind::AnyQuery, format!("{prefix}*?"));
        }
    }
    let parameter_prefixes = directory_prefixes
        .iter()
        .take(MAX_WILDCARD_DEPTH + 1)
        .copied()
        .chain((!last_segment.is_empty()).then_some(base_path));
    for prefix in parameter_prefixes {
        for (parameter, value) in parse_query_parameters(path) {
            add_pattern(PatternKind::Parameter, format!("{prefix}*?{parameter}="));
            if prefix != "/" && prefix != base_path {
                continue;
            }
            let pair = format!("{parameter}={value}");
            add_pattern(
                PatternKind::ParameterValue,
                format!("{prefix}*?{pair}{}", if path.ends_with(&pair) { '$' } else { '&' }),
            );
            let first_word_end = ["_", "-", ".", "[", "%5B"]
                .iter()
                .filter_map(|separator| Some(parameter.find(separator)? + separator.len()))
                .min();
            if let Some(end) = first_word_end.filter(|&end| end > 1) {
                add_pattern(
                    PatternKind::ParameterValue,
                    format!("{prefix}*?{}", &parameter[..end]),
                );
            }
        }
    }
    for prefix in directory_prefixes.iter().take(2) {
        let rest = &base_path[prefix.len()..];
        for word in extract_delimited_words(rest, terminator) {
            add_pattern(PatternKind::DelimitedWord, format!("{prefix}*{word}"));
        }
        if *prefix != "/" {
            (1..=rest.matches('/').count().min(MAX_WILDCARD_DEPTH)).for_each(|depth| {
                add_pattern(PatternKind::ComponentCount, format!("{prefix}{}", "*/".repeat(depth)))
            });
        }
        if query.is_some_and(|query| query.contains('&')) {
            add_pattern(PatternKind::ComponentCount, format!("{prefix}*?*&"));
        }
    }
    patterns
}

/// Returns the words of `base_path` with their separators. For example, `a/b-print.html` gives
/// `/b-` and `-print.html$`. Skips numbers, and words that are a whole directory name.
fn extract_delimited_words(base_path: &str, terminator: char) -> Vec<String> {
    let mut words = Vec::new();
    for (start, separator) in base_path.rmatch_indices(WORD_SEPARATORS).take(MAX_COMPONENTS) {
        if ["+", ";", ","].contains(&separator) {
            words.push(separator.to_owned());
        }
        let rest = &base_path[start + 1..];
        let word = rest.split(WORD_SEPARATORS).next().unwrap_or(rest);
        if !word.contains(char::is_alphabetic) {
            continue;
        }
        let suffix = &rest[word.len()..];
        if separator != "/"
            && separator != "."
            && (suffix.is_empty()
                || get_extension(suffix)
                    .is_some_and(|extension| extension.len() + 1 == suffix.len()))
        {
            words.push(format!("{}{terminator}", &base_path[start..]));
        } else if let Some(next_char) =
            suffix.chars().next().filter(|&next_char| separator != "/" || next_char != '/')
        {
            words.push(format!("{separator}{word}{next_char}"));
        }
    }
    words.sort_unstable();
    words.dedup();
    words
}

/// Returns the file extension of `base_path`, such as `pdf`, or `None` if it has none.
pub(super) fn get_extension(base_path: &str) -> Option<&str> {
    let (_, extension) = base_path.rsplit_once('.')?;
    let is_alphanumeric = extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_alphanumeric
        && extension.len() <= MAX_EXTENSION_BYTES
        && extension.contains(char::is_alphabetic))
    .then_some(extension)
}

/// Returns the name and value of the first [`MAX_COMPONENTS`] query parameters of `path`. Skips a
/// parameter that has no name or no `=`, or that contains `*` or `$`.
pub(super) fn parse_query_parameters(path: &str) -> impl Iterator<Item = (&str, &str)> {
    let pairs = path
        .split_once('?')
        .into_iter()
        .flat_map(|(_, query)| query.split('&').take(MAX_COMPONENTS));
    let is_literal_pair = |pair: &&str| !pair.starts_with('=') && !pair.contains(['*', '$']);
    pairs.filter(is_literal_pair).filter_map(|pair| pair.split_once('='))
}
