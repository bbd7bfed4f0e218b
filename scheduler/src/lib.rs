//! A barrier-synchronised thread pool for loops whose stages last microseconds.
