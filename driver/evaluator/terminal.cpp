#include "driver/evaluator/terminal.h"

#include "runtime/eval/workspace.h"
#include "runtime/os/waiting.h"

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <set>
#include <unistd.h>

namespace ingot::driver {
namespace {

constexpr int kHistoryLength = 1000;
constexpr size_t kMostNamesListed = 200;
constexpr size_t kListWidth = 78;

Terminal& terminalOf(EditLine* editor) {
  void* terminal = nullptr;
  el_get(editor, EL_CLIENTDATA, &terminal);
  return *static_cast<Terminal*>(terminal);
}

void listNames(const std::set<std::string>& names) {
  std::string text = "\n";
  size_t column = 0;
  for (const std::string& name : names) {
    if (column != 0)
      text += column + name.size() > kListWidth ? "\n" : "  ";
    column = (text.ends_with('\n') ? 0 : column + 2) + name.size();
    text += name;
  }
  if (names.size() > kMostNamesListed)
    text = '\n' + std::to_string(names.size()) + " names start like this";
  std::puts(text.c_str());
}

} // namespace

Terminal::Terminal(const Session& session, std::string_view language) : session_(session) {
  // Source is UTF-8 whatever the user's locale, and libedit drops what its own cannot decode.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  editor_ = el_init("ingot", stdin, stdout, stderr);
  history_ = history_init();
  HistEvent event;
  history(history_, &event, H_SETSIZE, kHistoryLength);
  history(history_, &event, H_SETUNIQUE, 1);
  if (const char* home = std::getenv("HOME"))
    historyPath_ = home + ("/.ingot_history_" + std::string(language));
  history(history_, &event, H_LOAD, historyPath_.c_str());

  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_SIGNAL, 1);
  el_set(editor_, EL_HIST, history, history_);
  el_set(editor_, EL_PROMPT, +[](EditLine* editor) { return terminalOf(editor).prompt_.data(); });
  el_set(
      editor_, EL_ADDFN, "complete", "Complete a name",
      +[](EditLine* editor, int /*key*/) { return terminalOf(editor).complete(); });
  el_set(editor_, EL_BIND, "^I", "complete", nullptr);
  el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_set(editor_, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  el_set(editor_, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
  el_source(editor_, nullptr);
}

std::optional<std::string> Terminal::readLine(bool isContinued) {
  prompt_ = session_.prompt(isContinued);
  abi::thread.takeRequest(abi::kInterruptRequest);
  // libedit would take a terminal that another program has left non-blocking to be at its end.
  fcntl(STDIN_FILENO, F_SETFL, fcntl(STDIN_FILENO, F_GETFL) & ~O_NONBLOCK);
  int count = 0;
  const char* line = runtime::waitingCall([&] { return el_gets(editor_, &count); });
  if (line == nullptr) {
    std::puts("");
    std::fflush(stdout);
    return abi::thread.isRequested(abi::kInterruptRequest) ? std::nullopt : std::optional("");
  }
  std::fflush(stdout);
  remember(line, isContinued);
  return line;
}

/// Each line is saved at once, since what it starts may end the process.
void Terminal::remember(std::string_view line, bool isContinued) {
  // With its last newline, an entry that is recalled would leave the cursor below it.
  if (line.ends_with('\n'))
    line.remove_suffix(1);
  entry_ = (isContinued ? entry_ + '\n' : "") + std::string(line);
  if (entry_.empty())
    return;

  HistEvent event;
  // The text of an entry that is deleted becomes the caller's.
  if (isContinued && entryNumber_ && history(history_, &event, H_DEL, *entryNumber_) == 0)
    std::free(const_cast<char*>(event.str));
  const bool isAdded = history(history_, &event, H_ENTER, entry_.c_str()) > 0;
  entryNumber_ = isAdded ? std::optional(event.num) : std::nullopt;
  history(history_, &event, H_SAVE, historyPath_.c_str());
}

unsigned char Terminal::complete() {
  const LineInfo* line = el_line(editor_);
  const std::string_view before(line->buffer, line->cursor);
  const std::string delimiters = " \t" + std::string(session_.delimiters());
  const std::string_view start = before.substr(before.find_last_of(delimiters) + 1);
  // With nothing to complete, a tab is indentation, as in text that is pasted.
  if (start.empty()) {
    el_insertstr(editor_, "  ");
    return CC_REFRESH;
  }

  std::set<std::string> names;
  const eval::Workspace::Turn turn;
  for (std::string& name : session_.names()) {
    if (name.starts_with(start))
      names.insert(std::move(name));
  }
  if (names.empty())
    return CC_ERROR;

  const std::string& first = *names.begin();
  size_t common = std::ranges::mismatch(first, *names.rbegin()).in1 - first.begin();
  while (isContinuationByte(first[common]))
    --common;
  if (common > start.size()) {
    el_insertstr(editor_, first.substr(start.size(), common - start.size()).c_str());
    return CC_REFRESH;
  }
  if (names.size() > 1)
    listNames(names);
  return names.size() > 1 ? CC_REDISPLAY : CC_NORM;
}

} // namespace ingot::driver
