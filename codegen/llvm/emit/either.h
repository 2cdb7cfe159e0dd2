// The representation `either`, for values that are floats as a rule but not always.
//
// In registers it is a double and a word. If the value is a float, the word is `kFloatMark`, which
// is a float too, so that any test of kind can be made on the word alone. In a field it is one
// slot, and the object's own raw mask says which of the two that holds.
#pragma once

#include "codegen/llvm/emit/emitter.h"

namespace ingot::backend {

struct Either {
  /// Poison unless the value is a float.
  llvm::Value* number;
  llvm::Value* word;
};

class EitherEmitter {
public:
  explicit EitherEmitter(Emitter& emitter) : emitter_(emitter), unit_(emitter.unit()) {}

  Either fromFloat(llvm::Value* number);
  Either fromTagged(llvm::Value* tagged, const ir::Type& type);
  llvm::Value* toTagged(Either value, const ir::Type& type);

  llvm::Value* test(Either value, const ir::Type& known, const ir::Type& test);

  Either load(ir::FieldId field, llvm::Value* object);
  void store(ir::FieldId field, llvm::Value* object, Either value, const ir::Type& type);
  /// For a new object: gives the contents of the field's slot, and marks it in `header` if raw.
  llvm::Value* initialize(ir::FieldId field, Either value, llvm::Value*& header);

private:
  llvm::Value* isFloat(Either value);
  /// Emits both arms, and joins what they give.
  Either choose(llvm::Value* isFloat, llvm::function_ref<Either()> whenFloat,
                llvm::function_ref<Either()> otherwise);
  Either fromOther(llvm::Value* word);
  llvm::Value* headerAddress(ir::FieldId field, llvm::Value* object);
  llvm::Value* loadHeader(ir::FieldId field, llvm::Value* object);
  llvm::Value* isRaw(ir::FieldId field, llvm::Value* header);

  Emitter& emitter_;
  Unit& unit_;
};

} // namespace ingot::backend
