//! kpa's front ends: Pascal and Fun source to typed trees, diagnostics and grammar tools.
