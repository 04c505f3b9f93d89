"""The one middle layer between the core and every front end."""
