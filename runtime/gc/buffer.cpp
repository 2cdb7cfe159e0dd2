#include "runtime/gc/buffer.h"

#include <pthread.h>

namespace ingot::gc {
namespace {

struct Release {
  void (*release)(void*);
  void* owner;
  Release* earlier;
};

/// Its value is the thread's latest `Release`.
pthread_key_t releasesKey;

void runReleases(void* latest) {
  for (auto* each = static_cast<Release*>(latest); each != nullptr;) {
    each->release(each->owner);
    delete std::exchange(each, each->earlier);
  }
}

} // namespace

// A library's callers are threads too, which the runtime does not see ending.
void releaseWithThread(void (*release)(void*), void* owner) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, [] { pthread_key_create(&releasesKey, runReleases); });
  auto* earlier = static_cast<Release*>(pthread_getspecific(releasesKey));
  pthread_setspecific(releasesKey, new Release{release, owner, earlier});
}

} // namespace ingot::gc
