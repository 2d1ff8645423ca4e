// Linked into every sanitized program, so that a report goes to a file whatever environment a test gives the program
// and whether or not the test looks at how it ended. scripts/sanitize fails if there is any such file.

#define REPORTS "log_exe_name=1:handle_abort=1:log_path='" STARSHELL_REPORTS "/report'"

extern "C" {

// Debian's libraries are not instrumented, so they do not keep a container's annotations up to date.
const char* __asan_default_options() { return REPORTS ":detect_container_overflow=0"; }

const char* __ubsan_default_options() { return REPORTS ":print_stacktrace=1"; }

const char* __lsan_default_options() { return "print_suppressions=0"; }

// Fontconfig keeps its caches for the life of the process, by offsets that do not look like pointers.
const char* __lsan_default_suppressions() { return "leak:libfontconfig.so\n"; }

const char* __tsan_default_options() { return REPORTS; }

// GLib locks with futexes of its own, which TSan cannot see.
const char* __tsan_default_suppressions() {
  return "called_from_lib:libglib-2.0.so\n"
         "called_from_lib:libgobject-2.0.so\n"
         "called_from_lib:libgmime-3.0.so\n";
}
}
