"""The protocol carries requests and replies as JSON, for the pipe, the pages and examples."""
