//! Calls that look and change nothing.

mod busy;
mod elements;
mod encode;
mod region;
mod screenshot;
mod state;
mod wait;

pub(crate) use elements::action_names;
pub(crate) use encode::crop;
pub(crate) use region::Region;
