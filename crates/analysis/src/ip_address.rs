//! Classification of IP addresses, shared by the lints and the command line's HTTP client.

use std::net::IpAddr;

/// Returns true if `address` can belong to a host on the public internet. An IPv6 address that
/// embeds an IPv4 address is classified as that address. Documentation ranges count as public.
pub fn is_public_address(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(v4) => match v4.octets() {
            // Reserved ranges: "this network", carrier-grade NAT, IETF protocol assignments,
            // benchmarking, and multicast and above.
            [0, ..]
            | [100, 64..=127, ..]
            | [192, 0, 0, _]
            | [198, 18 | 19, ..]
            | [224..=255, ..] => false,
            _ => !(v4.is_private() || v4.is_loopback() || v4.is_link_local()),
        },
        IpAddr::V6(v6) => match v6.octets() {
            // NAT64 and 6to4 addresses embed an IPv4 address, so classify that address.
            [0, 0x64, 0xFF, 0x9B, .., a, b, c, d] | [0x20, 0x02, a, b, c, d, ..] => {
                is_public_address([a, b, c, d].into())
            }
            // Only 2000::/3 is allocated for global unicast.
            [first_octet, ..] => matches!(first_octet, 0x20..=0x3F),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_classified(addresses: &str, expected_is_public: bool) {
        for address in addresses.split(' ') {
            assert_eq!(
                is_public_address(address.parse().unwrap()),
                expected_is_public,
                "{address}"
            );
        }
    }

    #[test]
    fn classifies_ipv4_addresses() {
        assert_classified("10.0.0.1 172.16.0.1 172.31.255.255 192.168.0.1", false);
        assert_classified("0.0.0.0 0.1.2.3 127.0.0.2 169.254.0.1 192.0.0.8", false);
        assert_classified("100.64.0.1 100.127.255.255 198.18.0.1 198.19.255.255", false);
        assert_classified("224.0.0.1 255.255.255.255", false);
        assert_classified("203.0.113.1 192.0.2.1 100.63.255.255 100.128.0.0", true);
        assert_classified("172.15.255.255 172.32.0.0 198.20.0.0 223.255.255.255", true);
    }

    #[test]
    fn classifies_ipv6_addresses() {
        assert_classified(":: ::1 fd00::1 fe80::1 ff02::1 1fff::1 4000::1", false);
        assert_classified("2001:db8::1 3fff::1", true);
    }

    #[test]
    fn classifies_embedded_ipv4_addresses() {
        assert_classified("::ffff:10.0.0.1 ::ffff:100.64.0.1 64:ff9b::7f00:1 2002:a00:1::", false);
        assert_classified("::ffff:203.0.113.1 64:ff9b::203.0.113.1 2002:cb00:7101::", true);
    }
}
