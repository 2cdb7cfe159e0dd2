#include "codegen/llvm/machine/call_sites.h"

#include "codegen/llvm/emit/locations.h"
#include "codegen/llvm/machine/calls.h"
#include "codegen/llvm/machine/tables.h"

#include <llvm/CodeGen/AsmPrinterHandler.h>

namespace ingot::backend {
namespace {

static_assert(sizeof(abi::CallSite) == size_t{2} * kFieldSize);
static_assert(sizeof(abi::SourceFrame) == size_t{5} * kFieldSize);

class CallSiteTable : public llvm::AsmPrinterHandler {
public:
  explicit CallSiteTable(llvm::AsmPrinter& printer)
      : context_(printer.OutContext), out_(*printer.OutStreamer) {}

  void beginFunction(const llvm::MachineFunction* /*function*/) override {}
  void endFunction(const llvm::MachineFunction* /*function*/) override {}

  void beginInstruction(const llvm::MachineInstr* instruction) override {
    pending_ = leavesReturnAddress(*instruction) ? firstShownFrame(instruction->getDebugLoc().get())
                                                 : nullptr;
  }

  void endInstruction() override {
    if (!pending_)
      return;
    llvm::MCSymbol* returnAddress = context_.createTempSymbol("return");
    out_.emitLabel(returnAddress);
    sites_.push_back({returnAddress, labelOfFrame(pending_)});
  }

  void endModule() override {
    startRetainedTable(out_, abi::kCallSiteSection);
    for (const Site& site : sites_) {
      emitRelative(out_, site.returnAddress);
      emitRelative(out_, site.frame);
    }

    startTable(out_, kFrameSection);
    // The list grows as callers get their labels.
    for (size_t done = 0; done < frames_.size();) {
      auto [frame, label] = frames_[done++];
      out_.emitLabel(label);
      emitFrame(frame);
    }
    startTable(out_, ".rodata.ingot_frame_names");
    for (auto [text, label] : strings_) {
      out_.emitLabel(label);
      out_.emitBytes(text.str() + '\0');
    }
  }

private:
  struct Site {
    llvm::MCSymbol* returnAddress;
    llvm::MCSymbol* frame;
  };

  llvm::MCSymbol* labelOfFrame(const llvm::DILocation* frame) {
    llvm::MCSymbol*& label = frameLabels_[frame];
    if (frame && !label) {
      label = context_.createTempSymbol("frame");
      frames_.emplace_back(frame, label);
    }
    return label;
  }

  llvm::MCSymbol* labelOfString(llvm::StringRef text) {
    llvm::MCSymbol*& label = strings_[text];
    if (!label)
      label = context_.createTempSymbol("name");
    return label;
  }

  void emitFrame(const llvm::DILocation* frame) {
    emitRelative(out_, labelOfString(frame->getScope()->getSubprogram()->getName()));
    emitRelative(out_, labelOfString(frame->getFilename()));
    out_.emitInt32(frame->getLine());
    out_.emitInt32(columnOf(*frame));
    emitRelative(out_, labelOfFrame(firstShownFrame(frame->getInlinedAt())));
  }

  llvm::MCContext& context_;
  llvm::MCStreamer& out_;
  /// The frame of the call that is being written.
  const llvm::DILocation* pending_ = nullptr;
  std::vector<Site> sites_;
  std::vector<std::pair<const llvm::DILocation*, llvm::MCSymbol*>> frames_;
  llvm::DenseMap<const llvm::DILocation*, llvm::MCSymbol*> frameLabels_;
  llvm::MapVector<llvm::StringRef, llvm::MCSymbol*> strings_;
};

} // namespace

void addCallSiteTable(llvm::AsmPrinter& printer) {
  printer.addAsmPrinterHandler(std::make_unique<CallSiteTable>(printer));
}

} // namespace ingot::backend
