// Comes between a sample and its tests. It takes back the macros that would change their meaning, and gives them the harness's.
#undef main
#undef NDEBUG
#undef int
#undef long
#undef float
#undef double
#undef if
#undef for
#undef while
#undef return
#undef ASSIZE_ASSERT
#undef ASSIZE_SEEN
#undef ASSIZE_AS_NUMBER
#undef ASSIZE_AS_TEXT

void assize_assert(const char* source, int line, int holds);
_Noreturn void assize_end_tests(int status);
void assize_saw_signed(int, long long), assize_saw_unsigned(int, unsigned long long), assize_saw_real(int, double);
void assize_saw_text(int, const char*), assize_saw_other(int, ...);

#define ASSIZE_ASSERT(...) assize_assert(#__VA_ARGS__, __LINE__, (__VA_ARGS__) ? 1 : 0)

// `ASSIZE_SEEN f(x) ASSIZE_AS_NUMBER` is `f(x)`, and keeps the result for the message of a failed assertion.
#define ASSIZE_SEEN ({ __auto_type assize_result =
#define ASSIZE_AS_NUMBER                                                                                          \
  ; _Generic(assize_result, _Bool: assize_saw_signed, short: assize_saw_signed, int: assize_saw_signed,           \
             long: assize_saw_signed, long long: assize_saw_signed, unsigned: assize_saw_unsigned,                \
             unsigned long: assize_saw_unsigned, unsigned long long: assize_saw_unsigned, float: assize_saw_real, \
             double: assize_saw_real, default: assize_saw_other)(0, assize_result);                               \
  assize_result; })
#define ASSIZE_AS_TEXT \
  ; _Generic(assize_result, char*: assize_saw_text, const char*: assize_saw_text, default: assize_saw_other)(0, assize_result); assize_result; })
