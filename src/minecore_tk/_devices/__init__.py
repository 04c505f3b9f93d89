"""The mouse, the keyboard, the speaker and the desktop, which differ from system to system."""
