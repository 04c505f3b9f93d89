"""Real mouse and key events on Windows, from the words that xdotool takes on X11."""

import ctypes

COMMANDS = "mousemove", "mousedown", "mouseup", "click", "key", "keydown", "keyup"
# X11's number for a button, to the flags for its press and its release, and their extra data.
BUTTONS = {
    "1": (0x2, 0x4, 0),
    "2": (0x20, 0x40, 0),
    "3": (0x8, 0x10, 0),
    "4": (0x800, 0, 120),
    "5": (0x800, 0, -120),
    "8": (0x80, 0x100, 1),
    "9": (0x80, 0x100, 2),
}
MOVING = "Prior", "Next", "End", "Home", "Left", "Up", "Right", "Down"
KEYS = {
    "BackSpace": 0x08,
    "Tab": 0x09,
    "Return": 0x0D,
    "Escape": 0x1B,
    "space": 0x20,
    "shift": 0x10,
    "ctrl": 0x11,
    "alt": 0x12,
    **{name: code for code, name in enumerate(MOVING, 0x21)},
    **{f"F{number}": 0x6F + number for number in range(1, 13)},
}
SIGNS = {"plus": "+", "minus": "-", "equal": "=", "question": "?", "period": ".", "comma": ","}
EXTENDED, RELEASED = 0x1, 0x2


def perform(script, after_each=lambda: None):
    """Tk reads the pointer as it handles an event, so let it do that in `after_each`."""
    for command, options, arguments in _steps(script):
        for _ in range(int(options.get("--repeat", 1))):
            for send, *details in _events(command, arguments):
                send(*details)
                after_each()


def _steps(script):
    steps, words = [], iter(script.split())
    for word in words:
        if word in COMMANDS:
            steps.append((word, {}, []))
        elif word.startswith("--"):
            steps[-1][1][word] = next(words)
        else:
            steps[-1][2].append(word)
    return steps


def _events(command, arguments):
    user32 = ctypes.windll.user32
    if command == "mousemove":
        x, y = arguments
        yield user32.SetCursorPos, int(x), int(y)
    elif command.startswith("key"):
        for chord in arguments:
            codes = [code for name in chord.split("+") for code in _key_codes(name)]
            yield from ((_send_key, code, 0) for code in codes if command != "keyup")
            yield from ((_send_key, code, RELEASED) for code in codes[::-1] if command != "keydown")
    else:
        (button,) = arguments
        press, release, data = BUTTONS[button]
        if command != "mouseup":
            yield user32.mouse_event, press, 0, 0, data, 0
        if command != "mousedown" and release:
            yield user32.mouse_event, release, 0, 0, data, 0


def _key_codes(name):
    if name in KEYS:
        return [KEYS[name]]
    shifted, code = divmod(ctypes.windll.user32.VkKeyScanW(ord(SIGNS.get(name, name))), 256)
    return [KEYS["shift"], code] if shifted & 1 else [code]


def _send_key(code, flags):
    user32 = ctypes.windll.user32
    # Without this flag an arrow is the one on the number pad.
    flags |= EXTENDED if code in map(KEYS.get, MOVING) else 0
    user32.keybd_event(code, user32.MapVirtualKeyW(code, 0), flags, 0)
