//! Seeded randomness that is the same on every target.

use rand::SeedableRng;

pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// A stream that depends on the seed, on what it is for and on where it is used, and on nothing else.
pub fn stream(seed: u64, purpose: &str, place: &[u64]) -> Random {
    let parts = purpose.bytes().map(u64::from).chain(place.iter().copied());
    let mix =
        |state: u64, part: u64| (state ^ (state >> 29) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    Random::seed_from_u64(parts.fold(mix(1, seed), mix))
}
