//! Values found by a small number, in constant time.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use smart_default::SmartDefault;

/// A typed index, made with [`id!`].
pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $crate::base::slab::Id for $name {
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}
pub(crate) use id;

/// A map for ids that are handed out elsewhere.
#[derive(Debug, SmartDefault)]
pub struct IdMap<K, V> {
    slots: Vec<Option<V>>,
    len: usize,
    key: PhantomData<K>,
}

impl<K: Id, V> IdMap<K, V> {
    pub fn insert(&mut self, id: K, value: V) {
        if self.slots.len() <= id.index() {
            self.slots.resize_with(id.index() + 1, || None);
        }
        if self.slots[id.index()].replace(value).is_none() {
            self.len += 1;
        }
    }

    pub fn remove(&mut self, id: K) -> Option<V> {
        let value = self.slots.get_mut(id.index())?.take()?;
        self.len -= 1;
        Some(value)
    }

    pub fn get(&self, id: K) -> Option<&V> {
        self.slots.get(id.index())?.as_ref()
    }

    pub fn get_mut(&mut self, id: K) -> Option<&mut V> {
        self.slots.get_mut(id.index())?.as_mut()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        let slots = self.slots.iter().enumerate();
        slots.filter_map(|(index, slot)| Some((K::from_index(index), slot.as_ref()?)))
    }

    pub fn ids(&self) -> Vec<K> {
        self.iter().map(|(id, _)| id).collect()
    }
}

impl<K: Id, V> Index<K> for IdMap<K, V> {
    type Output = V;

    fn index(&self, id: K) -> &V {
        self.get(id).expect("a live id")
    }
}

impl<K: Id, V> IndexMut<K> for IdMap<K, V> {
    fn index_mut(&mut self, id: K) -> &mut V {
        self.get_mut(id).expect("a live id")
    }
}

/// An [`IdMap`] that hands out its own ids, and uses them again once they are free.
#[derive(Debug, derive_more::Deref, derive_more::Index, derive_more::IndexMut, SmartDefault)]
pub struct Slab<K, V> {
    #[deref]
    #[index]
    #[index_mut]
    map: IdMap<K, V>,
    free: Vec<K>,
}

impl<K: Id, V> Slab<K, V> {
    pub fn add(&mut self, value: V) -> K {
        let id = self.free.pop().unwrap_or(K::from_index(self.map.len()));
        self.map.insert(id, value);
        id
    }

    pub fn remove(&mut self, id: K) -> Option<V> {
        let value = self.map.remove(id)?;
        self.free.push(id);
        Some(value)
    }

    pub fn get_mut(&mut self, id: K) -> Option<&mut V> {
        self.map.get_mut(id)
    }
}
