//! DNS resolution. Each host's result is cached, so the connection uses the same addresses that
//! passed the private-address check.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use robots_tester_analysis::ip_address::is_public_address;
use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::NextTimeout;

const DNS_TIMEOUT: Duration = Duration::from_secs(10);
/// Capacity of ureq's `ResolvedSocketAddrs`.
const MAX_ADDRESSES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct ResolvedAddress {
    pub(super) address: IpAddr,
    pub(super) is_public: bool,
}

/// A function that resolves the host component of a URL. Tests substitute a mock.
pub(super) type DnsLookup = fn(&str) -> Vec<ResolvedAddress>;

#[derive(Clone, Debug)]
pub(super) struct CachingResolver {
    lookup: DnsLookup,
    cache: Arc<Mutex<HashMap<String, Vec<ResolvedAddress>>>>,
}

impl CachingResolver {
    pub(super) fn new(lookup: DnsLookup) -> Self {
        Self { lookup, cache: Arc::default() }
    }

    /// Returns the addresses of `host`, from `cache` if present. Empty if the lookup failed.
    pub(super) fn resolve_host(&self, host: &str) -> Vec<ResolvedAddress> {
        let lock_cache = || self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let cached_addresses = lock_cache().get(host).cloned();
        cached_addresses.unwrap_or_else(|| {
            let addresses = (self.lookup)(host);
            lock_cache().entry(host.into()).or_insert(addresses).clone()
        })
    }
}

pub(super) fn query_system_dns(host: &str) -> Vec<ResolvedAddress> {
    let host_name = host.trim_matches(['[', ']']).to_owned();
    let (sender, receiver) = mpsc::channel();
    // `to_socket_addrs` has no timeout, so run it on another thread and wait for `DNS_TIMEOUT`.
    thread::spawn(move || sender.send((host_name, 0).to_socket_addrs()));
    let addresses = receiver.recv_timeout(DNS_TIMEOUT).into_iter().flatten().flatten();
    addresses
        .map(|socket_address| ResolvedAddress {
            address: socket_address.ip(),
            is_public: is_public_address(socket_address.ip()),
        })
        .collect()
}

impl Resolver for CachingResolver {
    fn resolve(
        &self,
        uri: &Uri,
        _: &Config,
        _: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let default_port = match uri.scheme_str() {
            Some("https") => 443,
            Some("http") => 80,
            _ => 1080,
        };
        let mut socket_addresses = self.empty();
        for resolved_address in
            self.resolve_host(uri.host().unwrap_or_default()).iter().take(MAX_ADDRESSES)
        {
            socket_addresses.push(SocketAddr::new(
                resolved_address.address,
                uri.port_u16().unwrap_or(default_port),
            ));
        }
        if socket_addresses.is_empty() {
            Err(ureq::Error::HostNotFound)
        } else {
            Ok(socket_addresses)
        }
    }
}
