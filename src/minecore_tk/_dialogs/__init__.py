"""The small windows, for the scenes that lie over another."""
