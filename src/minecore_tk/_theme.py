"""The colours."""

import attrs


@attrs.frozen(cache_hash=True)
class Theme:
    page: str
    card: str
    hover: str
    text: str
    faint: str
    accent: str
    on_accent: str
    danger: str
    # The board: between cells, an open cell, and a hidden tile from its top to its lower edge.
    seam: str
    open: str
    tile: tuple[str, str, str]
    scorched: str
    mine: str
    flag: str
    # 1 to 8. They differ in lightness as well as hue, so colour-blind players can tell them apart.
    digits: tuple[str, ...]


LIGHT = Theme(
    page="#eef1f6",
    card="#ffffff",
    hover="#dde6f5",
    text="#1d2635",
    faint="#5f6c80",
    accent="#2463d1",
    on_accent="#ffffff",
    danger="#cf2331",
    seam="#dde2eb",
    open="#fbfaf6",
    tile=("#b4cbec", "#97b4de", "#7391c0"),
    scorched="#e9d6c4",
    mine="#232a36",
    flag="#dc2430",
    digits=("#1668e3", "#0a6b55", "#d95700", "#27177a", "#6e1100", "#b8479b", "#111111", "#888855"),
)
DARK = Theme(
    page="#151922",
    card="#262d3b",
    hover="#36415a",
    text="#e9edf5",
    faint="#9aa6ba",
    accent="#6ba4ff",
    on_accent="#0e1420",
    danger="#ff6b73",
    seam="#10131a",
    open="#1f2530",
    tile=("#55688c", "#465778", "#2f3c56"),
    scorched="#94796a",
    mine="#10131a",
    flag="#ff5a5f",
    digits=("#5aa9ff", "#8cf0c8", "#ff8a2b", "#d36fa8", "#ffe94d", "#c9c2ff", "#ffffff", "#887744"),
)
