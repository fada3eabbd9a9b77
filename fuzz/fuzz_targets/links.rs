//! Checks that any link is either rejected, or decodes to a snapshot that round-trips.
#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use robots_tester_web::Snapshot;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The input is also tried compressed, so that it passes the zlib checksum.
    for compressed_bytes in [bytes, &miniz_oxide::deflate::compress_to_vec_zlib(bytes, 0)] {
        if let Ok(snapshot) =
            Snapshot::decode(&format!("v1.{}", URL_SAFE_NO_PAD.encode(compressed_bytes)))
        {
            assert_eq!(Snapshot::decode(&snapshot.encode()), Ok(snapshot));
        }
    }
    let _ = Snapshot::decode(&String::from_utf8_lossy(bytes));
});
