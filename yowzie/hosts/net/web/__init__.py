"""The web listener: it serves the page, and carries calls from it over WebSockets."""
