from players.models.account import Account
from players.models.game import Game

__all__ = ["Account", "Game"]
