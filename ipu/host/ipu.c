//===-- ipu.c -------------------------------------------------------------===//
//
// Part of Colossus LLDB, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// <ipu.h> for the host. A tile is a process, its supervisor the main thread and
// its workers six more. Run without ipu-run, a program is a device of one tile.

#define _GNU_SOURCE
#include "ipu/host/Link.h"
#include <errno.h>
#include <ipu.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { NUM_WORKERS = 6, SUPERVISOR = -1 };

static unsigned tile_id, tile_count = 1, tiles_per_ipu = 1;
static int link_to_runner = -1;
static struct timespec start_time;
static _Thread_local int worker_id = SUPERVISOR;

// As on a tile, each context gathers a line of its own, so that none mix.
static _Thread_local char line[4096];
static _Thread_local size_t line_size;

static void flush_line(void) {
  for (size_t done = 0; done != line_size;) {
    ssize_t count = write(STDOUT_FILENO, line + done, line_size - done);
    if (count < 0 && errno != EINTR)
      break;
    done += count < 0 ? 0 : count;
  }
  line_size = 0;
}

static ssize_t write_lines(void *cookie, const char *bytes, size_t size) {
  for (size_t i = 0; i != size; ++i) {
    line[line_size++] = bytes[i];
    if (bytes[i] == '\n' || line_size == sizeof line)
      flush_line();
  }
  return size;
}

static void flush_on_abort(int signal) {
  flush_line();
  raise(signal);
}

// Before the program's own constructors, which may ask for their tile.
__attribute__((constructor(101))) static void start(void) {
  clock_gettime(CLOCK_MONOTONIC, &start_time);
  const char *place = getenv(IPU_HOST_VARIABLE);
  if (place)
    sscanf(place, "%u %u %u %d", &tile_id, &tile_count, &tiles_per_ipu,
           &link_to_runner);
  unsetenv(IPU_HOST_VARIABLE);
  FILE *lines =
      fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_lines});
  if (lines) {
    setvbuf(lines, NULL, _IONBF, 0);
    stdout = lines;
  }
  struct sigaction action = {.sa_handler = flush_on_abort,
                             .sa_flags = SA_RESETHAND};
  sigaction(SIGABRT, &action, NULL);
}

__attribute__((destructor(101))) static void finish(void) {
  fflush(stdout);
  flush_line();
}

static void require(int condition, const char *message) {
  if (condition)
    return;
  fprintf(stderr, "%s\n", message);
  abort();
}

unsigned ipu_tile_id(void) { return tile_id; }

unsigned ipu_tile_count(void) { return tile_count; }

unsigned ipu_worker_id(void) {
  require(worker_id != SUPERVISOR,
          "ipu_worker_id was called on the supervisor");
  return worker_id;
}

unsigned long long ipu_cycles(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (now.tv_sec - start_time.tv_sec) * 1000000000ll +
         (now.tv_nsec - start_time.tv_nsec);
}

struct Worker {
  pthread_t thread;
  int id;
  void (*kernel)(void *);
  void *argument;
};

static void *run_worker(void *pointer) {
  struct Worker *worker = pointer;
  worker_id = worker->id;
  worker->kernel(worker->argument);
  flush_line();
  return NULL;
}

void ipu_run_all(void (*kernel)(void *), void *argument) {
  require(worker_id == SUPERVISOR, "ipu_run_all was called on a worker");
  flush_line();
  struct Worker workers[NUM_WORKERS];
  for (int id = 0; id != NUM_WORKERS; ++id) {
    struct Worker *worker = &workers[id];
    *worker = (struct Worker){.id = id, .kernel = kernel, .argument = argument};
    require(pthread_create(&worker->thread, NULL, run_worker, worker) == 0,
            "ipu_run_all: the host has no more threads");
  }
  for (int id = 0; id != NUM_WORKERS; ++id)
    pthread_join(workers[id].thread, NULL);
}

static void transfer(int sending, void *buffer, size_t size) {
  for (char *at = buffer; size;) {
    ssize_t count = sending ? send(link_to_runner, at, size, MSG_NOSIGNAL)
                            : recv(link_to_runner, at, size, 0);
    if (count < 0 && errno == EINTR)
      continue;
    require(count > 0, "the link to ipu-run is broken");
    at += count;
    size -= count;
  }
}

static void wait_for_others(struct IpuHostRequest request, void *to,
                            const void *from) {
  if (link_to_runner < 0) {
    if (request.Bytes)
      memcpy(to, from, request.Bytes);
    return;
  }
  char go;
  transfer(1, &request, sizeof request);
  transfer(1, (void *)from, request.Bytes);
  transfer(0, &go, 1);
  transfer(0, to, request.Bytes);
}

void ipu_sync(void) {
  require(worker_id == SUPERVISOR, "ipu_sync was called on a worker");
  wait_for_others((struct IpuHostRequest){IPU_HOST_SYNC, tile_id, 0}, NULL,
                  NULL);
}

// The host could do with fewer rules, but a tile would then abort.
#define CHECK_EXCHANGE(name)                                                   \
  uintptr_t target = (uintptr_t)to, source = (uintptr_t)from;                  \
  require(worker_id == SUPERVISOR, name " was called on a worker");            \
  require(source_tile < tile_count,                                            \
          name ": the device has no such source tile");                        \
  require(bytes % 4 == 0, name ": the size must be a multiple of 4 bytes");    \
  require((target | source) % 4 == 0,                                          \
          name ": the buffers must be aligned to 4 bytes");                    \
  require(target - source >= bytes && source - target >= bytes,                \
          name ": the buffers overlap")

void ipu_exchange(void *to, unsigned source_tile, const void *from,
                  size_t bytes) {
  CHECK_EXCHANGE("ipu_exchange");
  require(source_tile / tiles_per_ipu == tile_id / tiles_per_ipu,
          "ipu_exchange: the source tile is on another IPU");
  wait_for_others(
      (struct IpuHostRequest){IPU_HOST_EXCHANGE, source_tile, bytes}, to, from);
}

void ipu_global_exchange(void *to, unsigned source_tile, const void *from,
                         size_t bytes) {
  CHECK_EXCHANGE("ipu_global_exchange");
  wait_for_others(
      (struct IpuHostRequest){IPU_HOST_GLOBAL_EXCHANGE, source_tile, bytes}, to,
      from);
}
