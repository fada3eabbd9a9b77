//! Extracts URLs from sitemap and feed elements. Element names are matched case-insensitively.
//!
//! | Root element | Entry element | URL source |
//! |---|---|---|
//! | `urlset` | `url` | The text of `loc` |
//! | `sitemapindex` | `sitemap` | The text of `loc` |
//! | `rss`, `rdf:RDF` | `item` | The text of `link`, or else of a `guid` that is a permalink |
//! | `feed` | `entry` | The `href` of each `link` whose `rel` is `alternate` or absent |

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;
use quick_xml::name::{NamespaceResolver, Prefix, ResolveResult};
use url::Url;

use super::XmlFormat;
use crate::collector::RowCollector;
use crate::entry::extract_url::{extract_targets, trim_invisible};
use crate::entry::{contains_target, has_http_scheme};
use crate::error::ListError;
use crate::formats::table::records::has_line_break;
use crate::import_stats::RowEvent;
use crate::limits::MAX_XML_DEPTH;

/// The role of an open element in URL extraction.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ElementRole {
    /// The root element, or an RSS `channel`.
    Container,
    Entry,
    /// An element whose text is the entry's URL.
    Url,
    /// An element whose text is the entry's URL only if the entry has no other URL.
    FallbackUrl,
    Other,
}

/// State machine that consumes XML events and adds each entry's URL to `collector`.
pub(super) struct DocumentParser<'a, 'b> {
    collector: &'a mut RowCollector<'b>,
    format: XmlFormat,
    open_elements: Vec<ElementRole>,
    /// The stack of `xml:base` URLs in scope, each with the depth of its element.
    base_urls: Vec<(usize, Url)>,
    /// The text since the last tag, excluding text inside [`ElementRole::Other`] elements.
    text: String,
    current_entry: EntryState,
    sitemap_urls: Vec<String>,
}

#[derive(Default)]
struct EntryState {
    /// The entry's namespace, if its name has a prefix. It distinguishes the entry's children from
    /// those of sitemap extensions, such as `image:loc`.
    namespace: Option<String>,
    has_url: bool,
    fallback_url: String,
}

impl<'a, 'b> DocumentParser<'a, 'b> {
    pub(super) fn new(collector: &'a mut RowCollector<'b>) -> Self {
        Self {
            collector,
            format: XmlFormat::Sitemap,
            open_elements: Vec::new(),
            base_urls: Vec::new(),
            text: String::new(),
            current_entry: EntryState::default(),
            sitemap_urls: Vec::new(),
        }
    }

    pub(super) fn is_in_url(&self) -> bool {
        matches!(self.open_elements.last(), Some(ElementRole::Url))
    }

    pub(super) fn push_text(&mut self, text: &str) {
        if self.open_elements.last() != Some(&ElementRole::Other) {
            self.text.push_str(text);
        }
    }

    pub(super) fn handle_start_tag(
        &mut self,
        tag: &BytesStart<'_>,
        namespaces: &NamespaceResolver,
    ) -> Result<(), ListError> {
        if self.open_elements.len() >= MAX_XML_DEPTH {
            return Err(ListError::XmlTooDeep);
        }
        let parent_role = self.open_elements.last().copied();
        if !self.is_in_url() {
            self.flush_text()?;
        }
        let (name, prefix) = tag.name().decompose();
        let has_name = |expected_name: &str| name.into_inner().eq_ignore_ascii_case(expected_name);
        if parent_role.is_none() {
            self.format = XmlFormat::from_root_name(name.into_inner())?;
        }
        if self.format == XmlFormat::Atom {
            self.push_base_url(tag);
        }
        let (entry_name, is_sitemap) = (self.format.get_entry_name(), self.format.is_sitemap());
        let url_name = if is_sitemap { "loc" } else { "link" };

        let role = match parent_role {
            None => ElementRole::Container,
            Some(ElementRole::Container) if has_name("channel") => ElementRole::Container,
            Some(ElementRole::Container | ElementRole::Entry) if has_name(entry_name) => {
                let namespace = prefix.is_some().then(|| resolve_namespace(prefix, namespaces));
                self.current_entry = EntryState { namespace, ..EntryState::default() };
                ElementRole::Entry
            }
            Some(ElementRole::Container) if is_sitemap && has_name(url_name) => ElementRole::Url,
            Some(ElementRole::Container) if is_sitemap => {
                self.collector
                    .stats
                    .record_event(RowEvent::EntryWithoutUrl, &format!("<{}>", name.into_inner()));
                ElementRole::Other
            }
            Some(ElementRole::Entry) if !self.is_in_entry_namespace(prefix, namespaces) => {
                ElementRole::Other
            }
            Some(ElementRole::Entry) if has_name(url_name) && self.format == XmlFormat::Atom => {
                self.process_atom_link(tag)?;
                ElementRole::Other
            }
            Some(ElementRole::Entry) if has_name(url_name) => ElementRole::Url,
            Some(ElementRole::Entry)
                if has_name("guid")
                    && get_attribute(tag, "isPermaLink").as_deref() != Some("false") =>
            {
                ElementRole::FallbackUrl
            }
            Some(_) => ElementRole::Other,
        };
        self.open_elements.push(role);
        Ok(())
    }

