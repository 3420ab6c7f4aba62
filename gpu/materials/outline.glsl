// Draws round a sprite in the effect's colour, as wide as its margin.

// The work grows with the square of the width, so it stops at this many of the image's pixels.
const float WIDEST = 8.0;

vec4 shade(Fragment f) {
	float own = imageAt(f.uv).a, around = own, width = min(f.margin, WIDEST);
	float reach = ceil(width), stride = width / max(reach, 1.0);
	for (float y = -reach; y <= reach && around < 1.0; y++) {
		for (float x = -reach; x <= reach; x++) {
			if (x * x + y * y <= reach * reach) {
				around = max(around, imageAt(f.uv + vec2(x, y) * stride / f.size).a);
			}
		}
	}
	return f.color + f.effect * (around - own) * f.tint.a;
}
