/* The nqueens library for C.
 *
 * Sizes run from 0 to 32, and rows and columns from 1. Every function may be called from several
 * threads at once. Callbacks may come on any thread, but a callback never runs beside itself.
 */
#ifndef NQUEENS_NQUEENS_H
#define NQUEENS_NQUEENS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Room for any count in decimal, with its final zero byte. */
#define NQUEENS_COUNT_DIGITS 40

/* What the functions return. They are the program's exit codes. */
enum {
  NQUEENS_OK = 0,
  NQUEENS_FAILED = 1, /* a file, or memory */
  NQUEENS_BAD_ARGUMENT = 2,
  NQUEENS_CHECK_FAILED = 3, /* results that must agree do not */
  NQUEENS_STOPPED = 75      /* a checkpoint, if there is one, holds the finished work */
};

/* Why this thread's last call failed. It is valid until the thread's next call. */
const char* nqueens_message(void);

const char* nqueens_version(void);

/* Lets another thread, or a callback, end a call. Null if there is no memory. */
typedef struct nqueens_stop nqueens_stop;
nqueens_stop* nqueens_stop_new(void);
void nqueens_stop_request(nqueens_stop* stop);
void nqueens_stop_free(nqueens_stop* stop);

typedef struct nqueens_square {
  int row, column;
} nqueens_square;

/* Zero is the default for every field, and a null pointer stands for all the defaults. They mean
 * what they do in nqueens.hpp. */
typedef struct nqueens_options {
  int threads;
  const char* engine;
  const char* simd;
  size_t memory;
  const int* prefix;
  size_t prefix_length;
  const nqueens_square* queens;
  size_t queens_length;
  const nqueens_square* blocks;
  size_t blocks_length;
  int unique;
  const char* symmetry;
  const char* checkpoint; /* these three are for nqueens_count */
  int shard, shards;
  nqueens_stop* stop;
  void (*progress)(double fraction, double seconds_left /* -1 if unknown */, void* context);
  void (*warning)(const char* text, void* context);
  void* context;
  double time_limit; /* in seconds; the call then stops as if it had been asked to */
  const char* board; /* a file, as for --board; n may then be -1 */
  int gpu;
  size_t gpu_memory;
} nqueens_options;

/* Writes the number of solutions; or for a shard that is done, an empty string. */
int nqueens_count(int n, const nqueens_options* options, char* digits, size_t size);

/* Visits the solutions in lexicographic order for as long as `visit` does not return 0. */
int nqueens_for_each_solution(int n, const nqueens_options* options,
                              int (*visit)(const int* columns, int n, void* context),
                              void* context);

/* Visits each placement of the first `rows` rows in order, with its count in decimal, for as long
 * as `visit` does not return 0. */
int nqueens_count_by_prefix(int n, const nqueens_options* options, int rows,
                            int (*visit)(const int* columns, int rows, const char* digits,
                                         void* context),
                            void* context);

/* Writes the published term of A000170, or of A002562 if `unique`; or else an empty string. */
int nqueens_published(int n, int unique, char* digits, size_t size);

/* One count of a checkpoint. Its pointers last for one visit. It may gain fields at its end. */
typedef struct nqueens_summary {
  int n;
  const char* squares; /* empty for the empty board */
  const char* engine;
  int plan_version;
  size_t pieces, pieces_done;

  /* From nqueens_merge. */
  const char* digits; /* empty if the count is unfinished */
  double cpu_seconds;

  /* From nqueens_status. */
  double fraction, seconds_left; /* -1 if unknown */
  size_t running, pieces_repeated, pieces_audited;
  const int* idle_shards;
  size_t idle_shards_length;
  size_t pieces_disputed; /* nqueens_status then returns NQUEENS_CHECK_FAILED, after its visits */
} nqueens_summary;

/* These visit each count in the checkpoint folders, files or records. The paths end with a null. */
int nqueens_merge(const char* const* paths, const nqueens_options* options,
                  void (*visit)(const nqueens_summary* summary, void* context), void* context);
int nqueens_status(const char* const* paths, const nqueens_options* options,
                   double stale_seconds /* 0: the default */,
                   void (*visit)(const nqueens_summary* summary, void* context), void* context);

/* Zero is the default for every field. They mean what they do in nqueens.hpp. */
typedef struct nqueens_audit_request {
  size_t sample;
  unsigned long long seed;
  size_t first_piece, piece_count; /* with no count, any piece */
  const char* host;
  const char* save;
} nqueens_audit_request;

/* Visits each piece that it has checked, and returns NQUEENS_CHECK_FAILED if any disagrees. */
int nqueens_audit(const char* const* paths, const nqueens_options* options,
                  const nqueens_audit_request* request,
                  void (*visit)(int n, size_t piece, const char* host, int agrees, void* context),
                  void* context);

/* A value and its 95% confidence interval. */
typedef struct nqueens_interval {
  double value, low, high;
} nqueens_interval;

typedef struct nqueens_projection {
  char engine[16];
  int threads;
  size_t samples;
  nqueens_interval core_seconds, count;
  double wall_seconds, longest_piece_seconds;
  size_t bytes_per_thread;
  double gpu_seconds; /* 0 on the CPU */
} nqueens_projection;

/* Projects a count from `seconds` of random samples. */
int nqueens_estimate(int n, const nqueens_options* options, double seconds,
                     nqueens_projection* projection);

#ifdef __cplusplus
}
#endif

#endif
