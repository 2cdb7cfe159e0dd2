// The elements of vectors as plain unsigned integers.
#include "runtime/abi/primitives.h"
#include "runtime/gc/heap.h"

#include <algorithm>

namespace ingot::runtime {

using abi::Value;
using WordVector = abi::Array<uint64_t, abi::Tag::Vector>;

extern "C" {

Value ingot_vector_new_words(int64_t length, uint64_t fill) {
  auto* vector =
      gc::allocate<WordVector>(abi::Header::sized(Kind::Vector, abi::Format::Words, length));
  std::fill_n(vector->items(), length, fill);
  return Value::pointer(vector, WordVector::kTag);
}

uint64_t ingot_vector_get_word(Value vector, int64_t index) {
  return vector.as<WordVector>()->items()[index];
}

void ingot_vector_set_word(Value vector, int64_t index, uint64_t item) {
  vector.as<WordVector>()->items()[index] = item;
}

} // extern "C"
} // namespace ingot::runtime
