from scores.models.checkpoint import Checkpoint
from scores.models.round import Round, Source
from scores.models.selection import Selection
from scores.models.tally import Tally

__all__ = ["Checkpoint", "Round", "Selection", "Source", "Tally"]
