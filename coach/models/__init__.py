from coach.models.chart import StoredChart
from coach.models.graded import GradedRound
from coach.models.totals import Totals

__all__ = ["GradedRound", "StoredChart", "Totals"]
