// Finds and reads the files of a program: its libraries, and what they include and load.
#pragma once

#include "frontend/ir/language.h"
#include "frontend/scheme/expand/expansion_limits.h"
#include "frontend/scheme/libraries/manifest.h"

#include <unordered_set>

namespace ingot::scheme {

class SourceFiles {
public:
  SourceFiles(FrontendContext& context, SyntaxArena& syntax, Limits& limits)
      : context_(context), syntax_(syntax), limits_(limits) {}

  /// Libraries are looked for beside this file before anywhere else. If it was reached through a
  /// link, the link's folder comes next.
  void setProgram(FileId file);
  /// Follows that. If the file is where `findLibrary` would find it, other libraries are looked for
  /// from the same folder.
  void setLibrary(FileId file, const std::string& stem);

  /// From now on the files that an executable carries come first, and no others are built in.
  void useManifest(const Manifest& manifest);
  bool isCarried() const { return manifest_ != nullptr; }
  /// Whether the manifest lists a top level of this name.
  bool isRunByProgram(const std::string& unit) const;
  /// A manifest with what `useManifest` needs to find these files again.
  Manifest describeFiles(std::span<const FileId> files, bool hasAllBuiltins);

  /// Where a library is.
  struct Location {
    /// For a built-in one, it is below runtime/lib.
    std::string path;
    bool isBuiltin = false;
    /// If it had to be read to be found.
    FileId file = {};
  };

  /// Looks for a relative path such as `a/b`, with any of the extensions of a library. With
  /// `prefersBuiltin`, no user's file can take the place of a built-in one.
  std::optional<Location> findLibrary(const std::string& stem, bool prefersBuiltin);
  /// By its path below runtime/lib.
  std::optional<std::string_view> builtinText(const std::string& path) const;
  /// The numbers of the SRFIs that runtime/lib has, in increasing order.
  const std::vector<std::string>& builtinSrfis();
  /// The folders that `findLibrary` tries.
  std::vector<std::string> searchPath() const;
  /// The same, for a message.
  std::string describeSearchPath() const;

  // These throw a SyntaxError.
  SyntaxList read(FileId file, bool foldsCase = false);
  /// For `load`, by a path from the working folder.
  SyntaxList readAtRunTime(const std::string& path);
  /// `user` is what asked for the file.
  FileId load(const Location& location, Span user);
  /// Reads the files that some strings name, each beside the file that holds it or else along the
  /// path of libraries.
  SyntaxList include(SyntaxSpan names, bool foldsCase);
  /// Likewise for the string of a `load`, which may also be relative to the working folder, and
  /// lack its `.scm`. It gives nothing if there is no such file.
  std::optional<SyntaxList> readLoaded(const Syntax* name);
  /// The bytes of the file that a string names, beside the file that holds it. It gives nothing if
  /// that is a source which the executable carries, since the file may be gone by then.
  std::optional<std::string> readEmbedded(const Syntax* name);
  /// In a session, makes a file last only as the current region does.
  void tieToRegion(FileId file);
  /// Whether a file came from `readLoaded`, or is included by one that did.
  bool isLoaded(FileId file) const { return origins_[file].isLoaded; }

private:
  struct Origin {
    /// Empty unless the file is built in.
    std::string builtinPath;
    uint32_t includeDepth = 0;
    bool isLoaded = false;
  };

  std::optional<Location> findUsersLibrary(const std::string& stem, bool mustBeCarried);
  std::optional<Location> findInFolder(const std::string& folder, const std::string& stem,
                                       bool mustBeCarried);
  FileId loadUsersFile(const std::string& path, std::error_code& error);
  /// Beside the including file itself, or else beside the link that led to it.
  std::string findBeside(const std::string& includer, const std::string& name);
  std::optional<std::string_view> carriedText(const std::string& path) const;
  /// The paths that a string may stand for, in order.
  std::vector<std::string> placesFor(const Syntax* name, bool triesWorkingFolder);
  Location findIncluded(const Syntax* name);
  /// Reads the file that a string in another has named.
  SyntaxList readWithin(const Syntax* name, FileId file, bool foldsCase);

  FrontendContext& context_;
  SyntaxArena& syntax_;
  Limits& limits_;
  const Manifest* manifest_ = nullptr;
  std::vector<std::string> programFolders_ = {""};
  SideTable<FileId, Origin> origins_;
  std::unordered_set<std::string> readPaths_;
  std::vector<std::string> builtinSrfis_;
  size_t embeddedSize_ = 0;
};

} // namespace ingot::scheme
