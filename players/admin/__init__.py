from players.admin.accounts import AccountAdmin
from players.admin.rounds import RoundWithPlayerAdmin

__all__ = ["AccountAdmin", "RoundWithPlayerAdmin"]
