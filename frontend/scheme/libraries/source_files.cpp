#include "frontend/scheme/libraries/source_files.h"

#include "frontend/reader/scheme_lexer.h"
#include "frontend/scheme/expand/expander.h"
#include "frontend/support/links.h"

#include <cctype>
#include <filesystem>
#include <ranges>
#include <utility>

namespace ingot::scheme {
namespace {

using std::filesystem::path;

constexpr uint32_t kMaxIncludeDepth = 100;
constexpr const char* kBuiltinFolder = "<built-in>/";
constexpr int kHighestSrfi = 299;
/// In the order in which they are tried.
constexpr std::array kLibraryExtensions = {".sld", ".ingot.sls", ".sls", ".chezscheme.sls",
                                           ".ss",  ".scm",       ".sch", ".sc"};

/// The name of the library that a text starts with, as a path such as `a/b`.
std::optional<std::string> stemOfFirstLibrary(std::string_view text) {
  reader::TextSource source(text);
  reader::SchemeLexer lexer(source);
  if (lexer.next().kind != reader::TokenKind::OpenList)
    return std::nullopt;
  const std::string head = lexer.next().datum.text;
  if (head != "library" && head != "define-library")
    return std::nullopt;
  lexer.next();
  path stem;
  for (auto part = lexer.next(); part.kind == reader::TokenKind::Atom; part = lexer.next())
    stem /= part.datum.text;
  return stem;
}

/// The stem itself, and how R6RS's packages spell it on any file system: `srfi/%3a1` for `srfi/:1`.
std::vector<std::string> spellingsOf(const std::string& stem) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string encoded;
  for (const char c : stem) {
    const auto byte = static_cast<uint8_t>(c);
    if (std::isalnum(byte) != 0 || std::string_view("/+-._").find(c) != std::string_view::npos)
      encoded += c;
    else
      encoded += {'%', kDigits[byte / kDigits.size()], kDigits[byte % kDigits.size()]};
  }
  if (encoded == stem)
    return {stem};
  return {stem, encoded};
}

} // namespace

void SourceFiles::setProgram(FileId file) {
  const path program = context_.sources[file].path;
  programFolders_ = {realFolderOf(program)};
  if (program.parent_path() != programFolders_.front())
    programFolders_.push_back(program.parent_path());
}

void SourceFiles::setLibrary(FileId file, const std::string& stem) {
  const path library = context_.sources[file].path;
  std::error_code ignored;
  const std::string whole = absolute(library, ignored).lexically_normal();
  if (std::ranges::none_of(kLibraryExtensions, [&](const char* extension) {
        return whole.ends_with('/' + stem + extension);
      }))
    return;
  path root = library.parent_path();
  for (auto depth = std::ranges::count(stem, '/'); depth > 0; --depth)
    root /= "..";
  programFolders_ = {root.lexically_normal()};
}

void SourceFiles::useManifest(const Manifest& manifest) {
  manifest_ = &manifest;
  builtinSrfis_ = manifest.srfis;
}

bool SourceFiles::isRunByProgram(const std::string& unit) const {
  return isCarried() && std::ranges::count(manifest_->units, unit) > 0;
}

Manifest SourceFiles::describeFiles(std::span<const FileId> files, bool hasAllBuiltins) {
  Manifest manifest = {.searchPath = searchPath(), .srfis = builtinSrfis()};
  for (const FileId file : files) {
    const SourceFile& source = context_.sources[file];
    manifest.files.emplace(source.path, source.text);
    if (const path folder = realFolderOf(source.path); folder != path(source.path).parent_path())
      manifest.realFolders.emplace(source.path, folder);
  }
  if (hasAllBuiltins) {
    for (const auto line : builtinText("").value_or("") | std::views::split('\n')) {
      const std::string name(line.begin(), line.end());
      manifest.files.emplace(kBuiltinFolder + name, builtinText(name).value_or(""));
    }
  }
  return manifest;
}

std::optional<std::string_view> SourceFiles::carriedText(const std::string& path) const {
  if (!isCarried() || !manifest_->files.contains(path))
    return std::nullopt;
  return manifest_->files.at(path);
}

std::optional<std::string_view> SourceFiles::builtinText(const std::string& path) const {
  return isCarried() ? carriedText(kBuiltinFolder + path) : context_.builtinFile(path);
}

std::vector<std::string> SourceFiles::searchPath() const {
  if (isCarried())
    return manifest_->searchPath;
  std::vector<std::string> folders = programFolders_;
  folders.insert(folders.end(), context_.searchPath.begin(), context_.searchPath.end());
  return folders;
}

