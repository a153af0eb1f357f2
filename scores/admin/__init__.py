from scores.admin.rounds import RoundAdmin

__all__ = ["RoundAdmin"]
