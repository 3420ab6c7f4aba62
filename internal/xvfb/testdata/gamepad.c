// Stands in for the kernel's side of a gamepad, in a test process that preloads it.
//
// /dev/input becomes the folder $THRONG_GAMEPADS, where each device is a named pipe of input events.
// event0 is an Xbox 360 pad, and event1 is the same but of a make that nobody knows.
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static const char devices[] = "/dev/input";

static int pad = -1, unknown, delivered;

static int is_device(const char *path) { return strncmp(path, devices, sizeof devices - 1) == 0; }

static const char *redirect(const char *path, char moved[PATH_MAX]) {
	if (!is_device(path)) return path;
	snprintf(moved, PATH_MAX, "%s%s", getenv("THRONG_GAMEPADS"), path + sizeof devices - 1);
	return moved;
}

DIR *opendir(const char *path) {
	char moved[PATH_MAX];
	return REAL(opendir)(redirect(path, moved));
}

int inotify_add_watch(int fd, const char *path, uint32_t mask) {
	char moved[PATH_MAX];
	return REAL(inotify_add_watch)(fd, redirect(path, moved), mask);
}

int open(const char *path, int flags, ...) {
	char moved[PATH_MAX];
	va_list args;
	va_start(args, flags);
	int mode = va_arg(args, int);
	va_end(args);
	if (!is_device(path)) return REAL(open)(path, flags, mode);
	unknown = path[strlen(path) - 1] == '1';
	return pad = REAL(open)(redirect(path, moved), O_RDWR | O_NONBLOCK); // as a writer, it never reads an end
}

int close(int fd) {
	if (fd == pad) pad = -1;
	return REAL(close)(fd);
}

// Each poll gets one event, so that a tap lasts a frame however fast it was written.
ssize_t read(int fd, void *to, size_t size) {
	if (fd != pad) return REAL(read)(fd, to, size);
	if (delivered) {
		delivered = 0;
		errno = EAGAIN;
		return -1;
	}
	ssize_t got = REAL(read)(fd, to, size);
	delivered = got > 0;
	return got;
}

static void set_bits(unsigned char *bits, const int *codes) {
	for (; *codes >= 0; codes++) bits[*codes / 8] |= 1 << *codes % 8;
}

int ioctl(int fd, unsigned long request, ...) {
	va_list args;
	va_start(args, request);
	void *reply = va_arg(args, void *);
	va_end(args);
	if (fd != pad) return REAL(ioctl)(fd, request, reply);

	int size = _IOC_SIZE(request), axis = _IOC_NR(request) - _IOC_NR(EVIOCGABS(0));
	memset(reply, 0, size);
	if (request == EVIOCGID) {
		*(struct input_id *)reply = (struct input_id){BUS_USB, unknown ? 0x1234 : 0x045e, unknown ? 0x5678 : 0x028e, 0x0110};
	} else if (request == EVIOCGNAME(size)) {
		snprintf(reply, size, "Virtual pad");
	} else if (request == EVIOCGBIT(0, size)) {
		set_bits(reply, (int[]){EV_KEY, EV_ABS, -1});
	} else if (request == EVIOCGBIT(EV_KEY, size)) {
		set_bits(reply, (int[]){BTN_A, BTN_B, BTN_X, BTN_Y, BTN_TL, BTN_TR, BTN_SELECT, BTN_START, BTN_MODE, BTN_THUMBL, BTN_THUMBR, -1});
	} else if (request == EVIOCGBIT(EV_ABS, size)) {
		set_bits(reply, (int[]){ABS_X, ABS_Y, ABS_Z, ABS_RX, ABS_RY, ABS_RZ, ABS_HAT0X, ABS_HAT0Y, -1});
	} else if (request == EVIOCGABS(axis)) {
		int trigger = axis == ABS_Z || axis == ABS_RZ;
		*(struct input_absinfo *)reply = (struct input_absinfo){.minimum = trigger ? 0 : -32767, .maximum = 32767};
	}
	return 0;
}
