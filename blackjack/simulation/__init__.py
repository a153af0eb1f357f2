"""The simulator. It needs the `simulate` extra, so the site never imports it."""
