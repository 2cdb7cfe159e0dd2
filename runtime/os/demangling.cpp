// libstdc++ names the type of an exception that nothing catches, with a demangler that would be a
// twentieth of a small executable. A program with no foreign code is linked with this in its place,
// and would show the mangled name.

#include <cstddef>

extern "C" char* __wrap___cxa_demangle(const char* /*name*/, char* /*buffer*/, size_t* /*length*/,
                                       int* status) {
  constexpr int kInvalidName = -2;
  *status = kInvalidName;
  return nullptr;
}
