"""Read and write score sheets."""
