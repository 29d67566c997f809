/* Preloaded, it makes calls fail on the paths that hold FAIL_PATH: `stat` if FAIL_CALL is "stat",
 * and otherwise opening a file. They fail with the code FAIL_CODE, and only FAIL_TIMES times. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int fails(const char* call, const char* path) {
  static int times;
  if (strcmp(call, getenv("FAIL_CALL")) != 0 || !strstr(path, getenv("FAIL_PATH"))) return 0;
  if (++times > atoi(getenv("FAIL_TIMES"))) return 0;
  errno = atoi(getenv("FAIL_CODE"));
  return 1;
}

int stat(const char* path, void* about) {
  int (*real)(const char*, void*) = dlsym(RTLD_NEXT, "stat");
  return fails("stat", path) ? -1 : real(path, about);
}

int open(const char* path, int flags, int mode) {
  int (*real)(const char*, int, int) = dlsym(RTLD_NEXT, "open");
  return fails("open", path) ? -1 : real(path, flags, mode);
}
