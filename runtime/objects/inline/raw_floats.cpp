// The elements of vectors and lists as plain doubles.
#include "runtime/objects/raw_floats.h"
#include "runtime/abi/primitives.h"
#include "runtime/objects/collections.h"

namespace ingot::runtime {

using abi::Value;

namespace {

template <typename Array>
bool isRaw(Value array) {
  return array.as<Array>()->header.format() == abi::Format::Floats;
}

template <typename Array>
double* rawItems(Value array) {
  return reinterpret_cast<double*>(array.as<Array>()->items());
}

template <typename Array>
bool makeRaw(Value array, int64_t length, int64_t uses) {
  return isRaw<Array>(array) || unboxItems(array, length, uses);
}

} // namespace

extern "C" {

bool ingot_vector_is_raw(Value vector) {
  return isRaw<abi::Vector>(vector);
}
bool ingot_vector_make_raw(Value vector, int64_t uses) {
  return makeRaw<abi::Vector>(vector, static_cast<int64_t>(vector.as<abi::Vector>()->length()),
                              uses);
}
void ingot_vector_make_tagged(Value vector) {
  boxItems(vector);
}
double ingot_vector_get_raw(Value vector, int64_t index) {
  return rawItems<abi::Vector>(vector)[index];
}
void ingot_vector_set_raw(Value vector, int64_t index, double item) {
  rawItems<abi::Vector>(vector)[index] = item;
}

bool ingot_list_is_raw(Value list) {
  return isRaw<Storage>(list.as<List>()->storage);
}
bool ingot_list_make_raw(Value list, int64_t uses) {
  return makeRaw<Storage>(list.as<List>()->storage, list.as<List>()->length.asFixnum(), uses);
}
void ingot_list_make_tagged(Value list) {
  boxItems(list.as<List>()->storage);
}
double ingot_list_get_raw(Value list, int64_t index) {
  return rawItems<Storage>(list.as<List>()->storage)[index];
}
void ingot_list_set_raw(Value list, int64_t index, double item) {
  rawItems<Storage>(list.as<List>()->storage)[index] = item;
}

} // extern "C"
} // namespace ingot::runtime
