//! Keyword tables that classify the names in a header. Known crawlers are in `crawlers.tsv`.

use std::collections::HashMap;
use std::sync::LazyLock;

/// The type of sender that a name in a header indicates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NameKind {
    /// A word that identifies no sender: standard browser text that crawlers copy, or English.
    Boilerplate,
    /// A browser, extension or app that crawlers do not impersonate.
    Browser,
    /// A programming language, sent by its standard HTTP client.
    Language,
    /// An HTTP library, HTTP tool or headless browser, which many different crawlers use.
    Tool,
    /// A name that contains a bot keyword, such as `ExampleBot`.
    Bot,
    /// A name that describes an automated task, such as `LinkChecker`. Apps use such names too.
    Task,
    /// Any other name.
    Other,
}

const BOILERPLATE_WORDS: &str = "\
    mozilla applewebkit webkit khtml like gecko safari chrome chromium crios firefox fxios version \
    mobile tablet edg edge edga edgios opera opr opt opx presto vivaldi brave yabrowser yowser \
    samsungbrowser ucbrowser miuibrowser huaweibrowser xiaomi silk gsa ddg msie trident iemobile \
    konqueror seamonkey waterfox palemoon electron compatible windows nt win win32 win64 wow64 x64 \
    x86 x86_64 i686 i386 amd64 aarch64 arm arm64 x11 linux ubuntu fedora debian cros freebsd \
    android macintosh intel ppc mac os cpu iphone ipad ipod ios darwin cfnetwork build rv wv net \
    clr sv1 slcc1 slcc2 infopath media center pc touch phone netscape navigator qt qtwebengine \
    centos unknown gzip gfe en en-us en-gb http https www by for the and or not see at from on via \
    with of contact email mailto";

const BROWSER_NAMES: &str = "\
    lynx links elinks w3m dillo netsurf netfront icab omniweb camino epiphany galeon midori falkon \
    conkeror iceweasel icecat librewolf basilisk k-meleon maxthon sleipnir lunascape whale \
    duckduckgo ecosia focus klar ucweb mobilesafari chromeframe aol j2me midp mini openwave \
    playstation nintendo hbbtv smart-tv smarttv tizen web0s webos crkey kaios bb10 playbook \
    silk-accelerated snapchat instagram fban fbav fb_iab micromessenger";

const LANGUAGE_NAMES: &str = "python java ruby php perl node node.js deno bun dart";

const TOOL_NAMES: &str = "\
    curl libcurl pycurl wget aria2 lwp lwp-trivial libwww-perl requests urllib urllib3 axios got \
    undici superagent node-fetch faraday typhoeus rest-client restsharp resty reqwest ureq hackney \
    mechanize www-mechanize postmanruntime insomnia powershell windowspowershell phantomjs \
    slimerjs htmlunit puppeteer playwright selenium jsdom";

/// Feed readers whose names contain none of the [`TASK_KEYWORDS`].
const FEED_READER_NAMES: &str = "liferea akregator netnewswire newsboat newsbeuter reeder";

/// Substrings that classify a name as [`NameKind::Task`].
const TASK_KEYWORDS: [&str; 16] = [
    "fetch",
    "feed",
    "rss",
    "subscriber",
    "scan",
    "preview",
    "archiv",
    "index",
    "check",
    "validat",
    "monitor",
    "uptime",
    "probe",
    "proxy",
    "favicon",
    "-agent",
];

/// Words that describe the type of sender without identifying it.
const GENERIC_NAMES: [&str; 15] = [
    "bot",
    "robot",
    "crawl",
    "crawler",
    "webcrawler",
    "spider",
    "scraper",
    "agent",
    "browser",
    "renderer",
    "client",
    "web",
    "webbot",
    "preview",
    "check",
];

pub(super) fn classify_name(name: &str) -> NameKind {
    let has_keyword = |keyword: &str| rfind_ignore_case(name, keyword).is_some();
    if let Some(kind) = find_keyword_kind(name) {
        kind
    } else if has_bot_suffix(name)
        || has_keyword("crawl")
        || has_keyword("spider")
        || has_keyword("scrap")
    {
        NameKind::Bot
    } else if has_keyword("http") || has_keyword("headless") || has_keyword("python-") {
        NameKind::Tool
    } else if TASK_KEYWORDS.into_iter().any(has_keyword) {
        NameKind::Task
    } else if name.len() > "browser".len() && has_keyword("browser") {
        NameKind::Browser
    } else {
        NameKind::Other
    }
}

pub(super) fn is_generic(name: &str) -> bool {
    GENERIC_NAMES.iter().any(|word| word.eq_ignore_ascii_case(name))
}

fn find_keyword_kind(name: &str) -> Option<NameKind> {
    static KINDS_BY_KEYWORD: LazyLock<HashMap<&[u8], NameKind>> = LazyLock::new(|| {
        let keyword_lists = [
            (BOILERPLATE_WORDS, NameKind::Boilerplate),
            (BROWSER_NAMES, NameKind::Browser),
            (LANGUAGE_NAMES, NameKind::Language),
            (TOOL_NAMES, NameKind::Tool),
            (FEED_READER_NAMES, NameKind::Task),
        ];
        (keyword_lists.into_iter())
            .flat_map(|(keywords, kind)| {
                keywords.split(' ').map(move |word| (word.as_bytes(), kind))
            })
            .collect()
    });
    // The buffer fits the longest keyword, so a longer `name` cannot match.
    let mut buffer = [0; 24];
    let lowercase_name = buffer.get_mut(..name.len())?;
    lowercase_name.copy_from_slice(name.as_bytes());
    lowercase_name.make_ascii_lowercase();
    KINDS_BY_KEYWORD.get(&*lowercase_name).copied()
}

/// Returns true if the last "bot" or "bots" in `name` ends a word, unlike in "Abbott". The phone
/// brand Cubot is excluded.
fn has_bot_suffix(name: &str) -> bool {
    let Some(start) = rfind_ignore_case(name, "bot") else { return false };
    let next_byte = name.as_bytes().get(start + "bot".len());
    let is_mid_word = next_byte.is_some_and(|&byte| byte.is_ascii_lowercase() && byte != b's');
    !is_mid_word && rfind_ignore_case(name, "cubot").is_none()
}

/// Returns the offset of the last case-insensitive match of the lowercase `needle` in `name`.
fn rfind_ignore_case(name: &str, needle: &str) -> Option<usize> {
    let needle = needle.as_bytes();
    (name.as_bytes().windows(needle.len())).rposition(|window| {
        window[0].to_ascii_lowercase() == needle[0] && window.eq_ignore_ascii_case(needle)
    })
}
