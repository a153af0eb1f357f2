"""The rules of blackjack as pure values: no Django, no I/O, no randomness of its own."""
