// libcurl, loaded when it is first needed. It brings some thirty other libraries with it, and linking them would add a
// fifth to the time of every short command. For this folder's .cpp files alone.
#pragma once

#include <curl/curl.h>

namespace starshell::letter {

struct Libcurl {
  decltype(&curl_easy_cleanup) easy_cleanup;
  decltype(&curl_easy_getinfo) easy_getinfo;
  decltype(&curl_easy_init) easy_init;
  decltype(&curl_easy_perform) easy_perform;
  decltype(&curl_easy_setopt) easy_setopt;
  decltype(&curl_easy_strerror) easy_strerror;
  decltype(&curl_free) free;
  decltype(&curl_slist_append) slist_append;
  decltype(&curl_slist_free_all) slist_free_all;
  decltype(&curl_url) url;
  decltype(&curl_url_cleanup) url_cleanup;
  decltype(&curl_url_get) url_get;
  decltype(&curl_url_set) url_set;
};

// Started and ready. Throws std::runtime_error if the machine does not have it.
const Libcurl& libcurl();

}  // namespace starshell::letter
