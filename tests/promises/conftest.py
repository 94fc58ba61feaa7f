from visiting import browser

__all__ = ["browser"]
