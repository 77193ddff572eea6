// The part of the harness that is compiled once, and linked with each sample. The process starts in `__wrap_main`.
#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <ctime>
#include <exception>
#include <iostream>

#include "harness.h"
#include "values.cpp"

#ifdef __APPLE__
extern "C" int __real_main(int, char**) __asm__("_main");
#else
extern "C" int __real_main(int, char**);
#endif

/** Defined beside the sample: whether `main` is test code, or serves argument lists. */
extern const bool assize_runs_test_code;
/** Whether the test code cannot rightly end without an assertion having run. */
extern const bool assize_must_assert;

namespace assize {
namespace {

constexpr int FRAMES = 3;

const std::string* input;
/** Parts what one call printed from what the next one does. It is empty if that is not asked for. */
const std::string* marker;

const std::string* take_file(const char* name) {
  auto* bytes = new std::string;
  char block[65536];
  const int file = open(name, O_RDONLY);
  for (ssize_t size; (size = ::read(file, block, sizeof block)) > 0;) bytes->append(block, size);
  close(file);
  unlink(name);
  return bytes;
}

/** Runs before the sample's static objects are made. */
__attribute__((constructor(101))) void take_input() {
  input = take_file("assize-input");
  marker = take_file("assize-observe");
}

void send(const char* kind, const std::string& rest = "") {
  std::string frame;
  append(frame, static_cast<std::uint32_t>(std::strlen(kind) + rest.size()));
  frame.append(kind).append(rest);
  for (std::size_t at = 0; at < frame.size();) {
    const ssize_t size = ::write(FRAMES, frame.data() + at, frame.size() - at);
    if (size >= 0) at += size;
    else if (errno != EINTR) _exit(1);
  }
}

[[noreturn]] void leave() {
  std::fflush(nullptr);
  _exit(0);
}

std::string describe_exception() {
  const std::type_info* type = abi::__cxa_current_exception_type();
  const std::string name = type ? name_of(*type) : "an exception";
  try {
    throw;
  } catch (const Misfit& misfit) {
    return "the arguments do not fit the signature: " + misfit.text;
  } catch (const std::exception& error) {
    return name + ": " + error.what();
  } catch (const std::string& text) {
    return "threw \"" + text + '"';
  } catch (const char* text) {
    return std::string("threw \"") + text + '"';
  } catch (...) {
    return "threw " + name;
  }
}

struct Assertion {
  const char* source;
  int line;
  bool has_passed, has_failed;
};

// Test code may assert from several threads. Each then counts on its own.
thread_local std::vector<Assertion> assertions;
/** Those being evaluated, by position: an assertion may call a helper that asserts. */
thread_local std::vector<std::size_t> open_assertions;
std::atomic<bool> sent_a_test;

/** The assertion is the test's input, and it has no expected value apart. */
std::string describe(const Assertion& assertion, const std::string& actual) {
  const std::string marker = "ASSIZE_SEEN ";
  std::string source = assertion.source;
  if (const std::size_t at = source.find(marker); at != source.npos) source.erase(at, marker.size());
  return "assert(" + source + ") on line " + std::to_string(assertion.line) + " of the tests" + std::string(2, '\0') + actual;
}

std::string describe_result() {
  if (output().empty()) return "it does not hold";
  Value result{};
  const char* at = output().data();
  decode(at, result);
  const std::string shown = result.tag == '?' ? "it does not hold" : "got " + show(result);
  release(result);
  return shown;
}

/** Those of the call so far, encoded, and its result while one of them is being written. */
std::vector<std::string> arguments_after;
std::string result_aside;

void print_marker() {
  if (marker->empty()) return;
  std::cout.flush();
  std::fflush(stdout);
  // The sample may have closed it.
  [[maybe_unused]] const ssize_t size = ::write(STDOUT_FILENO, marker->data(), marker->size());
}

void send_arguments(std::size_t count) {
  const std::vector<std::string> noted = std::exchange(arguments_after, {});
  if (marker->empty() || noted.size() != count) return;
  std::string list = "[";
  append(list, static_cast<std::uint32_t>(count));
  for (const std::string& argument : noted) {
    if (argument.empty()) return;
    list += argument;
  }
  send("A", list);
}

double clock_start, call_seconds;

double cpu_seconds() {
  timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

}  // namespace

void begin_assertion(const char* source, int line) {
  std::size_t at = assertions.size();
  while (at > 0 && (assertions[at - 1].source != source || assertions[at - 1].line != line)) at--;
  if (at == 0) {
    assertions.push_back({source, line, false, false});
    at = assertions.size();
  }
  open_assertions.push_back(at - 1);
  begin_result();
}

void begin_result() { output().clear(); }

/** An assertion in a loop is reported when it first holds, and when it first fails. */
void end_assertion(bool holds) {
  Assertion& assertion = assertions[open_assertions.back()];
  open_assertions.pop_back();
  if (holds && !std::exchange(assertion.has_passed, true) && !assertion.has_failed) send("Tp");
  if (!holds && !std::exchange(assertion.has_failed, true)) send("Tf", describe(assertion, describe_result()));
  sent_a_test = true;
  begin_result();
}

void end_tests(int status) {
  if (status != 0) send("Tf", "the test code ended with status " + std::to_string(status));
  else if (!sent_a_test) send(assize_must_assert ? "Tfno assertion of the tests ran" : "Tp");
  send("Z", *input);
  leave();
}

void refuse_operator(const char* name) {
  send("Tf", std::string("the sample's operator") + name + " gives one answer whatever it is given");
  leave();
}

void begin_argument() { result_aside = std::exchange(output(), {}); }

void end_argument(std::size_t position) {
  if (arguments_after.size() <= position) arguments_after.resize(position + 1);
  arguments_after[position] = std::exchange(output(), std::move(result_aside));
}

void start_clock() { clock_start = cpu_seconds(); }

void stop_clock() { call_seconds = cpu_seconds() - clock_start; }

void refuse_to_load(const char* why) {
  send("X", why);
  leave();
}

void serve_calls(bool (*call)(const Value&, void*), void* function) {
  print_marker();
  send("L");
  for (const char* at = input->data(); at < input->data() + input->size();) {
    Value arguments{};
    decode(at += sizeof(std::uint32_t), arguments);
    begin_result();
    const char* kind = "V";
    std::string answer;
    try {
      if (!call(arguments, function)) throw Misfit{"the function does not take " + std::to_string(arguments.count) + " of them"};
      append(answer, call_seconds);
      answer += output();
    } catch (...) {
      kind = "E";
      answer = describe_exception();
    }
    print_marker();
    send_arguments(arguments.count);
    send(kind, answer);
    release(arguments);
  }
  leave();
}

}  // namespace assize

extern "C" int __wrap_main(int count, char** words) {
  using namespace assize;
  if (!assize_runs_test_code) return __real_main(count, words);
  send("L");
  try {
    end_tests(__real_main(count, words));
  } catch (...) {
    send("Te", open_assertions.empty() ? describe_exception() : describe(assertions[open_assertions.back()], describe_exception()));
    leave();
  }
}
