//! Comparing answers that are lists.

use std::cmp::Ordering;

/// The items that one list has more often than the other, each with the name of that side.
/// Both lists must be sorted.
pub fn differences<T: Ord + Copy>(mut ours: &[T], mut theirs: &[T]) -> Vec<(T, &'static str)> {
    let mut found = Vec::new();
    while let (Some(&a), Some(&b)) = (ours.first(), theirs.first()) {
        let order = a.cmp(&b);
        match order {
            Ordering::Less => found.push((a, "surefoot")),
            Ordering::Greater => found.push((b, "the peer")),
            Ordering::Equal => {}
        }
        ours = &ours[usize::from(order.is_le())..];
        theirs = &theirs[usize::from(order.is_ge())..];
    }
    found.extend(ours.iter().map(|&item| (item, "surefoot")));
    found.extend(theirs.iter().map(|&item| (item, "the peer")));
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_extra_and_repeated_items_are_differences() {
        assert_eq!(
            differences(&[1, 2, 2, 4], &[2, 3, 4, 5]),
            [(1, "surefoot"), (2, "surefoot"), (3, "the peer"), (5, "the peer")]
        );
    }
}
