//! Reading a page beyond its snapshot.

pub trait WebContent {}
