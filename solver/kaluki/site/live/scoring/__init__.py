"""The score keeper: a sheet that nobody sees as text, and the forms that change it."""
