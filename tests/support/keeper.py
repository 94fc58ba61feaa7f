"""Send edits to the score keeper's worker, as its page does."""

import base64
import html
import re

import kaluki
from kaluki.site.live.bridge import Bridge

use = Bridge("").use


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


class Keeper:
    def __init__(self, rules, players="Ann, Bo, Cy"):
        self.reply, self.mine = {"sheet": ""}, None
        self.edit("start", rules=rules, players=players)

    def ask(self, edit, /, **fields):
        fields = {
            name.replace("_", "-") if name[-1].isdigit() else name: v for name, v in fields.items()
        }
        message = {"sheet": self.reply["sheet"], "edit": edit, "fields": fields, "mine": self.mine}
        return use("scores", message)

    def edit(self, edit, /, **fields):
        """Make an edit. Return what the Python API makes of the sheet, if it can add it all up."""
        self.reply = self.ask(edit, **fields)
        assert "error" not in self.reply, self.reply
        return None if "does not fit" in self.shown else kaluki.score(self.reply["file"])

    def hand(self, *typed, **more):
        return self.edit(
            "hand", **{f"seat_{seat}": each for seat, each in enumerate(typed)}, **more
        )

    def box(self, label):
        """Return the field of the box on the board that has this label, such as "Bo won Q-K"."""
        return re.search(rf'name="(won-\d+-\d+)"[^>]* aria-label="{label}"', self.reply["entry"])[1]

    def round(self, *left, won=(), **more):
        boxes = {self.box(label): "on" for label in won}
        return self.edit("round", **{f"seat_{s}": n for s, n in enumerate(left)}, **boxes, **more)

    def importing(self, text, rules=None, **more):
        data = base64.b64encode(text.encode()).decode()
        return self.ask("import", data=data, rules=rules, **more)

    @property
    def shown(self):
        return words("".join(self.reply[part] for part in ("standing", "entry", "accounts")))

    @property
    def totals(self):
        return tuple(map(int, re.findall(r"<strong>(-?\d+)</strong>", self.reply["standing"])))
