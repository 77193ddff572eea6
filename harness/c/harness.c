// Runs test code. It is compiled once, and linked with each sample. The process starts in `__wrap_main`.
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#ifdef __APPLE__
int __real_main(int, char**) __asm__("_main");
#else
int __real_main(int, char**);
#endif

/** Defined beside the sample: whether the test code cannot rightly end without an assertion having run. */
extern const int assize_must_assert;

enum { FRAMES = 3, LONGEST = 1000, MOST_ASSERTIONS = 4096 };

static char token[128];
/** Test code may assert from several threads. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static int has_reported;
/** What the call at the start of the current assertion gave. */
static _Thread_local char result[LONGEST];

/** Runs before the sample's own constructors. */
__attribute__((constructor(101))) static void take_input(void) {
  const int file = open("assize-input", O_RDONLY);
  if (read(file, token, sizeof token - 1) < 0) _exit(1);
  close(file);
  unlink("assize-input");
}

/** A frame's text has zero bytes where it has `\1` here. */
static void send_frame(const char* kind, const char* text) {
  char frame[4 * LONGEST];
  const uint32_t length = snprintf(frame + sizeof length, sizeof frame - sizeof length, "%s%.3000s", kind, text);
  memcpy(frame, &length, sizeof length);
  for (size_t at = sizeof length; at < sizeof length + length; at++)
    if (frame[at] == '\1') frame[at] = '\0';
  // A write of this size to a pipe is whole.
  while (write(FRAMES, frame, sizeof length + length) < 0)
    if (errno != EINTR) _exit(1);
}

/** An assertion in a loop is reported when it first holds, and when it first fails. */
static int is_new(const char* source, int line, int holds) {
  static struct { const char* source; int line, holds; } seen[MOST_ASSERTIONS];
  static int count;
  for (int at = count - 1; at >= 0; at--)
    if (seen[at].source == source && seen[at].line == line && seen[at].holds == holds) return 0;
  if (count == MOST_ASSERTIONS) return !holds;
  seen[count].source = source, seen[count].line = line, seen[count++].holds = holds;
  return 1;
}

static void erase(char* text, const char* mark) {
  char* found = strstr(text, mark);
  if (found) memmove(found, found + strlen(mark), strlen(found + strlen(mark)) + 1);
}

void assize_assert(const char* source, int line, int holds) {
  pthread_mutex_lock(&turn);
  has_reported = 1;
  if (is_new(source, line, holds)) {
    char text[3 * LONGEST];
    snprintf(text, sizeof text, "assert(%.1000s) on line %d of the tests\1\1%s", source, line, *result ? result : "it does not hold");
    erase(text, "ASSIZE_SEEN ");
    erase(text, " ASSIZE_AS_NUMBER");
    erase(text, " ASSIZE_AS_TEXT");
    send_frame(holds ? "Tp" : "Tf", holds ? "" : text);
  }
  pthread_mutex_unlock(&turn);
  *result = '\0';
}

void assize_saw_signed(int unused, long long value) { snprintf(result, LONGEST, "got %lld", value); }

void assize_saw_unsigned(int unused, unsigned long long value) { snprintf(result, LONGEST, "got %llu", value); }

void assize_saw_real(int unused, double value) { snprintf(result, LONGEST, "got %.15g", value); }

void assize_saw_text(int unused, const char* text) { snprintf(result, LONGEST, text ? "got \"%.900s\"" : "got NULL", text); }

void assize_saw_other(int unused, ...) {}

/** Stands for `exit` in the test code, where it is the verdict and not an early end. */
_Noreturn void assize_end_tests(int status) {
  char text[LONGEST];
  snprintf(text, sizeof text, "the test code ended with status %d", status);
  if (status != 0) send_frame("Tf", text);
  else if (!has_reported) send_frame(assize_must_assert ? "Tfno assertion of the tests ran" : "Tp", "");
  fflush(NULL);
  send_frame("Z", token);
  _exit(0);
}

int __wrap_main(int count, char** words) {
  send_frame("L", "");
  assize_end_tests(__real_main(count, words));
}
