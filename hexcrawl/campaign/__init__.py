"""Play at the table: the march of `travel`, stopped and resumed, with every move kept in one file."""

from hexcrawl.campaign.company import RivalStatus
from hexcrawl.campaign.game import Game, open_game
from hexcrawl.campaign.goal import Prospect
from hexcrawl.campaign.new_game import start_game
from hexcrawl.campaign.questions import Question
from hexcrawl.campaign.status import Move, Neighbour, Status
from hexcrawl.campaign.view import View

__all__ = [
    "Game",
    "Move",
    "Neighbour",
    "Prospect",
    "Question",
    "RivalStatus",
    "Status",
    "View",
    "open_game",
    "start_game",
]
