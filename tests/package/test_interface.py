"""A game that was compiled against any release can be linked with this one."""

import sys
import unittest

from builds import PROJECT
from interface import interface


@unittest.skipUnless(sys.maxsize > 2**32, "the layouts that are kept are for 64 bits")
class Interface(unittest.TestCase):
    def test_keeps_every_number_layout_and_signature_that_was_released(self):
        today = set(interface())
        listings = sorted((PROJECT / "tests" / "compatibility").glob("*/interface.txt"))
        self.assertTrue(listings)
        for listing in listings:
            released = listing.read_text("utf-8").splitlines()
            self.assertEqual([line for line in released if line not in today], [], listing)
