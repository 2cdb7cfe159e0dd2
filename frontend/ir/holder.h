// The parts of a session that keep each other, and values of the running program, alive.
//
// They are shared pointers, so most are freed as soon as they are dropped. But they also form
// cycles, some of them through the heap: an environment has a variable whose value is that
// environment. So each says what it holds, and a full collection finds those that only dead objects
// and each other refer to: see runtime/eval/kept_values.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace ingot {

/// Keeps a value alive, and is the index by which `ir::Module::liveValue` finds it.
using Kept = std::shared_ptr<const uint32_t>;

/// Only `std::make_shared` makes one.
class Holder : public std::enable_shared_from_this<Holder> {
public:
  struct Visitor {
    std::function<void(Holder& held)> holder;
    std::function<void(const Kept& held)> value;
  };

  Holder();
  Holder(const Holder&) = delete;
  Holder& operator=(const Holder&) = delete;
  virtual ~Holder();

  /// Visits once for each shared pointer that it has. What one that it leaves out points to is
  /// alive for as long as that pointer is.
  virtual void forEachHeld(const Visitor& visit) const = 0;
  /// Drops its pointers to holders. Nothing but its destructor follows.
  virtual void letGo() = 0;

  /// Counts memory that it has outside the heap, which brings the next full collection nearer.
  void weigh(std::ptrdiff_t bytes);
  static size_t totalWeight();

  /// Every one that exists, in no order.
  static std::span<Holder* const> all();
  /// Where it is in that.
  size_t position() const { return position_; }

private:
  size_t position_;
  size_t weight_ = 0;
};

} // namespace ingot
