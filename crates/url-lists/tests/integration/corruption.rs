//! Property test: a corrupted list that contains a refused URL must never report every row as
//! permitted.

use std::cell::Cell;

use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestRunner};
use robots_tester_core::{Reading, parse_robots};
use robots_tester_url_lists::ImportSelection;

use crate::common::{
    build_har, build_sitemap, build_workbook, build_zip, compress_gzip, read_files,
};

const CASE_COUNT: u32 = 10_000;
/// The test rules. The last two end in `$`, so they detect a changed character at a URL's end.
const ROBOTS_TXT: &str =
    "User-agent: *\nDisallow: /private/\nDisallow: /*.pdf$\nDisallow: /*,print$";
const REFUSED_PATHS: [&str; 3] = ["/private/b", "/files/b.pdf", "/art,2,print"];
const PREAMBLES: [&str; 10] = [
    "This XML file does not appear to have any style information associated with it.\n",
    "Hi Sam, here are the pages; have a look\n\n",
    "Export of 04/01/2027\n",
    "Site,https://example.com/\n",
    "Pages of https://example.com/ to check:\n",
    "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\n",
    "<b>Warning</b>: something failed<br>\n",
    "# a comment\n",
    "```\n",
    "Pages: ",
];
const MARKUP_TEMPLATES: [&str; 14] = [
    "- @",
    "3. @",
    "\"@\"",
    "'@',",
    "<@>",
    "(@)",
    "[a page](@)",
    "<a href=\"@\">a page</a>",
    "**@**",
    "`@`",
    "see @",
    "URL: @",
    "\"@",
    "Secret (@)",
];

