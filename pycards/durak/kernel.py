"""Chooses between the two builds of the kernel. PYCARDS_KERNEL=portable forces the one that runs anywhere."""

import os
from typing import TYPE_CHECKING

from pycards._cpu import runs_avx2_build

KERNEL = "avx2" if runs_avx2_build() and os.environ.get("PYCARDS_KERNEL") != "portable" else "portable"

if TYPE_CHECKING or KERNEL == "portable":
    from pycards._durak import *  # noqa: F403
else:
    from pycards._durak_avx2 import *  # noqa: F403
