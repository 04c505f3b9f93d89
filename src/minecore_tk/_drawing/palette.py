"""The colours round the board, for each of the themes in `minecore.pictures`."""

from typing import NamedTuple


class Palette(NamedTuple):
    name: str
    page: str
    card: str
    button: str
    hover: str
    text: str
    faint: str
    disabled: str
    accent: str
    on_accent: str
    danger: str
    warning: str
    # The counter and the timer: their ground, digits and caption.
    readout: tuple[str, str, str]
    bevelled: bool = False


_LIGHT = Palette(
    name="light",
    page="#eef1f6",
    card="#ffffff",
    button="#e6ebf3",
    hover="#d0ddf2",
    text="#1d2635",
    faint="#5f6c80",
    disabled="#9aa8bd",
    accent="#2463d1",
    on_accent="#ffffff",
    danger="#cf2331",
    warning="#d97a00",
    readout=("#ffffff", "#1d2635", "#5f6c80"),
)
_DARK = Palette(
    name="dark",
    page="#151922",
    card="#262d3b",
    button="#36415a",
    hover="#46557a",
    text="#e9edf5",
    faint="#9aa6ba",
    disabled="#6c7d9e",
    accent="#6ba4ff",
    on_accent="#0e1420",
    danger="#ff6b73",
    warning="#ffb92e",
    readout=("#262d3b", "#e9edf5", "#9aa6ba"),
)
_CLASSIC = Palette(
    name="classic",
    page="#c0c0c0",
    card="#d4d4d4",
    button="#c0c0c0",
    hover="#e8e8e8",
    text="#000000",
    faint="#484848",
    disabled="#808080",
    accent="#000080",
    on_accent="#ffffff",
    danger="#a80000",
    warning="#a84f00",
    readout=("#000000", "#ff2a1a", "#c0c0c0"),
    bevelled=True,
)
PALETTES = {palette.name: palette for palette in (_LIGHT, _DARK, _CLASSIC)}
