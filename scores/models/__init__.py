from scores.models.round import Round, Source
from scores.models.selection import Selection
from scores.models.tally import Tally

__all__ = ["Round", "Selection", "Source", "Tally"]
