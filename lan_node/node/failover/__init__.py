"""How a table outlives its host: sealed ballots, the keys to them, and the election that opens one."""
