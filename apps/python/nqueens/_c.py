"""The declarations of nqueens.h."""

from ctypes import (CDLL, CFUNCTYPE, POINTER, Structure, c_char, c_char_p, c_double, c_int,
                    c_size_t, c_ulonglong, c_void_p)
from pathlib import Path

COUNT_DIGITS = 40
LARGEST_TINY_BOARD = 10
BAD_ARGUMENT, CHECK_FAILED, STOPPED = 2, 3, 75

Progress = CFUNCTYPE(None, c_double, c_double, c_void_p)
Warn = CFUNCTYPE(None, c_char_p, c_void_p)
Visit = CFUNCTYPE(c_int, POINTER(c_int), c_int, c_void_p)
VisitPrefix = CFUNCTYPE(c_int, POINTER(c_int), c_int, c_char_p, c_void_p)
VisitPiece = CFUNCTYPE(None, c_int, c_size_t, c_char_p, c_int, c_void_p)


class Options(Structure):
    _fields_ = [
        ("threads", c_int), ("engine", c_char_p), ("simd", c_char_p),
        ("memory", c_size_t), ("prefix", POINTER(c_int)), ("prefix_length", c_size_t),
        ("queens", POINTER(c_int)), ("queens_length", c_size_t),
        ("blocks", POINTER(c_int)), ("blocks_length", c_size_t), ("unique", c_int),
        ("symmetry", c_char_p), ("checkpoint", c_char_p), ("shard", c_int), ("shards", c_int),
        ("stop", c_void_p), ("progress", Progress), ("warning", Warn), ("context", c_void_p),
        ("time_limit", c_double), ("board", c_char_p), ("gpu", c_int), ("gpu_memory", c_size_t)]


class Summary(Structure):
    _fields_ = [
        ("n", c_int), ("squares", c_char_p), ("engine", c_char_p), ("plan_version", c_int),
        ("pieces", c_size_t), ("pieces_done", c_size_t), ("digits", c_char_p),
        ("cpu_seconds", c_double), ("fraction", c_double), ("seconds_left", c_double),
        ("running", c_size_t), ("pieces_repeated", c_size_t), ("pieces_audited", c_size_t),
        ("idle_shards", POINTER(c_int)), ("idle_shards_length", c_size_t)]


VisitSummary = CFUNCTYPE(None, POINTER(Summary), c_void_p)


class AuditRequest(Structure):
    _fields_ = [
        ("sample", c_size_t), ("seed", c_ulonglong), ("first_piece", c_size_t),
        ("piece_count", c_size_t), ("host", c_char_p), ("save", c_char_p)]


class Projection(Structure):
    _fields_ = [
        ("engine", c_char * 16), ("threads", c_int), ("samples", c_size_t),
        ("core_seconds", c_double * 3), ("count", c_double * 3), ("wall_seconds", c_double),
        ("longest_piece_seconds", c_double), ("bytes_per_thread", c_size_t),
        ("gpu_seconds", c_double)]


library = CDLL(str(Path(__file__).with_name("libnqueens-c.so.2")))
library.nqueens_message.restype = library.nqueens_version.restype = c_char_p
library.nqueens_stop_new.restype = c_void_p
library.nqueens_stop_request.argtypes = library.nqueens_stop_free.argtypes = [c_void_p]
library.nqueens_count.argtypes = [c_int, POINTER(Options), c_char_p, c_size_t]
library.nqueens_for_each_solution.argtypes = [c_int, POINTER(Options), Visit, c_void_p]
library.nqueens_estimate.argtypes = [c_int, POINTER(Options), c_double, POINTER(Projection)]
library.nqueens_count_by_prefix.argtypes = [c_int, POINTER(Options), c_int, VisitPrefix, c_void_p]
library.nqueens_published.argtypes = [c_int, c_int, c_char_p, c_size_t]
_ON_PATHS = (POINTER(c_char_p), POINTER(Options))
library.nqueens_merge.argtypes = [*_ON_PATHS, VisitSummary, c_void_p]
library.nqueens_status.argtypes = [*_ON_PATHS, c_double, VisitSummary, c_void_p]
library.nqueens_audit.argtypes = [*_ON_PATHS, POINTER(AuditRequest), VisitPiece, c_void_p]
