from visiting import axe, browser, regulars, visit

__all__ = ["axe", "browser", "regulars", "visit"]
