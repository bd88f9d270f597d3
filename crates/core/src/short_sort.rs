//! Ways round the standard library's sort, which adds some 5 kB to the page for each type and key
//! that it is used with.

use std::collections::BTreeMap;

/// As `collect` makes it, but that sorts the entries first.
pub(crate) fn map_of<K: Ord, V>(entries: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(entries);
    map
}

/// Insertion sort, for a handful of items. It is stable.
pub(crate) fn sort_short<T, Key: Ord>(items: &mut [T], key: impl Fn(&T) -> Key) {
    for unsorted in 1..items.len() {
        let mut place = unsorted;
        while place > 0 && key(&items[place - 1]) > key(&items[place]) {
            items.swap(place - 1, place);
            place -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..20 {
            let mut items: Vec<u8> = (0..length).map(|_| random.u8(..)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item % 4);
            sort_short(&mut items, |item| item % 4);
            assert_eq!(items, expected);
        }
    }
}
