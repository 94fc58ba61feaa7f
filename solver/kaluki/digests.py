"""Name data by its contents, for the caches of findings and of books."""

import hashlib
import json


def digest(data: object) -> str:
    """Return a short hash of JSON data."""
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:32]
