"""The tables: views and session-stored hand state over the engine."""
