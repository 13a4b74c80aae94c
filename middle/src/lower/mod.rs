//! From a source language's typed tree to TCOL. The languages share the means of building trees, routines and data.

mod builder;
mod data;
pub mod fun;
pub mod pascal;
mod tree;
