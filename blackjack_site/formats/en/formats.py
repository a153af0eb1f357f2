# The admin's times name their zone, since players see their own.
DATETIME_FORMAT = "j M Y, H:i e"
