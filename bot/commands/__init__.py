"""Says what happens, and who may do it. A command takes a `Context` and options, and returns a reply.

Importing this package declares every command, button and form in it.
"""

from importlib import import_module
from pkgutil import walk_packages

from bot.engine.declarations import BUTTONS, COMMANDS, FORMS, GROUPS, resolve

__all__ = ["BUTTONS", "COMMANDS", "FORMS", "GROUPS", "resolve"]

for module in walk_packages(__path__, f"{__name__}."):
    import_module(module.name)
