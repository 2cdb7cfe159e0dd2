// Memory for what the expander makes. A program is expanded in one region. A session has one for
// each piece of evaluated code, each environment and each of its variables, and each library of the
// user's. Whatever points into another region keeps that one.
#pragma once

#include "frontend/ir/holder.h"

#include <vector>

namespace ingot::scheme {

class Region : public Holder {
public:
  ~Region() override;

  std::shared_ptr<Region> shared() { return std::static_pointer_cast<Region>(shared_from_this()); }

  template <typename T>
  T* add(T object) {
    static_assert(alignof(T) <= alignof(void*));
    T* added = new (allocate(sizeof(T))) T(std::move(object));
    if constexpr (!std::is_trivially_destructible_v<T>)
      destructions_.push_back({added, [](void* dead) { static_cast<T*>(dead)->~T(); }});
    return added;
  }

  // Each makes something live at least as long as this region.
  void keep(Region& other);
  /// It must keep no region in turn.
  void keepObject(std::shared_ptr<const void> object);
  /// Gives a pointer that owns nothing, for the region's objects to have.
  Kept keepValue(Kept value);
  /// Undoes that, and gives the owning pointer back.
  Kept dropValue(const Kept& borrowed);

  void forEachHeld(const Visitor& visit) const override;
  void letGo() override { regions_.clear(); }

private:
  struct Destruction {
    void* object;
    void (*destroy)(void*);
  };

  void* allocate(size_t size);

  std::vector<std::shared_ptr<Holder>> regions_;
  std::vector<std::shared_ptr<const void>> objects_;
  std::vector<Kept> values_;
  std::vector<std::vector<void*>> chunks_;
  /// In words, of the last chunk.
  size_t room_ = 0;
  std::vector<Destruction> destructions_;
};

} // namespace ingot::scheme
