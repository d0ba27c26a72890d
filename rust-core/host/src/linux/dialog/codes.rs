//! Approving by a typed number, where no key can be watched. A stray key cannot give it.

use std::hash::{BuildHasher, RandomState};

use desktop::Answer;

pub struct Codes {
    this_session: u64,
    always: u64,
}

impl Codes {
    /// They differ in their first digit, so that a slip of one key does not turn one into the other.
    pub fn draw() -> Self {
        let draw = |first: u64| first * 1000 + RandomState::new().hash_one(first) % 1000;
        Self { this_session: draw(2), always: draw(7) }
    }

    pub fn hint(&self) -> String {
        format!(
            "Type {} to allow it for this session, or {} to allow it always.",
            self.this_session, self.always
        )
    }

    pub fn answer(&self, typed: &str) -> Answer {
        match typed.trim().parse::<u64>() {
            Ok(number) if self.this_session == number => Answer::ThisSession,
            Ok(number) if self.always == number => Answer::Always,
            _ => Answer::Deny,
        }
    }
}
