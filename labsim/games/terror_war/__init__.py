"""Terror War (Bruce A. Costello, rules of July 2010), with reconstructed tables and counters."""
