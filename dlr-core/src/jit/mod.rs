//! The second tier.
