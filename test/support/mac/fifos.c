// Preloaded into Node on Linux, this makes a named FIFO behave as on macOS: it holds 8 KiB, and its reader gets no
// event when the last writer leaves. Pipes without a name stay as they are.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stddef.h>
#include <sys/epoll.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#define PIPEFS_MAGIC 0x50495045

static int is_named_fifo(int fd) {
  struct stat file;
  struct statfs system;
  return fstat(fd, &file) == 0 && S_ISFIFO(file.st_mode) && fstatfs(fd, &system) == 0 && system.f_type != PIPEFS_MAGIC;
}

static int shrunk(int fd) {
  if (fd >= 0 && is_named_fifo(fd)) fcntl(fd, F_SETPIPE_SZ, 8192);
  return fd;
}

__attribute__((constructor)) static void shrink_stdio(void) {
  for (int fd = 0; fd < 3; fd++) shrunk(fd);
}

int open64(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int mode = va_arg(rest, int);
  va_end(rest);
  return shrunk(openat(AT_FDCWD, path, flags, mode));
}

// Linux reports a hang-up again at every wait, so a FIFO that has one is no longer watched.
static void mute(int epoll, int fd) {
  epoll_ctl(epoll, EPOLL_CTL_DEL, fd, NULL);
}

int epoll_pwait(int epoll, struct epoll_event *events, int room, int timeout, const sigset_t *signals) {
  static int (*real)(int, struct epoll_event *, int, int, const sigset_t *);
  if (!real) real = dlsym(RTLD_NEXT, "epoll_pwait");
  int count = real(epoll, events, room, timeout, signals), kept = 0;
  if (count <= 0) return count;
  for (int index = 0; index < count; index++) {
    struct epoll_event event = events[index];
    int fd = event.data.fd;
    if (event.events & EPOLLHUP && is_named_fifo(fd)) {
      event.events &= ~EPOLLHUP;
      if (!event.events) mute(epoll, fd);
    }
    if (event.events) events[kept++] = event;
  }
  if (kept > 0) return kept;
  // libuv takes no events for a timeout, but waits again after an interruption.
  errno = EINTR;
  return -1;
}
