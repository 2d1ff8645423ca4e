#include "letter/libcurl.hpp"

#include <dlfcn.h>

#include <stdexcept>
#include <string>

namespace starshell::letter {
namespace {

void* must_find(void* found) {
  if (found != nullptr) return found;
  const char* const cause = dlerror();
  throw std::runtime_error(std::string("Mail needs libcurl (in Debian, libcurl4): ") + (cause != nullptr ? cause : ""));
}

Libcurl load_libcurl() {
  void* const library = must_find(dlopen("libcurl.so.4", RTLD_NOW));
  const auto find = [&]<class Function>(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(must_find(dlsym(library, name)));
  };
  Libcurl curl{};
  find(curl.easy_cleanup, "curl_easy_cleanup");
  find(curl.easy_getinfo, "curl_easy_getinfo");
  find(curl.easy_init, "curl_easy_init");
  find(curl.easy_perform, "curl_easy_perform");
  find(curl.easy_setopt, "curl_easy_setopt");
  find(curl.easy_strerror, "curl_easy_strerror");
  find(curl.free, "curl_free");
  find(curl.slist_append, "curl_slist_append");
  find(curl.slist_free_all, "curl_slist_free_all");
  find(curl.url, "curl_url");
  find(curl.url_cleanup, "curl_url_cleanup");
  find(curl.url_get, "curl_url_get");
  find(curl.url_set, "curl_url_set");

  decltype(&curl_global_init) start = nullptr;
  find(start, "curl_global_init");
  if (start(CURL_GLOBAL_DEFAULT) != CURLE_OK) throw std::runtime_error("libcurl cannot start.");
  return curl;
}

}  // namespace

const Libcurl& libcurl() {
  static const Libcurl loaded = load_libcurl();
  return loaded;
}

}  // namespace starshell::letter
