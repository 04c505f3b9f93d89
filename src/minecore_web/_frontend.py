"""The plug-in. It loads without the extra `web`, so that it can say what to install."""

import minecore as mc


class WebFrontend:
    """A page in your browser, or on your phone."""

    def __init__(self, *, port: int = 0, browser: bool = True, lan: bool = False) -> None:
        self._port, self._browser, self._lan = port, browser, lan

    def run(self, game: mc.Game) -> None:
        try:
            from ._server import serve
        except ModuleNotFoundError as error:
            raise mc.MinecoreError(
                f"the page needs {error.name}: in minecore's folder, run pip install '.[web]'"
            ) from error
        serve(game, port=self._port, browser=self._browser, lan=self._lan)
