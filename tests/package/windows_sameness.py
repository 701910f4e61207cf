"""scripts/test-windows runs this."""

import strolling
from builds import ScratchTest


class SamenessTest(strolling.Sameness, ScratchTest):
    platforms = ["native", "web", "windows"]
