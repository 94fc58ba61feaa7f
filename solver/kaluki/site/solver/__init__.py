"""Questions for Z3, answered in HTML: at build time, and in a worker of their own."""
