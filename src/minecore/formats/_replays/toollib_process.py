"""A script: a replay's bytes on standard input, its layout and mouse events as JSON on output."""

import json
import os
import sys


def main(format: str, scratch: str) -> None:
    # When it aborts, it writes `crash.log` in the current folder.
    os.chdir(scratch)
    if sys.platform != "win32":
        import resource

        # An abort must not leave a core file behind.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    import ms_toollib

    # From here on a failure is the file's fault.
    print("imported", flush=True)
    video = getattr(ms_toollib, f"{format.capitalize()}Video")(raw_data=sys.stdin.buffer.read())
    video.parse()
    video.analyse()
    mice = [
        (each.time, each.event.unwrap_mouse()) for each in video.events if each.event.is_mouse()
    ]
    player = video.player_identifier
    found = {
        "layout": "\n".join("".join(".*"[each == -1] for each in row) for row in video.board),
        "pixels": video.pix_size,
        "player": (player.encode() if isinstance(player, str) else bytes(player)).hex(),
        "events": [(time, mouse.mouse, mouse.x, mouse.y) for time, mouse in mice],
    }
    print(f"\n{json.dumps(found)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
