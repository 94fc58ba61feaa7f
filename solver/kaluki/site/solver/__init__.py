"""Answer questions for Z3 in HTML, at build time and in a web worker of their own."""
