//! Maps User-Agent headers to clients. All headers with the same product token share one client.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use robots_tester_core::inspect::{GroupMatchKind, InspectAgent, is_bot_user_agent};
use robots_tester_core::{Reading, Robots, crawlers};

use crate::formats::EscapeScheme;
use crate::redact::has_address;

/// Length to which a User-Agent header is truncated before it is identified.
const MAX_USER_AGENT_BYTES: usize = 2048;
const MAX_CACHED_USER_AGENTS: usize = 20_000;
const MAX_TOKEN_BYTES: usize = 100;
/// Maximum number of tokens that appear in neither the crawler table nor the robots.txt. Bots and
/// non-bots are counted separately against this limit.
const MAX_UNKNOWN_TOKENS: usize = 2000;

/// An HTTP client in the log, identified by its product token.
#[derive(Clone, Debug)]
pub struct Client {
    /// The product token, in the crawler table's spelling if it is listed there. `*` aggregates the
    /// bots that have no valid token or that exceed `MAX_UNKNOWN_TOKENS`.
    pub token: String,
    /// True if the client is a known crawler or one of its User-Agent headers indicates a bot. Any
    /// other client is reported only if the robots.txt names it.
    pub is_bot: bool,
}

impl Client {
    /// Returns true if a `User-agent` line of `robots` names this client's token.
    pub fn is_named_in(&self, robots: &Robots) -> bool {
        robots.agent(&self.token, Reading::Auto).main_selection().match_kind()
            == GroupMatchKind::ProductToken
    }
}

/// An interning table that assigns an index to each distinct [`Client`].
pub(crate) struct AgentTable {
    /// The robots.txt used to choose the token: if a header has several product tokens, one that
    /// this file names is preferred.
    robots: Robots,
    /// The clients, keyed by lowercase token.
    clients: IndexMap<String, Client, RandomState>,
    unknown_bot_count: usize,
    unknown_non_bot_count: usize,
    /// Cache from a raw User-Agent header to its index in `clients`, or `None` for a browser.
    index_cache: HashMap<Box<[u8]>, Option<usize>>,
    /// The escaping scheme of the keys in `index_cache`.
    escapes: EscapeScheme,
}

impl AgentTable {
    pub(crate) fn new(robots: Robots) -> Self {
        Self {
            robots,
            clients: IndexMap::default(),
            unknown_bot_count: 0,
            unknown_non_bot_count: 0,
            index_cache: HashMap::default(),
            escapes: EscapeScheme::None,
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Client> {
        self.clients.values()
    }

    pub(crate) fn get(&self, client_index: usize) -> &Client {
        &self.clients[client_index]
    }

    /// Returns the index of the client that sent `user_agent`, inserting the client if it is new.
    /// Returns `None` for a browser, or for another non-bot that cannot have an entry.
    #[inline]
    pub(crate) fn get_or_insert_index(
        &mut self,
        user_agent: &[u8],
        escapes: EscapeScheme,
    ) -> Option<usize> {
        let user_agent = &user_agent[..user_agent.len().min(MAX_USER_AGENT_BYTES)];
        if escapes != self.escapes || self.index_cache.len() >= MAX_CACHED_USER_AGENTS {
            self.index_cache.clear();
            self.escapes = escapes;
        }
        if let Some(&client_index) = self.index_cache.get(user_agent) {
            return client_index;
        }
        let client_index = self.identify_client(&escapes.decode_user_agent(user_agent));
        self.index_cache.insert(user_agent.into(), client_index);
        client_index
    }

    fn identify_client(&mut self, user_agent: &str) -> Option<usize> {
        let agent = self.robots.agent(user_agent, Reading::Auto);
        let known_crawler = crawlers::find(agent.token());
        let token = known_crawler.map_or(agent.token(), |crawler| crawler.token);
        let is_bot = known_crawler.is_some() || is_bot_user_agent(user_agent);
        let is_known_or_named = known_crawler.is_some()
            || agent.main_selection().match_kind() == GroupMatchKind::ProductToken;

        let is_valid_token =
            !["*", "-"].contains(&token) && token.len() <= MAX_TOKEN_BYTES && !has_address(token);
        if is_known_or_named || is_valid_token && self.try_reserve_token(token, is_bot) {
            Some(self.insert_client(token, is_bot))
        } else {
            // These bots all follow the `*` group, so aggregating them changes no verdict.
            is_bot.then(|| self.insert_client("*", true))
        }
    }

    /// Returns true if `token` is already in `clients`, or if its category (`is_bot`) has fewer
    /// than `MAX_UNKNOWN_TOKENS` entries. For a new token, increments that category's counter.
    fn try_reserve_token(&mut self, token: &str, is_bot: bool) -> bool {
        if self.clients.contains_key(&token.to_lowercase()) {
            return true;
        }
        let unknown_count =
            if is_bot { &mut self.unknown_bot_count } else { &mut self.unknown_non_bot_count };
        *unknown_count += 1;
        *unknown_count <= MAX_UNKNOWN_TOKENS
    }

    fn insert_client(&mut self, token: &str, is_bot: bool) -> usize {
        let entry = self.clients.entry(token.to_lowercase());
        let client_index = entry.index();
        entry.or_insert_with(|| Client { token: token.into(), is_bot }).is_bot |= is_bot;
        client_index
    }

    /// Returns true if some bots were aggregated under `*` because of `MAX_UNKNOWN_TOKENS`.
    pub(crate) fn is_full(&self) -> bool {
        self.unknown_bot_count > MAX_UNKNOWN_TOKENS
    }
}
