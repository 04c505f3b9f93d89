"""How a bot is known beyond the process that made it: by name in a log, and by name or as a
pickle in a worker."""

import functools
import io
import marshal
import pkgutil
import re
import shlex
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from types import CodeType, MethodType
from typing import Any, cast

import cloudpickle

from minecore._core import InvalidValueError, brief

from ._bot import BUILT_IN, Bot, BotError
from ._program import Program


def name_of(bot: Bot | str) -> str:
    """What a log knows a bot by. It stays the same from run to run."""
    if isinstance(bot, str):
        return bot.strip() if ":" in bot else bot.strip().lower()
    if isinstance(bot, Program):
        return shlex.join(bot.argv)
    if name := _given_name(bot):
        return f"{getattr(bot, '__module__', None)}:{name}"
    if isinstance(bot, MethodType):
        return f"{name_of(cast(Bot, bot.__self__))}.{bot.__name__}"
    if isinstance(bot, partial):
        keywords = (f"{key}={_shown(value)}" for key, value in bot.keywords.items())
        return f"{name_of(bot.func)}({', '.join([*map(_shown, bot.args), *keywords])})"
    name = getattr(bot, "__qualname__", type(bot).__qualname__)
    return name if BUILT_IN.get(name) is bot else f"{getattr(bot, '__module__', None)}:{name}"


def has_own_name(bot: object) -> bool:
    """Whether its name tells it from other bots. Two objects of one class share theirs, and so do
    two closures of one function."""
    if isinstance(bot, str | Program) or _given_name(bot):
        return True
    if isinstance(bot, MethodType):
        return has_own_name(bot.__self__)
    if isinstance(bot, partial):
        # An address changes from run to run, and dots stand for what is left out.
        return all(
            has_own_name(part) if callable(part) else not re.search(r" at 0x|\.\.\.", repr(part))
            for part in (bot.func, *bot.args, *bot.keywords.values())
        )
    found: object = sys.modules.get(getattr(bot, "__module__", ""))
    for name in getattr(bot, "__qualname__", "").split("."):
        found = getattr(found, name, None)
    return found is bot


def _given_name(bot: object) -> str | None:
    """Its `__name__`, unless that is only the one that it was defined with."""
    name = getattr(bot, "__name__", None)
    defined = getattr(bot, "__qualname__", "").rpartition(".")[2]
    return name if isinstance(name, str) and name != defined else None


def _shown(argument: object) -> str:
    return name_of(argument) if callable(argument) else repr(argument)


def checked_bot(bot: Bot | str) -> Bot | str:
    """A callable, or a name of the form `package.module:callable`, which is not imported yet."""
    if not isinstance(bot, str):
        if not callable(bot):
            raise TypeError(f"bot must be callable or a name, not {brief(bot)}")
        return bot
    name = name_of(bot)
    if name not in BUILT_IN and not all(name.partition(":")):
        raise InvalidValueError(
            f"unknown bot {brief(bot)}: use {', '.join(BUILT_IN)} or package.module:callable"
        )
    return BUILT_IN.get(name, name)


def is_closure(bot: object) -> bool:
    """Whether it shares variables with the function that made it, which a copy would not."""
    return "<locals>" in getattr(bot, "__qualname__", "") and bool(getattr(bot, "__closure__", ()))


def pack(bot: Bot | str) -> Bot | str | bytes:
    """The bot as a worker can get it: a name to import, or a pickle. A bot that cannot be
    pickled is returned as it is.

    What it uses of its own module goes by value. A fresh process may be unable to import that
    module (a script, a notebook, a test), and would miss any setting that was changed since.
    """
    if isinstance(bot, str):
        if bot.partition(":")[0] not in sys.modules:
            return bot
        packed = pack(unpack(bot, bot))
        return packed if isinstance(packed, bytes) else bot
    for by_value in _own_module(bot), None:
        with suppress(Exception):
            return _pickled(bot, by_value)
    return bot


def unpack(packed: Bot | str | bytes, name: str) -> Bot:
    try:
        if isinstance(packed, str):
            bot = pkgutil.resolve_name(packed)
        else:
            bot = cloudpickle.loads(packed) if isinstance(packed, bytes) else packed
    except (Exception, SystemExit) as error:
        cure = "; with jobs=1 it need not be copied to a worker" * isinstance(packed, bytes)
        cause = f"{type(error).__name__}: {error}{cure}"
        raise BotError(f"cannot load the bot {name}: {cause}") from error
    if not callable(bot):
        raise BotError(f"the bot {name} is not callable")
    return cast(Bot, bot)


def _own_module(bot: Bot) -> str | None:
    while isinstance(bot, partial):
        bot = bot.func
    module = getattr(bot, "__module__", None)
    return module if module in sys.modules and not module.startswith("minecore.") else None


def _pickled(bot: Bot, by_value: str | None) -> bytes:
    with ExitStack() as stack:
        if by_value and by_value not in cloudpickle.list_registry_pickle_by_value():
            cloudpickle.register_pickle_by_value(sys.modules[by_value])
            stack.callback(cloudpickle.unregister_pickle_by_value, sys.modules[by_value])
        file = io.BytesIO()
        _Pickler(file).dump(bot)
        return file.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, item: Any) -> Any:
        # cloudpickle would drop the name of the file, which the report of a fault needs.
        if isinstance(item, CodeType):
            return marshal.loads, (marshal.dumps(item),)
        # And it would send a function under `functools.cache` by name, even from a script.
        by_value = "__main__", *cloudpickle.list_registry_pickle_by_value()
        if isinstance(item, _CACHED_FUNCTION) and item.__module__ in by_value:
            return _cached, (item.__wrapped__, item.cache_parameters())
        return super().reducer_override(item)


_CACHED_FUNCTION = type(functools.cache(len))


def _cached(function: Callable[..., object], parameters: dict[str, Any]) -> object:
    return functools.lru_cache(**parameters)(function)
