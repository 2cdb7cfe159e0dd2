// Line editing, history and completion, from libedit.
#pragma once

#include "frontend/ir/session.h"

#include <histedit.h>

namespace ingot::driver {

/// It lasts as long as the process.
class Terminal {
public:
  /// Each language has its own history, in a file of the home folder.
  Terminal(const Session& session, std::string_view language);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  /// A line with its newline, or several that were recalled; no text at the end of the input; or
  /// nothing after Ctrl-C. One that continues a piece joins the history's entry for that.
  std::optional<std::string> readLine(bool isContinued);

private:
  void remember(std::string_view line, bool isContinued);
  /// Gives what libedit is to do next.
  unsigned char complete();

  const Session& session_;
  EditLine* editor_;
  History* history_;
  std::string historyPath_;
  std::string prompt_;
  /// The newest entry, and its number unless it only repeats the one before.
  std::string entry_;
  std::optional<int> entryNumber_;
};

} // namespace ingot::driver
