"""What each tool on the site asks of the oracle, and the HTML that it gets back."""
