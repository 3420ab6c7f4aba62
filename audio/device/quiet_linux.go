package device

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>

typedef void (*alsa_logger)(const char *, int, const char *, int, const char *, ...);

static void discard(const char *file, int line, const char *function, int err, const char *format, ...) {}

// The library stays loaded, or it would forget the handler.
static void silence_alsa(void) {
	void *alsa = dlopen("libasound.so.2", RTLD_NOW);
	if (!alsa) return;
	int (*set)(alsa_logger) = dlsym(alsa, "snd_lib_error_set_handler");
	if (set) set(discard);
}
*/
import "C"

// silenceDriverLog stops ALSA printing dozens of lines to standard error when there is no card.
func silenceDriverLog() { C.silence_alsa() }
