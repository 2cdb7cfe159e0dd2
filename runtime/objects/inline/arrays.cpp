// The elements of vectors and bytevectors.

#include "runtime/objects/arrays.h"
#include "runtime/abi/primitives.h"

namespace ingot::runtime {

using abi::Bytevector;
using abi::Value;
using abi::Vector;

extern "C" {

Value ingot_vector_new(int64_t length, Value fill) {
  auto* vector = static_cast<Vector*>(gc::allocate(sizeof(Vector) + (length * sizeof(Value))));
  vector->header = abi::Header::sized(Kind::Vector, abi::Format::Values, length);
  std::fill_n(vector->items(), length, fill);
  return valueOf(vector);
}

int64_t ingot_vector_length(Value vector) {
  return static_cast<int64_t>(vector.as<Vector>()->length());
}

Value ingot_vector_get(Value vector, int64_t index) {
  return vector.as<Vector>()->items()[index];
}

void ingot_vector_set(Value vector, int64_t index, Value item) {
  gc::store(vector.as<Vector>()->items()[index], item);
}

void ingot_vector_set_unwatched(Value vector, int64_t index, Value item) {
  Value& slot = vector.as<Vector>()->items()[index];
  // A symbol needs no barrier, but may be as new as any other object.
  if (ingot_may_start_threads && item.isPointer())
    gc::publish(slot, item);
  else
    slot = item;
}

int64_t ingot_bytevector_length(Value bytes) {
  return static_cast<int64_t>(bytes.as<Bytevector>()->length());
}

int64_t ingot_bytevector_get(Value bytes, int64_t index) {
  return bytes.as<Bytevector>()->items()[index];
}

void ingot_bytevector_set(Value bytes, int64_t index, int64_t byte) {
  bytes.as<Bytevector>()->items()[index] = static_cast<uint8_t>(byte);
}

} // extern "C"
} // namespace ingot::runtime
