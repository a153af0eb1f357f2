"""Finished rounds in MongoDB: the model, the tally, `/score` and the admin."""
