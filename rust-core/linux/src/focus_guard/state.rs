//! Deciding, at each change of focus or stacking, whether to undo it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use desktop::Result;

use super::lead::{self, Lead};
use super::person::Person;
use super::replay;
use crate::x11::{Client, Display};

/// How long a window counts as new. Some ask for the focus again once they have loaded.
pub const NEW: Duration = Duration::from_secs(2);
/// A window that comes back this often after one action is left alone, as a fight would be worse.
pub const MOST_ROUNDS: u8 = 8;
/// These name no window, as that may belong to an app that the session is not allowed to read.
pub const GIVEN_BACK: &str = "Note: a window came in front of the user's, which was given the focus back.";
pub const LEFT_IN_FRONT: &str = "Note: a window kept coming in front of the user's, and was left there.";

#[derive(Default)]
pub struct State {
    pub leads: Vec<Lead>,
    pub person: Person,
    /// The window that the user is in.
    pub home: Option<u32>,
    /// Each window, with when it opened if that was during this watch.
    pub known: HashMap<u32, Option<Instant>>,
    pub rounds: HashMap<u32, u8>,
}

impl State {
    /// `stacking` is lowest first.
    pub fn review(&mut self, display: &Arc<Display>, active: Option<u32>, stacking: &[u32]) -> Result<()> {
        self.known.retain(|window, _| stacking.contains(window));
        for &window in stacking.iter().chain(&active) {
            self.known.entry(window).or_insert_with(|| Some(Instant::now()));
        }
        if let Some(home) = self.home.filter(|&home| Some(home) != active)
            && display.correct_manager(active, home)?
        {
            return Ok(());
        }
        // Between two windows, the focus is nowhere for a moment.
        let Some(active) = active else { return Ok(()) };
        let suspects: Vec<u32> = if Some(active) == self.home {
            let above = stacking.iter().copied().skip_while(|&window| window != active).skip(1);
            above.filter(|&window| self.appeared(window).is_some()).collect()
        } else {
            vec![active]
        };
        if suspects.is_empty() {
            return Ok(());
        }
        let clients = display.clients()?;
        let find = |id| clients.iter().find(|client| client.id == id);
        if let Some(home) = self.home.and_then(find).filter(|home| display.is_viewable(home.id)) {
            for suspect in suspects {
                // The list of windows can lag behind the focus, and its change brings another review.
                let Some(taker) = find(suspect) else { return Ok(()) };
                if self.hand_back(display, taker, home)? {
                    return Ok(());
                }
            }
        }
        self.home = Some(active);
        self.person.note_pointer(display);
        Ok(())
    }

    fn appeared(&self, window: u32) -> Option<Instant> {
        self.known.get(&window).copied().flatten().filter(|at| at.elapsed() < NEW)
    }

    fn hand_back(&mut self, display: &Arc<Display>, taker: &Client, home: &Client) -> Result<bool> {
        let appeared = self.appeared(taker.id);
        let explains = |lead: &&Lead| lead.explains(taker, appeared.is_some(), home, self.person.commanded);
        let leads = || self.leads.iter().rev().filter(explains);
        let Some(lead) = leads().find(|lead| lead.includes(taker.owner)).or_else(|| leads().next()) else {
            return Ok(false);
        };
        if lead.window == Some(home.id)
            || taker.transient_for == Some(home.id)
            || self.person.chose(display, taker, appeared)
            || lead::is_for_the_user(taker.pid)
        {
            return Ok(false);
        }
        let rounds = self.rounds.entry(taker.id).or_default();
        *rounds = rounds.saturating_add(1);
        if *rounds > MOST_ROUNDS {
            lead.context.remark(LEFT_IN_FRONT);
            return Ok(false);
        }
        lead.context.remark(GIVEN_BACK);
        display.request_focus(home.id)?;
        replay::if_needed(display, taker, home)?;
        Ok(true)
    }
}
