//! Acting on a page beyond `Backend::act` and `Backend::input`.

pub trait WebInteraction {}
