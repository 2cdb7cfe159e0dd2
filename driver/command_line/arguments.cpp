#include "driver/command_line/arguments.h"

#include "codegen/passes/pipeline.h"
#include "driver/c_library.h"
#include "driver/command_line/console.h"
#include "driver/input.h"
#include "driver/large_stack.h"
#include "frontend/ir/text/reader.h"
#include "frontend/languages.h"
#include "frontend/support/colours.h"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/Threading.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace ingot::driver {
namespace {

namespace po = boost::program_options;

/// One of the words that an option accepts.
template <typename T>
struct Choice {
  std::string_view name;
  T value;
};

template <typename T>
using Choices = std::vector<Choice<T>>;

struct CommandHelp {
  Command command;
  std::string_view usage;
  std::string_view summary;
};

const Choices<CommandHelp> kCommands = {
    {"build",
     {Command::Build, "[OPTION...] FILE [OBJECT...]",
      "Compile FILE to a static executable, linked with any .o and .a files."}},
    {"run",
     {Command::Run, "[OPTION...] FILE [ARG...]",
      "Compile FILE and run it. Everything after FILE belongs to the program."}},
    {"check", {Command::Check, "[OPTION...] FILE", "Report FILE's errors and warnings."}},
    {"repl", {Command::Repl, "[OPTION...]", "Evaluate what you type, and print the results."}},
    {"config",
     {Command::Config, "--libs [--target ARCH] [--dynamic]",
      "Print what cc needs to link an object file or a library."}},
};

constexpr std::string_view kDefaultReplLanguage = "scheme";

const Choices<Emit> kEmitKinds = {
    {"exe", Emit::Executable}, {"lib", Emit::Library}, {"obj", Emit::Object},
    {"asm", Emit::Assembly},   {"llvm", Emit::LlvmIr}, {"ir", Emit::TypedIr},
};

const Choices<unsigned> kLevels = {{"0", 0}, {"1", 1}, {"2", 2}, {"3", 3}};

const Choices<backend::Cpu> kCpus = {
    {"generic", backend::Cpu::Generic},
    {"native", backend::Cpu::Native},
};

Choices<MessageStyle> messageStyles() {
  bool hasColours = coloursOfStderr() == Colours::Terminal;
  return {{"text", hasColours ? MessageStyle::Coloured : MessageStyle::Plain},
          {"json", MessageStyle::Json}};
}

Choices<const Language*> languageChoices() {
  Choices<const Language*> choices;
  for (const Language* language : languages())
    choices.push_back({language->name, language});
  return choices;
}

Choices<const Target*> targetChoices() {
  Choices<const Target*> choices;
  for (const Target& target : kTargets)
    choices.push_back({target.name, &target});
  return choices;
}

Choices<std::string_view> printablePasses() {
  Choices<std::string_view> choices = {{"lower", "lower"}};
  for (std::string_view name : passes::passNames())
    choices.push_back({name, name});
  return choices;
}

Choices<std::string_view> skippablePasses() {
  Choices<std::string_view> choices = printablePasses();
  std::erase_if(choices, [](const auto& pass) { return !passes::isOptionalPass(pass.name); });
  return choices;
}

template <typename T>
std::string listOf(const Choices<T>& choices) {
  std::vector<std::string_view> names;
  for (const Choice<T>& choice : choices)
    names.push_back(choice.name);
  return alternatives(names);
}

template <typename T>
T choose(const std::string& what, std::string_view word, const Choices<T>& choices) {
  for (const Choice<T>& choice : choices) {
    if (choice.name == word)
      return choice.value;
  }
  fail(Status::Usage, what + " must be " + listOf(choices) + ", not " + quote(word));
}

/// Takes a list with commas, which may be empty.
std::vector<std::string> choosePasses(std::string_view list) {
  Choices<std::string_view> choices = printablePasses();
  choices.erase(choices.begin());
  std::vector<std::string> names;
  if (!list.empty()) {
    for (const std::string_view name : llvm::split(list, ','))
      names.emplace_back(choose("each of --passes", name, choices));
  }
  return names;
}

unsigned numberIn(const std::string& what, const std::string& word, unsigned least) {
  unsigned number = 0;
  if (llvm::StringRef(word).getAsInteger(10, number) || number < least)
    fail(Status::Usage,
         what + " must be a whole number from " + std::to_string(least) + ", not " + quote(word));
  return number;
}

po::options_description describeOptions(Command command) {
  constexpr unsigned kWidth = 80;
  po::options_description options("Options", kWidth);
  auto add = [&](const char* name, const char* valueName, const std::string& help) {
    options.add_options()(name, po::value<std::string>()->value_name(valueName), help.c_str());
  };

  const std::string targets =
      listOf(targetChoices()) + " (default: " + std::string(hostTarget().name) + ")";

  if (command == Command::Config) {
    options.add_options()(
        "libs", "the flags and libraries that follow the file of --emit obj or --emit lib");
    add("target", "ARCH", targets);
    options.add_options()("dynamic", "for an executable that uses shared libraries");
    options.add_options()("help,h", "show this help");
    return options;
  }
  if (command == Command::Build) {
    add(",o", "OUT",
        "where to write; - is stdout (default: FILE's name without its "
        "extension, in the current folder)");
    add("emit", "KIND",
        "what to write: exe (default), lib (libNAME.a and NAME.h, for C), obj (.o), asm (.s), "
        "llvm (.ll) or the typed ir (.ir)");
    add("depfile", "FILE", "also write a rule for make or ninja, with the files that were read");
  }
  if (command == Command::Run)
    options.add_options()("eval", "start at once, in the evaluator, instead of compiling");
  std::string_view byDefault =
      command == Command::Repl ? kDefaultReplLanguage : "by FILE's extension";
  add("lang", "LANG", languageNames() + " (default: " + std::string(byDefault) + ")");
  add(",I", "DIR", "look for libraries in DIR, before the folders of INGOT_LIBRARY_PATH");
  options.add_options()("help,h", "show this help");
  if (command == Command::Repl)
    return options;

  add("target", "ARCH", targets);
  add("cpu", "CPU",
      "generic (default) runs on any CPU of the architecture; native is tuned for "
      "this one");
  add(",O", "LEVEL", "optimise at level 0 to 3 (default: 2); every level keeps every check");
  options.add_options()(",g", "add debug information; with -O0, for variables too");
  add("jobs,j", "N", "generate code on at most N cores (default: all)");
  add("diagnostics", "STYLE", "text (default), or json for one object a line");
  add(",W", "error", "-Werror: treat each warning as an error");
  options.add_options()("time-passes", "print the time that each pass and stage takes");
  options.add_options()("remarks", "say where a loop still boxes, checks or calls indirectly");
  if (command != Command::Check) {
    options.add_options()("dynamic", "link against the system's shared libraries");
    add(",l", "NAME", "link the C library libNAME.a, or with --dynamic libNAME.so");
    add(",L", "DIR", "look for C libraries in DIR, before the system's folders");
  }
  add("print-after", "PASS",
      "print the typed IR after each run of PASS: " + listOf(printablePasses()));
  add("skip-pass", "PASS", "leave out an optional pass");
  add("passes", "A,B", "run just these passes, in this order, as on the text of --lang ir");
  add("part-size", "N", "cut even a small program into parts, of about N instructions");
  options.add_options()("verify", "check the IR after every pass, as INGOT_VERIFY=1 does");
  return options;
}

[[noreturn]] void answer(const std::string& text) {
  print(text);
  std::exit(EXIT_SUCCESS);
}

std::string overview() {
  auto column = [](std::string_view name) {
    std::string text = "  " + std::string(name);
    text.resize(std::max<size_t>(text.size() + 1, 13), ' ');
    return text;
  };

  std::ostringstream text;
  text << "ingot compiles a script to one small, static, fast executable.\n\n"
       << "Usage: ingot COMMAND [OPTION...] FILE\n\nCommands:\n";
  for (const auto& [name, help] : kCommands)
    text << column(name) << help.summary << '\n';
  text << "\nLanguages:\n";
  for (const Language* language : languages()) {
    text << column(language->name);
    for (std::string_view extension : language->extensions)
      text << extension << (extension == language->extensions.back() ? '\n' : ' ');
  }
  text
      << "\nExamples:\n"
      << "  ingot run hello.lox\n"
      << "  ingot build hello.lox -o hello --target aarch64\n"
      << "  ingot build hello.lox --emit llvm -o -\n\n"
      << "'ingot COMMAND --help' lists a command's options; 'ingot --version' gives the version.\n";
  return text.str();
}

std::string helpFor(std::string_view name, const CommandHelp& help) {
  bool takesFile = help.usage.find("FILE") != std::string_view::npos;
  std::ostringstream text;
  text << "Usage: ingot " << name << ' ' << help.usage << "\n\n"
       << help.summary << '\n'
       << (takesFile ? "FILE - is stdin, and needs --lang.\n" : "") << '\n'
       << describeOptions(help.command);
  return text.str();
}

bool isObject(const std::string& path) {
  return path.ends_with(".o") || path.ends_with(".a") || path.ends_with(".so");
}

/// Takes the objects out of the operands. For `run`, those after the source are the program's.
void takeObjects(std::vector<std::string>& operands, Options& options) {
  std::vector<std::string> others;
  for (std::string& operand : operands) {
    const bool isArgument = options.command == Command::Run && !others.empty();
    (isObject(operand) && !isArgument ? options.objects : others).push_back(std::move(operand));
  }
  operands = std::move(others);
  const bool links = options.command != Command::Check && options.emit == Emit::Executable;
  if (!options.objects.empty() && (!links || options.evaluates))
    fail(Status::Usage, quote(options.objects[0]) + " can be linked only into an executable");
}

/// A step for Boost's parser that puts `--` before the first word that is not an option or an
/// object. The parser also shows it each option's value, alone, and that must be left as it is.
std::vector<po::option> stopAtFirstOperand(std::vector<std::string>& words) {
  if (words.size() > 1 && !isObject(words[0]) &&
      (words[0] == kStandardStream || !words[0].starts_with('-')))
    words.insert(words.begin(), "--");
  return {};
}

/// The options and operands in order. An operand has no key.
std::vector<po::option> split(Command command, std::vector<std::string> words) {
  // Boost takes an empty value only as a word of its own. After `run`, this may be the program's.
  if (const auto empty = std::ranges::find(words, "--passes=");
      empty != words.end() && command != Command::Run) {
    empty->pop_back();
    words.emplace(empty + 1);
  }

  namespace style = po::command_line_style;
  po::options_description description = describeOptions(command);
  po::command_line_parser parser(words);
  // An abbreviation would stop working as soon as a new option began the same way.
  parser.options(description).style(style::unix_style & ~style::allow_guessing);
  if (command == Command::Run)
    parser.extra_style_parser(stopAtFirstOperand);
  try {
    return parser.run().options;
  } catch (po::error_with_option_name& error) {
    // Boost would show an option of one letter with two dashes.
    if (error.get_option_name().size() == std::string_view("--o").size())
      error.set_prefix(style::allow_dash_for_short);
    fail(Status::Usage, error.what());
  }
}

/// Where an option that takes one value is repeated, the last one counts.
void applyOption(const std::string& key, const std::string& value, Options& options) {
  if (key == "-o")
    options.output = value;
  else if (key == "emit")
    options.emit = choose("--emit", value, kEmitKinds);
  else if (key == "depfile")
    options.depfile = value;
  else if (key == "jobs")
    options.jobs = numberIn("--jobs", value, 1);
  else if (key == "part-size")
    options.partSize = numberIn("--part-size", value, 1);
  else if (key == "diagnostics")
    options.messageStyle = choose("--diagnostics", value, messageStyles());
  else if (key == "-W")
    options.refusesWarnings = choose("the word after -W", value, Choices<bool>{{"error", true}});
  else if (key == "lang")
    options.language =
        value == ir::kText.name ? &ir::kText : choose("--lang", value, languageChoices());
  else if (key == "-I")
    options.searchPath.push_back(value);
  else if (key == "-l")
    options.linkedLibraries.push_back(value);
  else if (key == "-L")
    options.linkFolders.push_back(value);
  else if (key == "target")
    options.target = choose("--target", value, targetChoices());
  else if (key == "cpu")
    options.cpu = choose("--cpu", value, kCpus);
  else if (key == "-O")
    options.level = choose("the level after -O", value, kLevels);
  else if (key == "print-after")
    options.printedPasses.emplace_back(choose("--print-after", value, printablePasses()));
  else if (key == "skip-pass")
    options.skippedPasses.emplace_back(choose("--skip-pass", value, skippablePasses()));
}

void applySwitch(const std::string& key, Options& options) {
  if (key == "verify")
    options.verify = true;
  else if (key == "eval")
    options.evaluates = true;
  else if (key == "dynamic")
    options.isDynamic = true;
  else if (key == "remarks")
    options.remarks = true;
  else if (key == "-g")
    options.writesDwarf = true;
  else if (key == "time-passes")
    options.timesPasses = true;
}

void applyEnvironment(Options& options) {
  if (options.jobs == 0)
    options.jobs = llvm::hardware_concurrency().compute_thread_count();
  if (isShortOfAddresses())
    options.jobs = 1;

  if (const char* megabytes = std::getenv("INGOT_CACHE_MB"); megabytes && *megabytes)
    options.cacheSize = uint64_t{numberIn("INGOT_CACHE_MB", megabytes, 0)} << 20;

  if (const char* verify = std::getenv("INGOT_VERIFY"))
    options.verify |= std::string_view(verify) == "1";

  if (const char* path = std::getenv("INGOT_LIBRARY_PATH")) {
    std::istringstream folders(path);
    for (std::string folder; std::getline(folders, folder, ':');) {
      if (!folder.empty())
        options.searchPath.push_back(folder);
    }
  }
}

std::string defaultOutput(const Options& options) {
  bool isStdin = options.input == kStandardStream;
  std::string stem = isStdin ? "a" : std::filesystem::path(options.input).stem().string();
  if (stem == kStandardStream)
    stem.insert(0, "./");
  switch (options.emit) {
  case Emit::Executable:
    return isStdin ? stem + ".out" : stem;
  case Emit::Library:
    return "lib" + stem + ".a";
  case Emit::Object:
    return stem + ".o";
  case Emit::Assembly:
    return stem + ".s";
  case Emit::LlvmIr:
    return stem + ".ll";
  case Emit::TypedIr:
    // The usual name would be the input's.
    return options.language == &ir::kText ? std::string(kStandardStream) : stem + ".ir";
  }
  return stem;
}

void completeForRepl(Options& options, const std::vector<std::string>& operands) {
  if (!operands.empty())
    fail(Status::Usage, "'repl' takes no file, but was given " + quote(operands[0]));
  options.input = "ingot";
  if (!options.language)
    options.language = choose("--lang", kDefaultReplLanguage, languageChoices());
  if (!options.language->startSession)
    fail(Status::Usage, std::string(options.language->name) + " has no REPL");
}

void checkCombinations(const Options& options) {
  if (options.input == kStandardStream && !options.language)
    fail(Status::Usage, "source from stdin needs --lang, which can be " + languageNames());
  if (options.cpu == backend::Cpu::Native && !options.target->isHost())
    fail(Status::Usage, "--cpu native cannot be used with a --target other than this machine's");
  if (options.evaluates && !options.target->isHost())
    fail(Status::Usage, "--eval cannot be used with a --target other than this machine's");
  if (options.evaluates && options.messageStyle == MessageStyle::Json)
    fail(Status::Usage, "--eval cannot be used with --diagnostics=json; use 'ingot check'");
  if (options.evaluates && (options.language == &ir::kText || options.chosenPasses))
    fail(Status::Usage, "--eval takes neither IR text nor --passes");
  if (options.evaluates && options.showsWork())
    fail(Status::Usage, "--eval runs no passes, so there is nothing to print, time or remark on");
  if (options.isDynamic && (options.evaluates || options.emit != Emit::Executable))
    fail(Status::Usage, "--dynamic is only for linking an executable");
  if (options.emit == Emit::Library)
    checkLibraryOutput(options);
  if (!options.depfile.empty() && options.output == kStandardStream)
    fail(Status::Usage, "--depfile needs an output that is a file");
  if (!options.depfile.empty() && options.depfile == options.output)
    fail(Status::Usage, "the depfile and the output are both " + quote(options.output));
}

} // namespace