    pub(super) fn handle_end_tag(&mut self) -> Result<(), ListError> {
        match self.open_elements.last() {
            Some(ElementRole::Url) => {
                // Move the buffer out and back, so that the next URL reuses its allocation.
                let mut text = std::mem::take(&mut self.text);
                self.push_url(&text)?;
                text.clear();
                self.text = text;
            }
            Some(ElementRole::FallbackUrl) => {
                self.current_entry.fallback_url = std::mem::take(&mut self.text)
            }
            Some(ElementRole::Entry) => {
                self.flush_text()?;
                self.finish_entry()?;
            }
            Some(ElementRole::Container) => self.flush_text()?,
            Some(ElementRole::Other) | None => {}
        }
        self.open_elements.pop();
        self.base_urls.pop_if(|(depth, _)| *depth == self.open_elements.len());
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<(), ListError> {
        if !self.open_elements.is_empty() {
            return Err(ListError::TruncatedXml(self.format));
        }
        self.flush_text()?;
        if self.sitemap_urls.is_empty() {
            Ok(())
        } else {
            Err(ListError::SitemapIndex { sitemap_urls: self.sitemap_urls })
        }
    }

    /// Processes `text` that is outside any URL element. Adds each line that consists of targets,
    /// and records other lines with letters or digits as [`RowEvent::TextOutsideXml`].
    pub(super) fn process_stray_text(&mut self, text: &str) -> Result<(), ListError> {
        for line in text.split(['\n', '\r']).map(trim_invisible).filter(|line| !line.is_empty()) {
            if contains_target(line) && extract_targets(line).is_some() {
                self.collector.add_text(line)?;
            // Ignore the `-` that Firefox shows before each collapsible element.
            } else if line.contains(char::is_alphanumeric) {
                self.collector.stats.record_event(RowEvent::TextOutsideXml, line);
            }
        }
        Ok(())
    }

    #[inline]
    fn flush_text(&mut self) -> Result<(), ListError> {
        if !self.text.trim_ascii().is_empty() {
            let text = std::mem::take(&mut self.text);
            if self.open_elements.last() == Some(&ElementRole::Entry) && !self.current_entry.has_url
            {
                // Handles `<url>/a</url>`, and the `...` copied from a collapsed element.
                self.current_entry.fallback_url = text;
            } else {
                self.process_stray_text(&text)?;
            }
        }
        self.text.clear();
        Ok(())
    }

    fn finish_entry(&mut self) -> Result<(), ListError> {
        let fallback_url = std::mem::take(&mut self.current_entry.fallback_url);
        if !self.current_entry.has_url {
            self.push_url(&fallback_url)?;
        }
        if !self.current_entry.has_url {
            let entry_tag = format!("<{}>", self.format.get_entry_name());
            self.collector.stats.record_event(RowEvent::EntryWithoutUrl, &entry_tag);
        }
        Ok(())
    }

    fn push_url(&mut self, text: &str) -> Result<(), ListError> {
        let url = trim_invisible(text);
        if has_line_break(url.as_bytes()) {
            // Remove embedded line breaks, as the WHATWG URL parser does.
            return self.push_url(&url.replace(['\n', '\r'], ""));
        }
        if url.is_empty() {
            return Ok(());
        }
        self.current_entry.has_url = true;
        if self.format == XmlFormat::SitemapIndex {
            self.sitemap_urls.push(url.to_owned());
            return Ok(());
        }
        self.collector.add_text(url)
    }

    fn process_atom_link(&mut self, tag: &BytesStart<'_>) -> Result<(), ListError> {
        if get_attribute(tag, "rel").is_some_and(|rel| !rel.ends_with("alternate")) {
            return Ok(());
        }
        let href = get_attribute(tag, "href").unwrap_or_default();
        match self
            .base_urls
            .last()
            .filter(|_| !has_http_scheme(&href))
            .map(|(_, base_url)| base_url.join(&href))
        {
            Some(Ok(resolved_url)) => self.push_url(resolved_url.as_str()),
            _ => self.push_url(&href),
        }
    }

    fn push_base_url(&mut self, tag: &BytesStart<'_>) {
        let Some(base_attribute) = get_attribute(tag, "xml:base") else { return };
        let parent_base_url = self.base_urls.last().map(|(_, parent_base_url)| parent_base_url);
        if let Ok(base_url) = Url::options().base_url(parent_base_url).parse(&base_attribute) {
            self.base_urls.push((self.open_elements.len(), base_url));
        }
    }

    /// Returns true if a child element with `prefix` is in the current entry's namespace. An
    /// unprefixed child always matches, because some generators write `<loc xmlns="">`.
    fn is_in_entry_namespace(
        &self,
        prefix: Option<Prefix<'_>>,
        namespaces: &NamespaceResolver,
    ) -> bool {
        let get_entry_namespace = || {
            self.current_entry
                .namespace
                .clone()
                .unwrap_or_else(|| resolve_namespace(None, namespaces))
        };
        prefix.is_none() || resolve_namespace(prefix, namespaces) == get_entry_namespace()
    }
}

fn resolve_namespace(prefix: Option<Prefix<'_>>, namespaces: &NamespaceResolver) -> String {
    match namespaces.resolve_prefix(prefix, true) {
        ResolveResult::Bound(namespace) => namespace.into_inner().to_owned(),
        ResolveResult::Unknown(undeclared_prefix) => undeclared_prefix,
        ResolveResult::Unbound => String::new(),
    }
}

/// Returns the unescaped value of attribute `name`, or its raw value if unescaping fails, for
/// example on a bare `&`.
fn get_attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let attribute = tag.try_get_attribute(name).ok()??;
    let value = attribute.normalized_value(XmlVersion::Implicit1_0);
    Some(value.map_or_else(|_| attribute.value.to_string(), String::from))
}
