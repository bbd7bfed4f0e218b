//! The checksum of files.

#[cfg(target_family = "wasm")]
use compact::Hasher;
#[cfg(not(target_family = "wasm"))]
use crc32fast::Hasher;

/// The CRC-32 of all of a file so far but its checksums. So a frame that is lost or moved is noticed too.
#[derive(Default)]
pub(super) struct Checksum(Hasher);

impl Checksum {
    pub fn after(&mut self, bytes: &[u8]) -> [u8; 4] {
        self.0.update(bytes);
        self.0.clone().finalize().to_le_bytes()
    }
}

/// The same sum by tables that are computed on first use. Stored, they are 16 KB of a download, and do not compress.
#[cfg(target_family = "wasm")]
mod compact {
    use std::sync::LazyLock;

    use crc::{CRC_32_ISO_HDLC, Crc, Digest, Table};

    static TABLES: LazyLock<Box<Crc<u32, Table<16>>>> =
        LazyLock::new(|| Box::new(Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC)));

    #[derive(Clone)]
    pub(super) struct Hasher(Digest<'static, u32, Table<16>>);

    impl Default for Hasher {
        fn default() -> Self {
            Self(TABLES.digest())
        }
    }

    impl Hasher {
        pub fn update(&mut self, bytes: &[u8]) {
            self.0.update(bytes);
        }

        pub fn finalize(self) -> u32 {
            self.0.finalize()
        }
    }
}
