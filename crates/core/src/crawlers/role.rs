//! The values of the `role` column of the crawler table.

use strum::{Display, EnumString, IntoStaticStr};

/// The function of a crawler, in more detail than its [`Purpose`](super::Purpose).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(into = "&'static str"))]
#[non_exhaustive]
pub enum Role {
    /// Indexes pages for a search engine.
    #[strum(serialize = "search")]
    Search,
    /// Indexes pages for a search engine and a knowledge graph.
    #[strum(serialize = "search and knowledge graph")]
    SearchAndKnowledgeGraph,
    /// Indexes images.
    #[strum(serialize = "image index")]
    ImageIndex,
    /// Indexes videos.
    #[strum(serialize = "video indexing")]
    VideoIndexing,
    /// Indexes pages for AI search answers.
    #[strum(serialize = "AI search")]
    AiSearch,
    /// Fetches a page at a user's request.
    #[strum(serialize = "user-triggered")]
    UserTriggered,
    /// Collects training data for AI models.
    #[strum(serialize = "training")]
    Training,
    /// Collects data that is sold, including for training.
    #[strum(serialize = "data for sale (also used for training)")]
    DataForSale,
    /// Builds a public archive that others use for training.
    #[strum(serialize = "open archive (used for training)")]
    OpenArchive,
    /// Extracts page content for AI applications.
    #[strum(serialize = "data extraction for AI")]
    DataExtractionForAi,
    /// Crawls a site for an AI product at the site owner's request.
    #[strum(serialize = "owner-requested AI crawl")]
    OwnerRequestedAiCrawl,
    /// Never fetches. Its rules control the use of pages for training.
    #[strum(serialize = "control token: training")]
    TrainingControl,
    /// Never fetches. Its rules control the use of pages for training and grounding.
    #[strum(serialize = "control token: training and grounding")]
    TrainingAndGroundingControl,
    /// Never fetches. Its rules control the use of pages in AI answers.
    #[strum(serialize = "control token: AI answers")]
    AiAnswersControl,
    /// Analyses pages for an advertising service.
    #[strum(serialize = "ads")]
    Ads,
    /// Collects content for answer cards in search results.
    #[strum(serialize = "answer cards")]
    AnswerCards,
    /// Stores copies of pages in a web archive.
    #[strum(serialize = "archive")]
    Archive,
    /// Checks that pages are reachable.
    #[strum(serialize = "availability checks")]
    AvailabilityChecks,
    /// Collects data for a business directory.
    #[strum(serialize = "business directory")]
    BusinessDirectory,
    /// Downloads calendar files.
    #[strum(serialize = "calendar files")]
    CalendarFiles,
    /// Collects classified listings.
    #[strum(serialize = "classified listings")]
    ClassifiedListings,
    /// Downloads site icons.
    #[strum(serialize = "favicons")]
    Favicons,
    /// Fetches for any of the operator's products.
    #[strum(serialize = "generic")]
    Generic,
    /// Builds the preview of a shared link.
    #[strum(serialize = "link previews")]
    LinkPreviews,
    /// Checks that pages display on mobile devices.
    #[strum(serialize = "mobile layout checks")]
    MobileLayoutChecks,
    /// Fetches for the operator's mobile services.
    #[strum(serialize = "mobile services")]
    MobileServices,
    /// Delivers push notifications.
    #[strum(serialize = "push notifications")]
    PushNotifications,
    /// Renders pages as images.
    #[strum(serialize = "screenshots")]
    Screenshots,
    /// Collects links and content for search engine optimisation tools.
    #[strum(serialize = "SEO tool")]
    SeoTool,
    /// Collects product data.
    #[strum(serialize = "shopping")]
    Shopping,
    /// Checks the pages that search results show as sitelinks.
    #[strum(serialize = "sitelink checks")]
    SitelinkChecks,
    /// Fetches a page for a diagnostic tool.
    #[strum(serialize = "testing tool")]
    TestingTool,
}

impl Role {
    /// Returns the text that the crawler table, JSON and CSV use.
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}
