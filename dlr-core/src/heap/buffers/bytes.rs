//! Copying and comparing bytes. Most texts are so short that a call of the C library would cost more than the work.

/// Two words that cover `bytes` between them, overlapping if need be. `None` if it is empty, or too long for that.
#[inline(always)]
fn ends(bytes: &[u8]) -> Option<[u64; 2]> {
    match *bytes {
        _ if bytes.len() > 16 => None,
        _ if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) => {
            Some([head, tail].map(u64::from_ne_bytes))
        }
        _ if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) => {
            Some([head, tail].map(|half| u32::from_ne_bytes(half).into()))
        }
        [first, .., last] => Some([first.into(), u16::from_ne_bytes([bytes[bytes.len() / 2], last]).into()]),
        [only] => Some([only.into(), 0]),
        [] => None,
    }
}

#[inline(always)]
pub fn are_equal(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && ends(a).map_or_else(|| a == b, |words| Some(words) == ends(b))
}

/// Copies `source`, and returns whether it is ASCII.
///
/// # Safety
/// `target` has room for it, apart from it.
#[inline(always)]
pub unsafe fn copy(source: &[u8], target: *mut u8, is_known_ascii: bool) -> bool {
    let (length, from) = (source.len(), source.as_ptr());
    // SAFETY: each piece is within `source`, and goes to the same place in `target`.
    let piece =
        |start: usize, size: usize| unsafe { target.add(start).copy_from_nonoverlapping(from.add(start), size) };
    match length {
        17.. => {
            piece(0, length);
            return is_known_ascii || is_ascii(source);
        }
        8.. => [0, length - 8].into_iter().for_each(|start| piece(start, 8)),
        4.. => [0, length - 4].into_iter().for_each(|start| piece(start, 4)),
        1.. => [0, length / 2, length - 1].into_iter().for_each(|start| piece(start, 1)),
        0 => {}
    }
    ends(source).is_none_or(|[head, tail]| (head | tail) & 0x8080_8080_8080_8080 == 0)
}

/// Inlined, this would be most of the code that makes a text.
#[inline(never)]
fn is_ascii(bytes: &[u8]) -> bool {
    bytes.is_ascii()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_of_every_length_counts() {
        for length in 0..40 {
            let plain: Vec<u8> = (1..=length).collect();
            for odd in (0..plain.len()).map(Some).chain([None]) {
                let (mut source, mut target) = (plain.clone(), vec![0; plain.len() + 1]);
                odd.into_iter().for_each(|index| source[index] = 0xc3);
                // SAFETY: the target is longer.
                assert_eq!(unsafe { copy(&source, target.as_mut_ptr(), false) }, odd.is_none());
                assert_eq!(target, [&source[..], &[0]].concat());
                assert_eq!(are_equal(&source, &plain), odd.is_none());
            }
        }
    }
}
