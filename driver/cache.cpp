#include "driver/cache.h"

#include "driver/foreign_code.h"
#include "driver/output.h"
#include "frontend/support/fields.h"
#include "frontend/support/links.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>
#include <llvm/TargetParser/Host.h>

#include <algorithm>
#include <dlfcn.h>
#include <fcntl.h>
#include <set>
#include <sys/stat.h>
#include <unistd.h>

namespace ingot::driver {
namespace {

namespace fs = std::filesystem;

// A key and an entry are both lists of fields.

std::string digestOf(std::string_view bytes) {
  return llvm::toHex(llvm::BLAKE3::hash<20>(llvm::arrayRefFromStringRef(bytes)), true);
}

/// Against damage, as when the machine stops soon after an entry is written.
std::string checksumOf(llvm::StringRef bytes) {
  return std::to_string(llvm::xxh3_64bits(bytes));
}

/// Changes whenever the file does. It stands for the contents of a file that is too large to read
/// at every run.
std::string stampOf(const fs::path& path) {
  struct stat status = {};
  stat(path.c_str(), &status);
  return std::to_string(status.st_ino) + ' ' + std::to_string(status.st_size) + ' ' +
         std::to_string(status.st_ctim.tv_sec) + ' ' + std::to_string(status.st_ctim.tv_nsec);
}

std::vector<fs::path> filesIn(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; file != end; file.increment(error))
    files.push_back(file->path());
  return files;
}

std::set<fs::path> filesOfCompiler(const Target& target) {
  Dl_info llvmLibrary{};
  dladdr(reinterpret_cast<void*>(llvm::sys::getHostCPUName), &llvmLibrary);
  std::set<fs::path> files = {"/proc/self/exe", llvmLibrary.dli_fname, debuggerScriptPath()};
  for (const fs::path& file : filesIn(libraryFolder(target)))
    files.insert(file);
  return files;
}

std::string keyOfCompiler(const Options& options) {
  std::string key;
  for (const fs::path& file : filesOfCompiler(*options.target))
    addField(key, stampOf(file));
  addField(key, options.target->name);
  // Machines can share a home folder.
  addField(key, options.cpu == backend::Cpu::Native ? backend::describeHostCpu() : "");
  addField(key, std::to_string(options.level));
  addField(key, options.verify ? "verified" : "");
  return key;
}

std::string keyOf(const Options& options, const SourceFile& source) {
  std::string key = keyOfCompiler(options);
  for (const std::string& file : findForeignFiles(options))
    addField(key, stampOf(file));
  for (const std::vector<std::string>& list : {options.optionWords, options.searchPath}) {
    addField(key, std::to_string(list.size()));
    for (const std::string& word : list)
      addField(key, word);
  }

  std::error_code ignored;
  addField(key, fs::current_path(ignored).native());
  addField(key, std::to_string(static_cast<int>(options.messageStyle)));
  addField(key, source.path);
  addField(key, realFolderOf(source.path).native());
  addField(key, source.text);
  return digestOf(key);
}

/// Empty unless only this user can write there. The path goes through a descriptor, so it names the
/// folder that was checked whatever is renamed later.
fs::path openFolder() {
  llvm::SmallString<128> caches;
  if (!llvm::sys::path::cache_directory(caches) || !llvm::sys::path::is_absolute(caches))
    return {};
  const std::string folder = std::string(caches) + "/ingot";
  if (llvm::sys::fs::create_directories(folder, true, llvm::sys::fs::owner_all))
    return {};

  const int descriptor = open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
  struct stat status = {};
  const bool isPrivate = fstat(descriptor, &status) == 0 && status.st_uid == geteuid() &&
                         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  return isPrivate ? pathOfDescriptor(descriptor) : "";
}

/// Nothing if the entry is missing or damaged.
std::optional<std::string> readEntry(const fs::path& entry) {
  auto file = llvm::MemoryBuffer::getFile(entry.native(), /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false, /*IsVolatile=*/true);
  if (!file)
    return std::nullopt;
  std::string_view bytes = (*file)->getBuffer();
  if (const std::string_view checksum = takeField(bytes); checksum != checksumOf(bytes))
    return std::nullopt;
  return std::string(bytes);
}

void writeEntry(const fs::path& entry, const std::string& bytes) {
  std::string checksum;
  addField(checksum, checksumOf(bytes));
  replaceFile(entry, checksum + bytes, S_IRUSR | S_IWUSR);
}

void markAsUsed(const fs::path& entry) {
  utimensat(AT_FDCWD, entry.c_str(), /*times=*/nullptr, 0);
}

constexpr std::string_view kFound = "found";
constexpr std::string_view kMissing = "missing";
constexpr std::string_view kData = "data ";

std::string outcomeOfData(const std::string& path) {
  auto file = llvm::MemoryBuffer::getFile(path);
  return std::string(kData) + (file ? digestOf((*file)->getBuffer()) : "");
}

std::string outcomeOf(const Lookup& lookup, const Sources& sources) {
  if (lookup.isData)
    return outcomeOfData(lookup.path);
  // A link may come to lead to the same text, with other files beside it.
  if (lookup.file)
    return digestOf(sources[lookup.file].text) + realFolderOf(lookup.path).native();
  return std::string(lookup.isFound ? kFound : kMissing);
}

bool stillHolds(const std::string& path, std::string_view outcome) {
  Sources sources;
  std::error_code ignored;
  if (outcome.starts_with(kData))
    return fs::is_regular_file(path, ignored) && outcomeOfData(path) == outcome;
  if (outcome == kFound || outcome == kMissing || !fs::is_regular_file(path, ignored))
    sources.exists(path);
  else
    sources.load(path, ignored);
  return outcomeOf(sources.lookups().back(), sources) == outcome;
}

/// Removes the files that were used longest ago, until the rest fit.
void trim(const fs::path& folder, uint64_t sizeLimit) {
  std::vector<std::pair<fs::file_time_type, fs::path>> files;
  std::error_code error;
  for (const fs::path& file : filesIn(folder))
    files.emplace_back(fs::last_write_time(file, error), file);
  std::ranges::sort(files, std::greater());

  uint64_t total = 0;
  for (const auto& [time, file] : files) {
    const uint64_t size = fs::file_size(file, error);
    total += error ? 0 : size;
    if (total > sizeLimit)
      fs::remove(file, error);
  }
}

} // namespace

