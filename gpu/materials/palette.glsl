// Replaces each colour in the top row of Colors with the one under it, in the row that the first value names.

const int MOST_COLORS = 256;

// Premultiplying rounds, so a translucent pixel can be a step away from its colour.
const float TOLERANCE = 1.5 / 255.0;

vec4 shade(Fragment f) {
	vec4 own = imageAt(f.uv);
	ivec2 size = textureSize(Colors, 0);
	int row = clamp(int(f.values.x + 0.5), 0, size.y - 1), match = -1;
	float nearest = TOLERANCE;
	for (int x = 0; x < min(size.x, MOST_COLORS) && own.a > 0.0; x++) {
		vec4 key = texelFetch(Colors, ivec2(x, 0), 0);
		float apart = distance(key.rgb * own.a, own.rgb);
		if (key.a == 1.0 && apart < nearest) {
			match = x;
			nearest = apart;
		}
	}
	return match < 0 ? f.color : texelFetch(Colors, ivec2(match, row), 0) * own.a * f.tint;
}
