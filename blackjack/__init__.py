"""The engine: rules, rounds and odds as pure values, with no Django, I/O or randomness."""
