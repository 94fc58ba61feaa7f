"""The score keeper has a sheet that nobody sees as text, and forms that change it."""
