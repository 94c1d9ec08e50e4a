//! A set of connections, at one bit each.

use crate::base::slab::Id;
use crate::host::ids::ConnId;

const WORD_BITS: usize = u64::BITS as usize;

#[derive(Clone, Debug, Default)]
pub struct ConnSet {
    words: Vec<u64>,
}

/// Which word holds the connection's bit, and that bit.
fn locate(conn: ConnId) -> (usize, u64) {
    (conn.index() / WORD_BITS, 1 << (conn.index() % WORD_BITS))
}

impl ConnSet {
    pub fn insert(&mut self, conn: ConnId) {
        let (word, bit) = locate(conn);
        if self.words.len() <= word {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= bit;
    }

    pub fn remove(&mut self, conn: ConnId) {
        let (word, bit) = locate(conn);
        if let Some(word) = self.words.get_mut(word) {
            *word &= !bit;
        }
    }

    pub fn contains(&self, conn: ConnId) -> bool {
        let (word, bit) = locate(conn);
        self.words.get(word).is_some_and(|word| word & bit != 0)
    }

    /// The connections that are in this set and not in `other`.
    pub fn without(&self, other: &Self) -> Vec<ConnId> {
        let mut conns = Vec::new();
        for (index, word) in self.words.iter().enumerate() {
            let mut bits = word & !other.words.get(index).unwrap_or(&0);
            while bits != 0 {
                let bit = bits.trailing_zeros();
                conns.push(ConnId::from_index(index * WORD_BITS + bit as usize));
                bits ^= 1 << bit;
            }
        }
        conns
    }

    pub fn size_in_bytes(&self) -> usize {
        size_of_val(&self.words[..])
    }
}
