// Prints the cursor that the X server shows: its size, its hot spot and the pixel there.
#include <X11/extensions/Xfixes.h>
#include <stdio.h>

int main(void) {
	XFixesCursorImage *c = XFixesGetCursorImage(XOpenDisplay(NULL));
	unsigned pixel = c->pixels[c->yhot * c->width + c->xhot];
	printf("%dx%d at %d,%d is %08x\n", c->width, c->height, c->xhot, c->yhot, pixel);
}
