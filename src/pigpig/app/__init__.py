"""The service on a player's own device: it runs under Pyodide, in a worker of the browser."""
