//! Numbers such as 8888 or −9 that stand for “no answer” in a column of amounts.

/// The sentinels among a column's distinct numbers, which ascend. Their digits alone prove nothing,
/// so they must also lie far from all the rest.
pub fn among(numbers: &[f64]) -> Vec<f64> {
    const FEWEST_ORDINARY: usize = 2;
    let low =
        numbers.iter().take_while(|&&number| number == -1.0 || is_patterned(-number, 7.0)).count();
    let (low, rest) = numbers.split_at(low);
    let patterned = rest.iter().rev().take_while(|&&number| is_patterned(number, 77.0)).count();
    let is_leap = |&at: &usize| rest[at] > 2.0 * rest[at - 1].abs();
    let first_high = ((rest.len() - patterned).max(FEWEST_ORDINARY)..rest.len()).find(is_leap);
    let (ordinary, high) = rest.split_at(first_high.unwrap_or(rest.len()));
    // A short scale may well run from −1, and a signed amount may be −9.
    let stand_apart = match (low.last(), ordinary.first()) {
        (Some(&nearest), Some(&least)) if ordinary.len() >= FEWEST_ORDINARY => {
            least >= 0.0 && least - nearest >= 5.0
        }
        (None | Some(_), _) => false,
    };
    [if stand_apart { low } else { &[] }, high].concat()
}

/// 99, 8888, 997 and their like, from `least` on.
fn is_patterned(number: f64, least: f64) -> bool {
    if number < least || number > 1e12 || number.fract() != 0.0 {
        return false;
    }
    let digits = number.to_string().into_bytes();
    let repeats =
        digits.iter().all(|&digit| digit == digits[0]) && (digits[0] >= b'7' || digits.len() >= 4);
    let counts_down = matches!(&digits[..], [nines @ .., b'6'..=b'8'] if !nines.is_empty() && nines.iter().all(|&digit| digit == b'9'));
    repeats || counts_down
}
