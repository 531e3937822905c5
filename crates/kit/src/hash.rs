/// FNV-1a over a state's bits. Unlike the standard hasher it is the same on every platform.
#[derive(Clone, Copy, Debug)]
pub struct StateHasher(u64);

impl Default for StateHasher {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl StateHasher {
    pub fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    pub fn word(&mut self, word: u32) {
        self.bytes(&word.to_le_bytes());
    }

    pub fn number(&mut self, number: f64) {
        self.bytes(&number.to_le_bytes());
    }

    /// With its length, so that "ab", "c" differs from "a", "bc".
    pub fn text(&mut self, text: &str) {
        self.word(text.len() as u32);
        self.bytes(text.as_bytes());
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
