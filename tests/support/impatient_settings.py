"""The site's own settings, with a queue for heavy work that gives up almost at once."""

from blackjack_site.settings import *  # noqa: F403
from common import heavy

heavy.WAIT_SECONDS = 0.3