#[derive(Clone, Copy, Debug)]
enum FileFormat {
    Plain { line_ending: &'static str },
    Table { columns: TableColumns, delimiter: &'static str, quote_style: QuoteStyle },
    Sitemap,
    Rss,
    Atom,
    Har,
    Workbook(TableColumns),
}

/// The layout of a three-column table.
#[derive(Clone, Copy, Debug)]
struct TableColumns {
    url_column_index: usize,
    has_header: bool,
}

#[derive(Clone, Copy, Debug)]
enum QuoteStyle {
    Never,
    /// Only a cell that contains `,` or `"` is quoted.
    Necessary,
    Always,
}

#[derive(Clone, Copy, Debug)]
enum Compression {
    None,
    Gzip,
    Zip,
}

#[derive(Debug)]
struct Markup {
    template: &'static str,
    /// If false, only the refused URL is wrapped.
    should_wrap_all: bool,
}

#[derive(Debug)]
struct StrayQuote {
    position: Index,
    is_at_cell_boundary: bool,
}

/// A list with one refused URL, and the corruptions to apply to it.
#[derive(Debug)]
struct CorruptList {
    format: FileFormat,
    file_name: &'static str,
    permitted_url_count: usize,
    refused_path: &'static str,
    refused_position: Index,
    markup: Option<Markup>,
    stray_quotes: Vec<StrayQuote>,
    preamble: Option<&'static str>,
    compression: Compression,
    /// The length to truncate to. Ignored if the format cannot detect truncation.
    truncated_length: Option<Index>,
}

fn generate_format() -> impl Strategy<Value = FileFormat> {
    let columns = (0..3_usize, weighted(0.75))
        .prop_map(|(url_column_index, has_header)| TableColumns { url_column_index, has_header });
    let quote_style = select(&[QuoteStyle::Necessary, QuoteStyle::Always]);
    prop_oneof![
        select(&["\n", "\r\n"]).prop_map(|line_ending| FileFormat::Plain { line_ending }),
        (columns.clone(), select(&[",", ";", "\t"]), quote_style).prop_map(
            |(columns, delimiter, quote_style)| FileFormat::Table {
                columns,
                delimiter,
                quote_style
            }
        ),
        Just(FileFormat::Sitemap),
        Just(FileFormat::Rss),
        Just(FileFormat::Atom),
        Just(FileFormat::Har),
        columns.prop_map(FileFormat::Workbook),
    ]
}

prop_compose! {
    fn generate_markup()(
        template in select(&MARKUP_TEMPLATES),
        should_wrap_all in any::<bool>(),
    ) -> Markup {
        Markup { template, should_wrap_all }
    }
}

prop_compose! {
    fn generate_stray_quote()(
        position in any::<Index>(),
        is_at_cell_boundary in any::<bool>(),
    ) -> StrayQuote {
        StrayQuote { position, is_at_cell_boundary }
    }
}

prop_compose! {
    fn generate_corrupt_list()(
        format in generate_format(),
        file_name in select(&["list", "list.txt", "list.csv"]),
        permitted_url_count in 0..7_usize,
        refused_path in select(&REFUSED_PATHS),
        refused_position in any::<Index>(),
        markup in option::weighted(1.0 / 3.0, generate_markup()),
        stray_quotes in vec(generate_stray_quote(), 0..=2),
        preamble in option::weighted(1.0 / 3.0, select(&PREAMBLES)),
        compression in prop_oneof![
            3 => Just(Compression::None),
            1 => Just(Compression::Gzip),
            1 => Just(Compression::Zip),
        ],
        truncated_length in option::weighted(0.25, any::<Index>()),
    ) -> CorruptList {
        CorruptList {
            format, file_name, permitted_url_count, refused_path, refused_position,
            markup, stray_quotes, preamble, compression, truncated_length,
        }
    }
}

fn escape_xml(text: &str) -> String {
    text.replace('<', "&lt;").replace('"', "&quot;")
}

impl FileFormat {
    /// Serialises `urls`. For a workbook, returns the tab-separated text of its sheet.
    fn serialize_urls(self, urls: &[String]) -> String {
        let render_entries = |entry_template: &str| -> String {
            urls.iter().map(|url| entry_template.replace('@', &escape_xml(url))).collect()
        };
        match self {
            Self::Plain { line_ending } => urls.join(line_ending),
            Self::Table { columns, delimiter, quote_style } => {
                columns.build_table(urls, delimiter, quote_style)
            }
            Self::Workbook(columns) => columns.build_table(urls, "\t", QuoteStyle::Never),
            Self::Sitemap => {
                let escaped_urls: Vec<String> = urls.iter().map(|url| escape_xml(url)).collect();
                build_sitemap(&Vec::from_iter(escaped_urls.iter().map(String::as_str)))
            }
            Self::Rss => {
                let items = render_entries("<item><link>@</link></item>\n");
                format!("<rss><channel>\n{items}</channel></rss>")
            }
            Self::Atom => {
                format!("<feed>\n{}</feed>", render_entries("<entry><link href=\"@\"/></entry>\n"))
            }
            Self::Har => {
                build_har(&Vec::from_iter(urls.iter().map(|url| (&**url, 200, "text/html"))))
            }
        }
    }
}

impl TableColumns {
    fn build_table(self, urls: &[String], delimiter: &str, quote_style: QuoteStyle) -> String {
        let quote_cell = |cell: &str| match quote_style {
            QuoteStyle::Never => cell.to_owned(),
            QuoteStyle::Necessary if !cell.contains([',', '"']) => cell.to_owned(),
            _ => format!("\"{}\"", cell.replace('"', "\"\"")),
        };
        let format_row = |url: &str, other_cells: [&str; 2]| {
            let mut cells = other_cells.map(quote_cell).to_vec();
            cells.insert(self.url_column_index, quote_cell(url));
            cells.join(delimiter) + "\n"
        };
        let header = self.has_header.then(|| format_row("URL", ["Title", "Clicks"]));
        let rows = urls.iter().map(|url| format_row(url, ["Rye bread", "12"]));
        header.into_iter().chain(rows).collect()
    }
}

impl StrayQuote {
    /// Inserts a `"` into `text`, outside the URL of `refused_path`. A quote inside that URL would
    /// produce a different URL, which could correctly be permitted.
    fn insert_into(&self, text: &mut String, refused_path: &str) {
        let url_end = text.find(refused_path).unwrap() + refused_path.len();
        let url_start = text[..url_end].rfind("https://").unwrap();
        let is_cell_boundary = |offset: usize| {
            text[..offset].ends_with([',', ';', '\t', '\n', '>'])
                || offset == 0
                || offset == url_end
        };
        let offsets: Vec<usize> = (0..=text.len())
            .filter(|offset| !(url_start + 1..url_end).contains(offset))
            .filter(|&offset| !self.is_at_cell_boundary || is_cell_boundary(offset))
            .collect();
        text.insert(*self.position.get(&offsets), '"');
    }
}

impl CorruptList {
    fn build_text(&self) -> String {
        let mut urls: Vec<String> = (0..self.permitted_url_count)
            .map(|page_number| format!("https://example.com/page/{page_number}"))
            .collect();
        let refused_index = self.refused_position.index(urls.len() + 1);
        urls.insert(refused_index, format!("https://example.com{}", self.refused_path));
        if let Some(Markup { template, should_wrap_all }) = self.markup {
            for (index, url) in urls.iter_mut().enumerate() {
                if should_wrap_all || index == refused_index {
                    *url = template.replace('@', url);
                }
            }
        }
        let mut text = self.format.serialize_urls(&urls);
        for stray_quote in &self.stray_quotes {
            stray_quote.insert_into(&mut text, self.refused_path);
        }
        text.insert_str(0, self.preamble.unwrap_or_default());
        text
    }

    /// Encodes, compresses and truncates `text`, the result of [`Self::build_text`].
    fn encode_file(&self, text: &str) -> Vec<u8> {
        let is_workbook = matches!(self.format, FileFormat::Workbook(_));
        let bytes = if is_workbook { build_workbook(&[("List", text)]) } else { text.into() };
        let has_terminator =
            !matches!(self.format, FileFormat::Plain { .. } | FileFormat::Table { .. });
        let (mut bytes, is_truncation_detectable) = match self.compression {
            Compression::Gzip => (compress_gzip(&bytes), true),
            Compression::Zip if !is_workbook => (build_zip(&[("list", &bytes)]), true),
            _ => (bytes, has_terminator),
        };
        if is_truncation_detectable && let Some(length) = self.truncated_length {
            // Preserve the first tag, or the truncated file would contain only `preamble`.
            let preamble_length = self.preamble.map_or(0, str::len);
            let min_length = (preamble_length + "<urlset ".len()).min(bytes.len() - 1);
            bytes.truncate(min_length + length.index(bytes.len() - min_length));
        }
        bytes
    }
}

#[test]
fn corrupt_list_with_refused_url_never_passes() {
    let robots = parse_robots(ROBOTS_TXT).unwrap();
    let agent = robots.agent("*", Reading::Auto);
    let outcome_counts = <[Cell<u32>; 3]>::default();
    let [rejected_file_count, refused_url_count, row_error_count] = &outcome_counts;
    let mut runner = TestRunner::new(ProptestConfig {
        cases: CASE_COUNT,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    });
    let result = runner.run(&generate_corrupt_list(), |corrupt_list| {
        let text = corrupt_list.build_text();
        let file = (corrupt_list.file_name, &corrupt_list.encode_file(&text)[..]);
        let Ok(list) = read_files(&[file], &ImportSelection::default()) else {
            rejected_file_count.update(|count| count + 1);
            return Ok(());
        };
        let verdicts: Vec<_> = list
            .targets
            .iter_entries()
            .map(|entry| entry.target.map(|target| agent.allows(&target)))
            .collect();
        prop_assert!(
            verdicts.iter().any(|verdict| *verdict != Ok(true)),
            "every row of {text:?} is permitted: {:?}. {}",
            list.format_rows(),
            list.get_note()
        );
        let outcome_count =
            if verdicts.contains(&Ok(false)) { refused_url_count } else { row_error_count };
        outcome_count.update(|count| count + 1);
        Ok(())
    });
    if let Err(error) = result {
        panic!("{error}");
    }
    // Check the outcome distribution, because rejecting every file would also satisfy the property.
    assert!(
        refused_url_count.get() > CASE_COUNT / 3
            && rejected_file_count.get() > 0
            && row_error_count.get() > 0,
        "{outcome_counts:?}"
    );
}
