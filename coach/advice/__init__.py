"""What to do at a table, and why: the hint, and the coach's verdict on a move."""
