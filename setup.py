"""The Python package. An sdist must hold the C++ sources, so it is made from here."""

import runpy

runpy.run_path("apps/python/setup.py")
