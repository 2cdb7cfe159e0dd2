// What the parts of the translation share while they fill one LLVM module.
#pragma once

#include "codegen/analysis/hidden_control.h"
#include "codegen/llvm/emit/aliasing.h"
#include "codegen/llvm/emit/c_interface.h"
#include "codegen/llvm/emit/layouts.h"
#include "codegen/llvm/emit/locations.h"
#include "codegen/llvm/emit/prototypes.h"
#include "codegen/llvm/emit/runtime.h"
#include "codegen/llvm/emit/static_data.h"

namespace ingot::backend {

struct Unit {
  Unit(const ir::Module& module, const Sources& sources, llvm::Module& output,
       const Options& options)
      : module(module), control(module), output(output), runtime(output),
        prototypes(module, output), layouts(module, sources),
        aliasTags(module, output.getContext()), data(module, output, runtime, prototypes, layouts),
        locations(module, sources, output, options),
        callsCDirectly(canCallCDirectly(module, control)) {}

  const ir::Module& module;
  const analysis::HiddenControl control;
  llvm::Module& output;
  Runtime runtime;
  Prototypes prototypes;
  Layouts layouts;
  AliasTags aliasTags;
  StaticData data;
  Locations locations;
  const bool callsCDirectly;
};

} // namespace ingot::backend
