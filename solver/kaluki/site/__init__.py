"""The rulebook site. `live` also runs in the browser; `pages` is the Sphinx extension."""
