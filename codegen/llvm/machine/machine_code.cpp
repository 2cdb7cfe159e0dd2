#include "codegen/llvm/machine/machine_code.h"

#include "codegen/llvm/machine/call_sites.h"
#include "codegen/llvm/machine/dead_registers.h"
#include "codegen/llvm/machine/frame_maps.h"
#include "codegen/llvm/machine/spared_passes.h"

#include <llvm/Analysis/RuntimeLibcallInfo.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/TargetRegistry.h>

namespace ingot::backend {
namespace {

/// Runs a function as a pass that leaves the blocks and their edges as they are.
template <typename Step>
class MachineStep : public llvm::MachineFunctionPass {
public:
  explicit MachineStep(Step step) : MachineFunctionPass(identity), step_(std::move(step)) {}

  void getAnalysisUsage(llvm::AnalysisUsage& usage) const override {
    usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool runOnMachineFunction(llvm::MachineFunction& function) override {
    step_(function);
    return true;
  }

private:
  static inline char identity = 0;
  Step step_;
};

} // namespace

// This is TargetMachine::addPassesToEmitFile in its steps, since that gives no hold on the printer.
llvm::Expected<std::string> generateCode(llvm::Module& module, llvm::TargetMachine& machine,
                                         llvm::CodeGenFileType fileType) {
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  LiveSlotsByFunction slots;
  machine.setFastISel(machine.getOptLevel() <= llvm::CodeGenOptLevel::Less);
  {
    SparingPassManager passes(machine);
    passes.add(new llvm::TargetLibraryInfoWrapperPass(module.getTargetTriple()));
    // Without this there is no memset or memcpy to call, and each becomes a loop over bytes.
    passes.add(new llvm::RuntimeLibraryInfoWrapper(module.getTargetTriple()));
    llvm::TargetPassConfig* config = machine.createPassConfig(passes);
    config->setDisableVerify(true);
    // Variables are described only where they have a slot for life.
    config->disablePass(&llvm::LiveDebugValuesID);
    // Every level runs these two: the first before the frame is laid out, and the second after the
    // last pass that could give a register a longer life.
    config->insertPass(&llvm::FixupStatepointCallerSavedID,
                       new MachineStep([&](llvm::MachineFunction& function) {
                         slots[&function.getFunction()] = findLiveSlots(function);
                       }));
    config->insertPass(&llvm::FEntryInserterID, new MachineStep(clearDeadRegisters));
    passes.add(config);
    auto* moduleInfo = new llvm::MachineModuleInfoWrapperPass(&machine);
    passes.add(moduleInfo);
    if (config->addISelPasses())
      return llvm::createStringError("LLVM has no instruction selector for the target");
    config->addMachinePasses();
    config->setInitialized();

    auto streamer =
        machine.createMCStreamer(stream, nullptr, fileType, moduleInfo->getMMI().getContext());
    if (!streamer)
      return streamer.takeError();
    llvm::AsmPrinter* printer = machine.getTarget().createAsmPrinter(machine, std::move(*streamer));
    addCallSiteTable(*printer);
    addFrameMapTable(*printer, slots);
    passes.add(printer);
    passes.add(llvm::createFreeMachineFunctionPass());
    passes.run(module);
  } // Destroying the printer flushes it.
  return std::string(bytes);
}

} // namespace ingot::backend
