//===-- streams.c ---------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A context writes each line with one system call, so lines never mix.

#include "Runtime.h"
#include <reent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The build gives newlib's own __sinit this name.
void __newlib_sinit(struct _reent *reent);

#if __NEWLIB__ >= 4
// newlib 4 opens and lists only main's streams.
int __sread(struct _reent *reent, void *cookie, char *text, int size);

static void flush_streams(struct _reent *reent) {
  struct _glue own = {._niobs = 3, ._iobs = reent->_stdin};
  _fwalk_sglue(reent, _fflush_r, reent == _GLOBAL_REENT ? &__sglue : &own);
}

static void open_streams(struct _reent *reent) {
  if (reent == _GLOBAL_REENT) {
    __newlib_sinit(reent);
    return;
  }
  reent->__cleanup = flush_streams;
  *reent->_stdin =
      (FILE){._flags = __SRD, ._cookie = reent->_stdin, ._read = __sread};
  *reent->_stdout = (FILE){._flags = __SWR | __SLBF, ._file = 1};
  *reent->_stderr = (FILE){._flags = __SWR | __SNBF, ._file = 2};
}
#else
int _fwalk_reent(struct _reent *reent, int (*visit)(struct _reent *, FILE *));

static void flush_streams(struct _reent *reent) {
  _fwalk_reent(reent, _fflush_r);
}

static void open_streams(struct _reent *reent) { __newlib_sinit(reent); }
#endif

/// The start of a line that has outgrown a worker's buffer.
struct Spill {
  int file;
  char *text;
  size_t size;
};
static struct Spill spills[NUM_CONTEXTS][2];

static void write_spill(struct _reent *reent, struct Spill *spill) {
  if (!spill->size)
    return;
  _write_r(reent, spill->file, spill->text, spill->size);
  _free_r(reent, spill->text);
  *spill = (struct Spill){.file = spill->file};
}

static int write_line(struct _reent *reent, void *cookie, const char *text,
                      int size) {
  struct Spill *spill = cookie;
  bool unfinished = size == BUFSIZ && text[size - 1] != '\n';
  char *grown = unfinished || spill->size
                    ? _realloc_r(reent, spill->text, spill->size + size)
                    : NULL;
  if (!grown) {
    write_spill(reent, spill);
    return _write_r(reent, spill->file, text, size);
  }

  memcpy(grown + spill->size, text, size);
  *spill = (struct Spill){spill->file, grown, spill->size + size};
  if (!unfinished)
    write_spill(reent, spill);
  return size;
}

static void keep_lines_whole(FILE *stream, struct Spill *spill) {
  spill->file = stream->_file;
  stream->_cookie = spill;
  stream->_write = write_line;
  // These would take the cookie for the stream.
  stream->_seek = NULL;
  stream->_close = NULL;
}

void __sinit(struct _reent *reent) {
  if (reent->__cleanup)
    return;
  open_streams(reent);
  reent->_stderr->_flags ^= __SNBF | __SLBF;
  // Nothing else runs while main does.
  if (reent == _GLOBAL_REENT)
    return;
  keep_lines_whole(reent->_stdout, &spills[__ipu_context()][0]);
  keep_lines_whole(reent->_stderr, &spills[__ipu_context()][1]);
}

void __ipu_flush(unsigned context) {
  struct _reent *reent = __ipu_reent(context);
  if (!reent->__cleanup)
    return;
  flush_streams(reent);
  write_spill(reent, &spills[context][0]);
  write_spill(reent, &spills[context][1]);
}