std::optional<SourceFiles::Location> SourceFiles::findLibrary(const std::string& stem,
                                                              bool prefersBuiltin) {
  std::optional<Location> builtin;
  if (builtinText(stem + ".sld"))
    builtin = {stem + ".sld", true};
  if (builtin && prefersBuiltin)
    return builtin;
  if (isCarried()) {
    if (const std::optional<Location> carried = findUsersLibrary(stem, true))
      return carried;
    if (builtin)
      return builtin;
  }
  const std::optional<Location> users = findUsersLibrary(stem, false);
  return users ? users : builtin;
}

std::optional<SourceFiles::Location> SourceFiles::findUsersLibrary(const std::string& stem,
                                                                   bool mustBeCarried) {
  for (const std::string& folder : searchPath())
    if (std::optional<Location> found = findInFolder(folder, stem, mustBeCarried))
      return found;
  return std::nullopt;
}

/// A portable project has a file for each system, and they need not agree on the library's name. So
/// one that starts with the very library is best.
std::optional<SourceFiles::Location>
SourceFiles::findInFolder(const std::string& folder, const std::string& stem, bool mustBeCarried) {
  std::optional<Location> nextBest;
  for (const std::string& spelling : spellingsOf(stem)) {
    for (const std::string_view extension : kLibraryExtensions) {
      Location candidate = {path(folder) / (spelling + std::string(extension))};
      if (mustBeCarried ? !carriedText(candidate.path) : !context_.sources.exists(candidate.path))
        continue;
      std::error_code ignored;
      candidate.file = loadUsersFile(candidate.path, ignored);
      const std::optional<std::string> first =
          candidate.file ? stemOfFirstLibrary(context_.sources[candidate.file].text) : std::nullopt;
      if (first == stem)
        return candidate;
      // Programs have most of the extensions too. And a project's `(a rnrs)`, in `rnrs.sls` beside
      // its tests, is not meant to take the place of `(rnrs)`.
      const bool mayHoldIt = first ? !builtinText(stem + ".sld") : extension.ends_with(".sls");
      if (!nextBest && (mayHoldIt || extension == ".sld"))
        nextBest = candidate;
    }
  }
  return nextBest;
}

FileId SourceFiles::loadUsersFile(const std::string& path, std::error_code& error) {
  const std::optional<std::string_view> text = carriedText(path);
  return text ? context_.sources.add(path, std::string(*text)) : context_.sources.load(path, error);
}

const std::vector<std::string>& SourceFiles::builtinSrfis() {
  if (builtinSrfis_.empty())
    for (int number = 0; number <= kHighestSrfi; ++number)
      if (builtinText("srfi/" + std::to_string(number) + ".sld"))
        builtinSrfis_.push_back(std::to_string(number));
  return builtinSrfis_;
}

std::string SourceFiles::describeSearchPath() const {
  std::string text;
  for (const std::string& folder : searchPath())
    text += (text.empty() ? "" : ", ") + inQuotes(folder.empty() ? "." : folder);
  return text;
}

SyntaxList SourceFiles::read(FileId file, bool foldsCase) {
  // Only the first reading adds to the allowance, so that includes cannot multiply without end.
  const SourceFile& source = context_.sources[file];
  if (readPaths_.insert(source.path).second)
    limits_.allowFor(source.text.size());
  else
    limits_.spend(Limits::kFileCost + source.text.size(), {file, 0, 0});
  return syntax_.read(context_.sources, file, foldsCase);
}

void SourceFiles::tieToRegion(FileId file) {
  if (!context_.hasGlobal)
    return;
  origins_[file] = {};
  const auto remove = [&sources = context_.sources](const FileId* held) {
    sources.remove(*held);
    delete held;
  };
  syntax_.region().keepObject(std::shared_ptr<const FileId>(new FileId(file), remove));
  syntax_.region().weigh(std::ssize(context_.sources[file].text));
}

SyntaxList SourceFiles::readAtRunTime(const std::string& path) {
  std::error_code error;
  const FileId file = context_.sources.load(path, error);
  if (!file)
    reject({}, "load: cannot read " + inQuotes(path) + ": " + error.message());
  tieToRegion(file);
  return syntax_.read(context_.sources, file);
}

