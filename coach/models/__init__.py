from coach.models.graded import GradedRound
from coach.models.totals import Totals

__all__ = ["GradedRound", "Totals"]
