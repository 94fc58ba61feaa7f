"""Draw replies as HTML, by the same code at build time and in the browser."""
