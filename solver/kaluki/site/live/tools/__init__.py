"""Each module answers the messages of one of the site's tools, with HTML."""