void parseCommandLine(std::vector<std::string> words, Options& options) {
  options.messageStyle = messageStyles().front().value;
  if (words.empty())
    fail(Status::Usage, "no command given; try 'ingot run FILE' or 'ingot --help'");
  std::string name = words[0];
  words.erase(words.begin());
  if (name == "--help" || name == "-h" || name == "help")
    answer(words.empty() ? overview()
                         : helpFor(words[0], choose("the command", words[0], kCommands)));
  if (name == "--version")
    answer("ingot " INGOT_VERSION " (LLVM " LLVM_VERSION_STRING ", " INGOT_HOST ")\n");

  CommandHelp help = choose("the command", name, kCommands);
  options.command = help.command;
  std::vector<std::string> operands;
  for (const po::option& option : split(options.command, words)) {
    if (option.string_key.empty()) {
      operands.push_back(option.value[0]);
      continue;
    }
    llvm::append_range(options.optionWords, option.original_tokens);
    if (option.string_key == "help")
      answer(helpFor(name, help));
    else if (option.value.empty())
      applySwitch(option.string_key, options);
    else if (option.string_key == "passes")
      options.chosenPasses = choosePasses(option.value[0]);
    else if (option.value[0].empty())
      fail(Status::Usage, quote(option.original_tokens[0]) + " needs a value that is not empty");
    else
      applyOption(option.string_key, option.value[0], options);
  }
  applyEnvironment(options);

  if (options.command == Command::Config) {
    if (!operands.empty() || !llvm::is_contained(options.optionWords, "--libs"))
      fail(Status::Usage, "use 'ingot config " + std::string(help.usage) + "'");
    return;
  }
  if (options.command == Command::Repl) {
    completeForRepl(options, operands);
    return;
  }
  takeObjects(operands, options);
  if (operands.empty())
    fail(Status::Usage, "no source file given; see 'ingot " + name + " --help'");
  if (operands.size() > 1 && options.command != Command::Run)
    fail(Status::Usage, quote(name) + " takes one source file, but " + quote(operands[1]) +
                            " follows " + quote(operands[0]));
  options.input = operands[0];
  if (!options.language && options.input.ends_with(ir::kText.extensions.front()))
    options.language = &ir::kText;
  options.programArguments.assign(operands.begin() + 1, operands.end());

  if (options.command == Command::Build && options.output.empty())
    options.output = defaultOutput(options);
  checkCombinations(options);
}

} // namespace ingot::driver
