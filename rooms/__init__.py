"""Tables that friends share: one dealer and one shoe, for up to seven seats."""
