"""An exact Durak solver, a Juch referee and the board game cartel."""

import importlib
import pkgutil
from types import ModuleType
from typing import TYPE_CHECKING

from pycards.errors import IllegalMoveError, InputError

# In a checkout's root this folder hides the installed package, which is where the compiled kernels are.
__path__ = pkgutil.extend_path(__path__, __name__)

__version__ = "0.3.0"
__all__ = ["IllegalMoveError", "InputError", "__version__", "cartel", "durak", "juch"]

IllegalMoveError.__module__ = InputError.__module__ = __name__  # which pickles then name

if TYPE_CHECKING:
    from pycards import cartel, durak, juch
else:

    def __getattr__(name: str) -> ModuleType:
        """Import a game when it is first used, so that no command pays for the other two."""
        if name in __all__:
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
