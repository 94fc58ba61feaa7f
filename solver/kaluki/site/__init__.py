"""Build the rulebook site. `pages` is the Sphinx extension; `live` also runs in the browser."""