FileId SourceFiles::load(const Location& location, Span user) {
  if (location.file)
    return location.file;
  std::error_code error = std::make_error_code(std::errc::no_such_file_or_directory);
  FileId file;
  if (!location.isBuiltin) {
    file = loadUsersFile(location.path, error);
  } else if (std::optional<std::string_view> text = builtinText(location.path)) {
    file = context_.sources.add(kBuiltinFolder + location.path, std::string(*text));
    origins_[file].builtinPath = location.path;
  }
  if (!file)
    reject(user, "cannot read " + inQuotes(location.path) + ": " + error.message());
  return file;
}

std::string SourceFiles::findBeside(const std::string& includer, const std::string& name) {
  const path besideLink = path(includer).parent_path() / name;
  if (carriedText(includer)) {
    const auto folder = manifest_->realFolders.find(includer);
    if (folder == manifest_->realFolders.end())
      return besideLink;
    const path besideFile = path(folder->second) / name;
    return carriedText(besideFile) ? besideFile : besideLink;
  }
  const path besideFile = realFolderOf(includer) / name;
  return besideFile == besideLink || context_.sources.exists(besideFile) ? besideFile : besideLink;
}

std::vector<std::string> SourceFiles::placesFor(const Syntax* name, bool triesWorkingFolder) {
  const std::string& text = name->atom()->text;
  // What `eval` is given is in no file.
  std::vector<std::string> places = {
      name->span.file ? findBeside(context_.sources[name->span.file].path, text) : text};
  if (triesWorkingFolder)
    places.push_back(text);
  for (const std::string& folder : searchPath())
    places.push_back(path(folder) / text);
  return places;
}

SourceFiles::Location SourceFiles::findIncluded(const Syntax* name) {
  if (const std::string includer = std::as_const(origins_)[name->span.file].builtinPath;
      !includer.empty())
    return {(path(includer).parent_path() / name->atom()->text).lexically_normal(), true};
  const std::vector<std::string> places = placesFor(name, false);
  for (const std::string& place : places)
    if (carriedText(place))
      return {place};
  for (const std::string& place : places)
    if (context_.sources.exists(place))
      return {place};
  return {places.front()};
}

SyntaxList SourceFiles::readWithin(const Syntax* name, FileId file, bool foldsCase) {
  const Origin origin = std::as_const(origins_)[name->span.file];
  if (origin.includeDepth == kMaxIncludeDepth)
    Limits::exceed(name->span, "files are included more than " + std::to_string(kMaxIncludeDepth) +
                                   " deep; does one include or load itself?");
  origins_[file].includeDepth = origin.includeDepth + 1;
  origins_[file].isLoaded |= origin.isLoaded;
  return read(file, foldsCase);
}

SyntaxList SourceFiles::include(SyntaxSpan names, bool foldsCase) {
  SyntaxList forms;
  for (const Syntax* name : names) {
    if (name->atom(reader::DatumKind::String) == nullptr)
      reject(name->span, "expected the name of a file, as a string");
    const Location location = findIncluded(name);
    const FileId file = load(location, name->span);
    if (!location.isBuiltin)
      tieToRegion(file);
    const SyntaxList included = readWithin(name, file, foldsCase);
    forms.insert(forms.end(), included.begin(), included.end());
  }
  return forms;
}

/// An executable that expands its program again finds only what it carries, as its compiler did.
std::optional<SyntaxList> SourceFiles::readLoaded(const Syntax* name) {
  const auto isThere = [this](const std::string& candidate) {
    std::error_code ignored;
    return isCarried() ? carriedText(candidate).has_value()
                       : context_.sources.exists(candidate) &&
                             std::filesystem::is_regular_file(candidate, ignored);
  };
  for (const std::string& place : placesFor(name, true)) {
    for (const std::string& candidate : {place, place + ".scm"}) {
      if (!isThere(candidate))
        continue;
      const FileId file = load({candidate}, name->span);
      origins_[file].isLoaded = true;
      return readWithin(name, file, false);
    }
  }
  return std::nullopt;
}

SyntaxList spliceInclude(Expander& expander, const Use& use) {
  return expander.files.include(use.operands, false);
}

SyntaxList spliceIncludeCi(Expander& expander, const Use& use) {
  return expander.files.include(use.operands, true);
}

Expression* expandSearchPath(Expander& expander, const Use& use) {
  SyntaxList folders;
  for (const std::string& folder : expander.files.searchPath())
    folders.push_back(expander.syntax.atom({.kind = reader::DatumKind::String,
                                            .span = use.span,
                                            .text = folder.empty() ? "." : folder}));
  return expander.core.add(use.span, Quotation{expander.syntax.list(folders, use.span)});
}

} // namespace ingot::scheme
