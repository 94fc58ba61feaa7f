"""`kaluki.View` is loaded from here. It is defined beside `Game`, since each makes the other."""

from kaluki.api.game import View as View
