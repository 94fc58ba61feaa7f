"""Put questions to another program's adapter, and judge its answers."""
