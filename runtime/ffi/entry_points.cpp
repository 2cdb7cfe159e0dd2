// An entry point is a stub of machine code that passes on its own address. All stubs are the same,
// so each page of them is written once, before it can be executed.
#include "runtime/ffi/entry_points.h"

#include "runtime/abi/failure.h"
#include "runtime/abi/primitives.h"
#include "runtime/gc/weak_table.h"
#include "runtime/objects/calls.h"

#include <cerrno>
#include <sys/mman.h>

namespace ingot::runtime {
namespace {

using abi::Address;
using abi::Value;

struct Stub {
#ifdef __x86_64__
  std::array<uint8_t, 16> code = {
      0x4c, 0x8d, 0x15, 0xf9, 0xff, 0xff, 0xff, // lea code(%rip), %r10
      0x41, 0xff, 0x62, 0x10,                   // jmp *16(%r10)
  };
#else
  std::array<uint32_t, 4> code = {
      0x1000'0011, // adr x17, code
      0xf940'0a30, // ldr x16, [x17, #16]
      0xd61f'0200, // br x16
  };
#endif
  void (*target)() = ingot_enter_from_c;
};

constinit gc::WeakTable ownersOfEntryPoints(gc::WeakTable::Key::Word);
constinit gc::Buffer<Address> freeStubs;
/// A list of those of the exports. It is a root once it is not absent.
constinit Value lastingOwners = abi::kAbsent;

void addStubs() {
  // No kernel that we run on has larger pages.
  constexpr size_t kSize = 64 * kKilobyte;
  void* pages = mmap(nullptr, kSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED)
    runOutOfMemory();
  const std::span stubs(static_cast<Stub*>(pages), kSize / sizeof(Stub));
  std::ranges::fill(stubs, Stub());
  if (mprotect(pages, kSize, PROT_READ | PROT_EXEC) != 0) {
    const int error = errno;
    munmap(pages, kSize);
    failWithErrno("the system does not let the program make code for C to call", error);
  }
  __builtin___clear_cache(static_cast<char*>(pages), static_cast<char*>(pages) + kSize);
  for (const Stub& stub : stubs)
    freeStubs.push(abi::addressOf(&stub));
}

} // namespace

void callEntryPoint(const Request& request, int64_t number) {
  const Value owner = abi::ingot_owner_of_entry_point(request.entryPoint);
  if (owner == abi::kAbsent)
    fail("C has called a procedure that is not defined yet, or was collected for want of a lock");
  const auto frame = static_cast<int64_t>(abi::addressOf(request.frame));
  call(owner.as<abi::Pair>()->car, Value::fixnum(frame), Value::fixnum(number));
  abi::ingot_hold_in_place(owner);
}

extern "C" {

uint64_t ingot_new_entry_point(Value owner) {
  admitCallbacks();
  const Held turn = ownersOfEntryPoints.takeTurn();
  if (freeStubs.isEmpty())
    addStubs();
  const Address stub = freeStubs.pop();
  ownersOfEntryPoints.add(owner, stub);
  const auto release = [](void* unused) { freeStubs.push(abi::addressOf(unused)); };
  gc::addFinalizer(owner, release, abi::at<void>(stub));
  return stub;
}

void ingot_own_entry_point(Value owner, uint64_t entryPoint) {
  admitCallbacks();
  const Value link = prepend(owner, abi::kEmptyList);
  const Held turn = ownersOfEntryPoints.takeTurn();
  ownersOfEntryPoints.add(owner, entryPoint);
  if (lastingOwners == abi::kAbsent) {
    lastingOwners = abi::kEmptyList;
    gc::addRoot(&lastingOwners);
  }
  link.as<abi::Pair>()->cdr = std::exchange(lastingOwners, link);
}

Value ingot_owner_of_entry_point(uint64_t entryPoint) {
  const Held turn = ownersOfEntryPoints.takeTurn();
  const auto* entry = ownersOfEntryPoints.find(entryPoint, [](const auto&) { return true; });
  return entry != nullptr ? entry->object : abi::kAbsent;
}

} // extern "C"
} // namespace ingot::runtime
