"""The kernels of every instruction set, judged from the program's code and without their CPUs."""

import platform
import re
import unittest

from harness import NQUEENS, ProgramTest


@unittest.skipUnless(platform.machine() == "x86_64", "needs x86-64")
class Disassembly(ProgramTest):
    def setUp(self):
        super().setUp()
        self.code = self.call("objdump --disassemble --no-show-raw-insn", NQUEENS).stdout

    def test_no_target_calls_a_highway_function_out_of_line(self):
        """Each target has its own namespace: N_AVX2 is mangled as 6N_AVX2."""
        callees = set(re.findall(r"\t(?:call|jmp) +\w+ <([^>+]+)>", self.code))
        self.assertTrue(any("N_AVX3_DL" in name for name in callees))
        self.assertEqual([name for name in callees if re.search(r"3hwy\d+N_", name)], [])

    def test_there_is_no_vnni_instruction(self):
        """Highway allows AVX-VNNI in its widest target, though Ice Lake and Zen 4 lack it."""
        self.assertIn("vpopcntd", self.code)
        self.assertEqual(re.findall(r"\bvpdp[a-z]+", self.code), [])
