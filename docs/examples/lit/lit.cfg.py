"""Makes each script in this folder a test. `ingot` and `FileCheck` must be on PATH."""
import os
from typing import Any

import lit.formats  # type: ignore[import]

# lit defines this before it runs the file.
config: Any = globals()["config"]

config.name = "scripts"
config.test_format = lit.formats.ShTest()
config.suffixes = [".lox", ".scm"]

# lit hides most of the environment, and `ingot run` finds its cache by these.
for name in ("HOME", "XDG_CACHE_HOME"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
