//! kpa's middle end: typed trees to TCOL to quadruples, and the optimiser.
