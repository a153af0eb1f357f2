"""Learning to count: the drills, the countdown, and the way through them."""
