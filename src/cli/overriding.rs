//! A flag that is given takes the place of the recipe's setting.

pub fn set<T: Clone>(slot: &mut T, flag: Option<&T>) {
    flag.into_iter().for_each(|value| slot.clone_from(value));
}

pub fn set_list<T: Clone>(slot: &mut Vec<T>, flag: &[T]) {
    if !flag.is_empty() {
        *slot = flag.to_vec();
    }
}
