//! Regular expressions, Thompson's NFA, subset construction and DFA minimisation over any alphabet.
