//! What lies behind a page: its scripts, cookies, storage and traffic.

pub trait WebData {}
