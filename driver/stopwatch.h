// Where the time of a build goes, for `--time-passes`.
#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

namespace ingot::driver {

class Stopwatch {
public:
  /// Charges a step with the CPU time that the calling thread has used since its last lap.
  void lap(std::string_view step);

  /// A line for each step, in the order of their first laps.
  std::string table() const;

private:
  using Seconds = std::chrono::duration<double>;

  struct Step {
    std::string name;
    Seconds time{};
    unsigned runs = 0;
  };

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  std::vector<Step> steps_;
};

} // namespace ingot::driver
