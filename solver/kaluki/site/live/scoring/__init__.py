"""Edit and draw the score keeper's sheet, which is stored as text and changed through forms."""
