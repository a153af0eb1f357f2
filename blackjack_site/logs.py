"""What reaches the log."""

import logging


class Brief(logging.Filter):
    """Keep tracebacks for our own bugs. A refusal or an outage gets one line."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", 500) != 500:
            record.exc_info = None
        return True
