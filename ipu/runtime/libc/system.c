//===-- system.c ----------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The operating system, as newlib sees it. A tile can write to its standard
// output and error. Its input is empty, and it has no files and no calendar.

#include "Runtime.h"
#include <errno.h>
#include <ipu.h>
#include <reent.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

static int fail(struct _reent *reent, int error) {
  reent->_errno = error;
  return -1;
}

static bool is_open(int file) { return file >= 0 && file <= STDERR_FILENO; }

_ssize_t _write_r(struct _reent *reent, int file, const void *data,
                  size_t size) {
  if (file != STDOUT_FILENO && file != STDERR_FILENO)
    return fail(reent, EBADF);
  int written = _doSyscall(SYSCALL_WRITE, file, (unsigned)data, size);
  return written < 0 ? fail(reent, EIO) : written;
}

_ssize_t _read_r(struct _reent *reent, int file, void *data, size_t size) {
  return file == STDIN_FILENO ? 0 : fail(reent, EBADF);
}

int _close_r(struct _reent *reent, int file) {
  return is_open(file) ? 0 : fail(reent, EBADF);
}

_off_t _lseek_r(struct _reent *reent, int file, _off_t offset, int origin) {
  return fail(reent, is_open(file) ? ESPIPE : EBADF);
}

int _fstat_r(struct _reent *reent, int file, struct stat *status) {
  if (!is_open(file))
    return fail(reent, EBADF);
  *status = (struct stat){.st_mode = S_IFCHR};
  return 0;
}

int _isatty_r(struct _reent *reent, int file) { return is_open(file); }

int isatty(int file) { return is_open(file); }

void *_sbrk_r(struct _reent *reent, ptrdiff_t increment) {
  void *block = sbrk(increment);
  if (block == (void *)-1)
    fail(reent, ENOMEM);
  return block;
}

int _getpid_r(struct _reent *reent) { return 1; }

int _kill_r(struct _reent *reent, int process, int signal) {
  __ipu_abort(signal == SIGABRT ? NULL : "a signal was raised with no handler");
}

int _open_r(struct _reent *reent, const char *path, int flags, int mode) {
  return fail(reent, ENOSYS);
}

int _stat_r(struct _reent *reent, const char *path, struct stat *status) {
  return fail(reent, ENOSYS);
}

int _rename_r(struct _reent *reent, const char *from, const char *to) {
  return fail(reent, ENOSYS);
}

int _unlink_r(struct _reent *reent, const char *path) {
  return fail(reent, ENOSYS);
}

int _gettimeofday_r(struct _reent *reent, struct timeval *now, void *zone) {
  return fail(reent, ENOSYS);
}

int timespec_get(struct timespec *now, int base) { return 0; }

// A tile cannot learn the rate of its clock, so this one is chosen.
enum { CYCLES_PER_SECOND = 1000000000 };

_CLOCK_T_ _times_r(struct _reent *reent, struct tms *used) {
  clock_t now = ipu_cycles() / (CYCLES_PER_SECOND / CLOCKS_PER_SEC);
  *used = (struct tms){.tms_utime = now};
  return now;
}
