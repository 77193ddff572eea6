// What the code around a sample uses. It comes before the sample, out of the reach of its macros.
#ifndef ASSIZE_HARNESS_H
#define ASSIZE_HARNESS_H
#include "values.h"

namespace assize {

// Test code. Its `assert` is renamed to a macro that calls these.

void begin_assertion(const char* source, int line);
void end_assertion(bool holds);
/** Stands for `exit` in the test code. */
[[noreturn]] void end_tests(int status);
/** Called by an operator of the sample that ignores its operands. */
[[noreturn]] void refuse_operator(const char* name);
void begin_result();

/** `seen ->* f(x)` is `f(x)`, and keeps the result for the message of a failed assertion. */
constexpr struct Seen {
} seen;

template <class T> T&& operator->*(Seen, T&& result) {
  begin_result();
  assize::write<std::remove_cv_t<std::remove_reference_t<T>>>(result);
  return static_cast<T&&>(result);
}

// Argument lists.

/** Gives `call` each list of arguments, and ends the process. `call` says whether it takes that many. */
[[noreturn]] void serve_calls(bool (*call)(const Value& arguments, void* function), void* function);
[[noreturn]] void refuse_to_load(const char* why);
void start_clock();
void stop_clock();

template <class... Parameters> struct Signature {};

template <class Parameter> struct Argument {
  using Held = std::remove_cv_t<std::remove_reference_t<Parameter>>;
  Held held;
  Argument(const Value& value, std::size_t) : held(assize::read<Held>(value)) {}
  Parameter&& pass() { return static_cast<Parameter&&>(held); }
};

/** Marks a function whose arguments are reported. Others do not pay for compiling that. */
template <class Function> struct Observed : Function {};
template <class> constexpr bool is_observed = false;
template <class Function> constexpr bool is_observed<Observed<Function>> = true;

/** What is written between these two is the argument at `position`. */
void begin_argument();
void end_argument(std::size_t position);

/** Notes an argument as the caller would see it after the call. One that is passed by value cannot have changed. */
template <class Parameter> struct WatchedArgument : Argument<Parameter> {
  static constexpr bool can_change = std::is_reference_v<Parameter> || std::is_pointer_v<Parameter>;
  std::size_t position;
  WatchedArgument(const Value& value, std::size_t at) : Argument<Parameter>(value, at), position(at) {
    if (!can_change) note();
  }
  ~WatchedArgument() {
    if (can_change) note();
  }
  void note() {
    begin_argument();
    assize::write(this->held);
    end_argument(position);
  }
};

template <class Result> void returned(const Result& result) {
  stop_clock();
  assize::write(result);
}

/** Calls with the arguments so far if they are all, since the other parameters may have defaults. */
template <class Function, class... Waiting, class... Ready>
bool call_with(Function& function, const Value& arguments, Signature<Waiting...> waiting, Ready&&... ready);

template <class Function, class Next, class... Waiting, class... Ready>
bool call_with_next(Function& function, const Value& arguments, Signature<Next, Waiting...>, Ready&&... ready) {
  constexpr std::size_t at = sizeof...(Ready);
  std::conditional_t<is_observed<Function>, WatchedArgument<Next>, Argument<Next>> next(arguments.items[at], at);
  return assize::call_with(function, arguments, Signature<Waiting...>(), static_cast<Ready&&>(ready)..., next.pass());
}

template <class Function, class... Waiting, class... Ready>
bool call_with(Function& function, const Value& arguments, Signature<Waiting...> waiting, Ready&&... ready) {
  if (arguments.count > sizeof...(Ready)) {
    if constexpr (sizeof...(Waiting) > 0) return assize::call_with_next(function, arguments, waiting, static_cast<Ready&&>(ready)...);
  } else if constexpr (std::is_invocable_v<Function&, Ready...>) {
    start_clock();
    if constexpr (std::is_void_v<std::invoke_result_t<Function&, Ready...>>) {
      function(static_cast<Ready&&>(ready)...);
      assize::returned(nullptr);
    } else assize::returned(function(static_cast<Ready&&>(ready)...));
    return true;
  }
  return false;
}

/** Deduces the parameters of the only function of its name, or with a `Count`, of the only one with that many. */
template <int Count> struct Probe {
  template <class R, class... P> static Signature<P...> of(R (*)(P...));
  template <class R, class S, class... P> static Signature<P...> of(R (S::*)(P...));
  template <class R, class S, class... P> static Signature<P...> of(R (S::*)(P...) const);
};

#define ASSIZE_LIST(...) __VA_ARGS__
#define ASSIZE_PROBE(count, declared, ...)                                                                 \
  template <> struct Probe<count> {                                                                        \
    template <class R, ASSIZE_LIST declared> static Signature<__VA_ARGS__> of(R (*)(__VA_ARGS__));         \
    template <class R, class S, ASSIZE_LIST declared> static Signature<__VA_ARGS__> of(R (S::*)(__VA_ARGS__)); \
  };
ASSIZE_PROBE(1, (class A), A)
ASSIZE_PROBE(2, (class A, class B), A, B)
ASSIZE_PROBE(3, (class A, class B, class C), A, B, C)
ASSIZE_PROBE(4, (class A, class B, class C, class D), A, B, C, D)
ASSIZE_PROBE(5, (class A, class B, class C, class D, class E), A, B, C, D, E)
ASSIZE_PROBE(6, (class A, class B, class C, class D, class E, class F), A, B, C, D, E, F)

template <class Deduce, int Count> constexpr bool deduces = std::is_invocable_v<Deduce, Probe<Count>>;

template <class Deduce, int Count, class Function> bool call_overload(Function& function, const Value& arguments) {
  if constexpr (deduces<Deduce, Count>)
    if (Count == 0 || arguments.count == Count)
      return assize::call_with(function, arguments, std::invoke_result_t<Deduce, Probe<Count>>());
  return false;
}

template <class Deduce, class Function, int... Counts> void serve_overloads(Function& function) {
  if constexpr ((deduces<Deduce, Counts> || ...))
    serve_calls([](const Value& arguments, void* function) {
      return (assize::call_overload<Deduce, Counts>(*static_cast<Function*>(function), arguments) || ...);
    }, &function);
  refuse_to_load("the types of the function's parameters are unknown: it is a template, private, or overloaded");
}

template <class Deduce, class Function> void serve(Deduce, Function function) {
  if constexpr (deduces<Deduce, 0>) serve_overloads<Deduce, Function, 0>(function);
  else serve_overloads<Deduce, Function, 1, 2, 3, 4, 5, 6>(function);
}

template <class Deduce, class Function> void serve_observed(Deduce deduce, Function function) {
  assize::serve(deduce, Observed<Function>{function});
}

/** A new object for each call. It is on the heap, since contest code keeps large arrays in it. */
template <class Solution> Solution& fresh() {
  static Solution* last;
  delete std::exchange(last, nullptr);
  return *(last = new Solution());
}

}  // namespace assize
#endif
