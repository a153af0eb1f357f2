from scores.models.round import Round, Source
from scores.models.tally import Tally

__all__ = ["Round", "Source", "Tally"]