RunCache::RunCache(const Options& options, const SourceFile& source)
    : sizeLimit_(options.cacheSize), sourcePath_(source.path) {
  if (sizeLimit_ == 0 || options.showsWork())
    return;
  if (const fs::path folder = openFolder(); !folder.empty())
    entry_ = folder / keyOf(options, source);
}

std::optional<Product> RunCache::find() const {
  const std::optional<std::string> bytes = readEntry(entry_);
  if (!bytes)
    return std::nullopt;

  std::string_view fields = *bytes;
  Product product = {.bytes = std::string(takeField(fields)),
                     .warnings = std::string(takeField(fields))};
  while (!fields.empty()) {
    if (const std::string path(takeField(fields)); !stillHolds(path, takeField(fields)))
      return std::nullopt;
  }
  markAsUsed(entry_);
  return product;
}

void RunCache::store(const Product& product, const Sources& sources) const {
  if (entry_.empty() || !sources.isRepeatable)
    return;
  std::string fields;
  addField(fields, product.bytes);
  addField(fields, product.warnings);
  for (const Lookup& lookup : sources.lookups()) {
    if (lookup.path == sourcePath_)
      continue;
    addField(fields, lookup.path);
    addField(fields, outcomeOf(lookup, sources));
  }
  writeEntry(entry_, fields);
  trim(entry_.parent_path(), sizeLimit_);
}

fs::path PartCache::entryFor(std::string_view content) {
  std::call_once(opening_, [&] {
    if (options_.cacheSize != 0)
      folder_ = openFolder();
    keyOfCompiler_ = keyOfCompiler(options_);
  });
  return folder_.empty() ? "" : folder_ / (digestOf(keyOfCompiler_ + digestOf(content)) + ".part");
}

std::optional<std::string> PartCache::find(std::string_view content) {
  const fs::path entry = entryFor(content);
  std::optional<std::string> object = readEntry(entry);
  if (object)
    markAsUsed(entry);
  return object;
}

void PartCache::add(std::string_view content, std::string_view object) {
  if (const fs::path entry = entryFor(content); !entry.empty()) {
    const std::scoped_lock lock(mutex_);
    added_.emplace_back(entry, object);
  }
}

void PartCache::store() const {
  for (const auto& [entry, object] : added_)
    writeEntry(entry, object);
  if (!added_.empty())
    trim(folder_, options_.cacheSize);
}

} // namespace ingot::driver
