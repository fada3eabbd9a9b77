//! A single-pass, allocation-free tokenizer that splits a header into names and addresses.

use super::keywords::{self, NameKind};

pub(super) enum HeaderToken<'a> {
    Name(ProductName<'a>),
    Address(ContactAddress<'a>),
}

pub(super) struct ProductName<'a> {
    pub(super) text: &'a str,
    pub(super) kind: NameKind,
    pub(super) has_version: bool,
    pub(super) is_in_brackets: bool,
    pub(super) section: HeaderSection,
}

/// A URL or an e-mail address.
#[derive(Clone, Copy)]
pub(super) struct ContactAddress<'a> {
    /// The host name, without a leading `www.`.
    pub(super) host: &'a str,
    /// The last segment of the path, without its extension.
    pub(super) page_name: &'a str,
}

/// The section of a header in which a name occurs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HeaderSection {
    /// The segment after `compatible;`, where crawlers conventionally put their name.
    AfterCompatible,
    /// The text after "like" or "compatible with", which names a product other than the sender.
    CompatibilityClause,
    /// The comment of a desktop platform, which also lists the locale and browser extensions.
    DesktopComment,
    /// The comment of a mobile platform, which contains an arbitrary device name.
    MobileComment,
    Other,
}

/// Calls `visit` for each token of `header`, in order. The header is processed in segments, each
/// ending at a bracket, `;` or `,`.
pub(super) fn for_each_token<'a>(header: &'a str, mut visit: impl FnMut(HeaderToken<'a>)) {
    const DELIMITERS: [char; 6] = ['(', ')', '[', ']', ';', ','];
    let mut is_platform_expected = header.starts_with("Mozilla/") || header.starts_with("Opera/");
    let mut comment_section = HeaderSection::Other;
    let mut is_after_compatible = false;
    let mut bracket_depth = 0_usize;
    for segment in header.split_inclusive(DELIMITERS) {
        let text = segment.trim_end_matches(DELIMITERS).trim_ascii();
        if is_platform_expected && let Some(platform_section) = detect_platform_section(text) {
            comment_section = platform_section;
            is_platform_expected = false;
        }
        let mut section =
            if is_after_compatible { HeaderSection::AfterCompatible } else { comment_section };
        // Phone models and Opera editions have arbitrary names, which are skipped.
        let is_model_name = text.contains(" Build/") || text.starts_with("Edition ");
        let mut previous_word = "";
        for word in text.split([' ', '\t', '|']).filter(|word| !word.is_empty()) {
            if let Some(address) = parse_address(word) {
                visit(HeaderToken::Address(address));
            } else if !is_model_name
                && let Some(name) = parse_product_name(word, section, bracket_depth > 0)
            {
                is_platform_expected &= name.kind == NameKind::Boilerplate;
                visit(HeaderToken::Name(name));
            }
            // In "like Gecko ExampleBot", the compatibility clause ends after "Gecko".
            if word.eq_ignore_ascii_case("like") || (previous_word, word) == ("compatible", "with")
            {
                section = HeaderSection::CompatibilityClause;
            } else if section == HeaderSection::CompatibilityClause && word.starts_with("Gecko") {
                section = comment_section;
            }
            previous_word = word;
        }
        is_after_compatible = text.eq_ignore_ascii_case("compatible");
        if segment.ends_with(['(', '[']) {
            bracket_depth += 1;
        } else if segment.ends_with([')', ']']) {
            bracket_depth = bracket_depth.saturating_sub(1);
        }
        // A device name may contain brackets that do not end the comment, as in "moto g(7) play)".
        let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        if segment.ends_with(')') && !is_number {
            comment_section = HeaderSection::Other;
        }
    }
}

/// Returns the comment section that `segment` starts, or `None` if it names no platform.
fn detect_platform_section(segment: &str) -> Option<HeaderSection> {
    match segment.split(' ').next()? {
        "Windows" if segment.starts_with("Windows Phone") => Some(HeaderSection::MobileComment),
        "Windows" | "Macintosh" | "X11" => Some(HeaderSection::DesktopComment),
        "Linux" | "Android" | "iPhone" | "iPad" | "iPod" | "Mobile" => {
            Some(HeaderSection::MobileComment)
        }
        _ => None,
    }
}

/// Parses the product name in a `word` such as `ExampleBot/1.0`.
fn parse_product_name(
    word: &str,
    section: HeaderSection,
    is_in_brackets: bool,
) -> Option<ProductName<'_>> {
    let (text, version) = word.split_once('/').unwrap_or((word, ""));
    let is_name_char = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.' | '!');
    let text = text.split(|c| !is_name_char(c)).find(|substring| !substring.is_empty())?;
    let text = strip_version_suffix(text).trim_matches(['.', '-', '!']);
    // Text with fewer than two letters after any leading "v" is a number, such as "v2.1".
    let letters = text.trim_start_matches(['v', 'V']).bytes().filter(u8::is_ascii_alphabetic);
    (letters.count() >= 2).then(|| ProductName {
        text,
        kind: keywords::classify_name(text),
        has_version: is_version(version),
        is_in_brackets,
        section,
    })
}

/// Strips a version suffix from `name` (`example-1.4` gives `example`), so that every release has
/// the same token.
fn strip_version_suffix(name: &str) -> &str {
    let is_version_start =
        |bytes: &[u8; 4]| matches!(bytes, [b'-' | b'_', b'0'..=b'9', b'.', b'0'..=b'9']);
    &name[..name.as_bytes().array_windows().position(is_version_start).unwrap_or(name.len())]
}

fn is_version(text: &str) -> bool {
    text.trim_start_matches(['v', 'V']).starts_with(|c: char| c.is_ascii_digit())
}

fn parse_address(word: &str) -> Option<ContactAddress<'_>> {
    let word = word.trim_start_matches(['+', '"', '\'', '<', '@']);
    let find_text_after = |delimiter: char| word.split_once(delimiter).map(|(_, rest)| rest);
    let text_after_scheme = find_text_after(':').and_then(|rest| rest.strip_prefix("//"));
    let text_after_delimiter = text_after_scheme.or_else(|| find_text_after('@'));
    let rest = text_after_delimiter.unwrap_or(word);
    let is_host_char = |c: char| c.is_alphanumeric() || matches!(c, '-' | '.');
    let (host, path) = rest.split_at(rest.find(|c| !is_host_char(c)).unwrap_or(rest.len()));
    let host = host.trim_end_matches('.');
    let top_level_domain =
        host.rsplit_once('.').map_or("", |(_, top_level_domain)| top_level_domain);
    let is_address = if text_after_scheme.is_some() {
        !host.is_empty()
    } else if text_after_delimiter.is_some() || host.starts_with("www.") {
        // Require an alphabetic top-level domain, because "app@1.2" is a name and a version.
        top_level_domain.len() >= 2 && top_level_domain.chars().all(char::is_alphabetic)
    } else {
        // "example.com/bot" is an address, but "Example.com" and "Example.com/1.0" are names.
        matches!(top_level_domain, "com" | "org" | "net" | "io")
            && path.strip_prefix('/').is_some_and(|path| !is_version(path))
    };
    is_address.then(|| {
        let file_name = path.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
        ContactAddress {
            host: host.strip_prefix("www.").unwrap_or(host),
            page_name: file_name.split_once('.').map_or(file_name, |(stem, _)| stem),
        }
    })
}
