// An integer as text, with no call and no memory from the system.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace ingot::runtime {

class DecimalDigits {
public:
  /// Works from the end, two digits at a time, so it need not count them first.
  explicit DecimalDigits(int64_t number) {
    uint64_t rest = number < 0 ? -static_cast<uint64_t>(number) : number;
    for (; rest >= 10; rest /= 100) {
      start_ -= 2;
      std::memcpy(&characters_[start_], kPairs[rest % 100].data(), 2);
    }
    if (rest != 0 || number == 0)
      characters_[--start_] = static_cast<char>('0' + rest);
    if (number < 0)
      characters_[--start_] = '-';
  }

  std::string_view view() const { return {characters_.begin() + start_, characters_.end()}; }

private:
  static constexpr auto kPairs = [] {
    std::array<std::array<char, 2>, 100> pairs{};
    for (size_t pair = 0; pair < pairs.size(); ++pair)
      pairs[pair] = {static_cast<char>('0' + (pair / 10)), static_cast<char>('0' + (pair % 10))};
    return pairs;
  }();

  std::array<char, 20> characters_{};
  size_t start_ = characters_.size();
};

} // namespace ingot::runtime
