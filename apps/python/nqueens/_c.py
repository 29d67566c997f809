"""The declarations of nqueens.h."""

from ctypes import (CDLL, CFUNCTYPE, POINTER, Structure, c_char, c_char_p, c_double, c_int,
                    c_size_t, c_void_p)
from pathlib import Path

COUNT_DIGITS = 40
LARGEST_TINY_BOARD = 10
BAD_ARGUMENT, CHECK_FAILED = 2, 3

Progress = CFUNCTYPE(None, c_double, c_double, c_void_p)
Warn = CFUNCTYPE(None, c_char_p, c_void_p)
Visit = CFUNCTYPE(c_int, POINTER(c_int), c_int, c_void_p)


class Options(Structure):
    _fields_ = [
        ("version", c_int), ("threads", c_int), ("engine", c_char_p), ("simd", c_char_p),
        ("memory", c_size_t), ("prefix", POINTER(c_int)), ("prefix_length", c_size_t),
        ("queens", POINTER(c_int)), ("queens_length", c_size_t),
        ("blocks", POINTER(c_int)), ("blocks_length", c_size_t), ("unique", c_int),
        ("symmetry", c_char_p), ("checkpoint", c_char_p), ("shard", c_int), ("shards", c_int),
        ("stop", c_void_p), ("progress", Progress), ("warning", Warn), ("context", c_void_p)]


class Projection(Structure):
    _fields_ = [
        ("engine", c_char * 16), ("threads", c_int), ("samples", c_size_t),
        ("core_seconds", c_double * 3), ("count", c_double * 3), ("wall_seconds", c_double),
        ("longest_piece_seconds", c_double), ("bytes_per_thread", c_size_t)]


library = CDLL(str(Path(__file__).with_name("libnqueens-c.so.1")))
library.nqueens_message.restype = library.nqueens_version.restype = c_char_p
library.nqueens_stop_new.restype = c_void_p
library.nqueens_stop_request.argtypes = library.nqueens_stop_free.argtypes = [c_void_p]
library.nqueens_count.argtypes = [c_int, POINTER(Options), c_char_p, c_size_t]
library.nqueens_for_each_solution.argtypes = [c_int, POINTER(Options), Visit, c_void_p]
library.nqueens_estimate.argtypes = [c_int, POINTER(Options), c_double, POINTER(Projection)]
