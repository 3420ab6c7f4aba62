// Turns a sprite to the effect's colour, as far as the first value says.
vec4 shade(Fragment f) {
	vec4 flash = f.effect * clamp(f.values.x, 0.0, 1.0);
	return vec4(f.color.rgb * (1.0 - flash.a) + flash.rgb * f.color.a, f.color.a);
}
