"""Requests to replies: the one door for the pipe, the command line, the pages and the examples."""

from kaluki.oracle.door import PROTOCOL, Oracle

__all__ = ["PROTOCOL", "Oracle"]
