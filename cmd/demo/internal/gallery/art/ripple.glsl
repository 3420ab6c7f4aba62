// Sways a sprite from side to side. Height and Waves are uniforms.
vec4 shade(Fragment f) {
	float sway = Height * sin(f.uv.y * Waves * 6.283 + f.time * 5.0) / f.size.x;
	return imageAt(f.uv + vec2(sway, 0.0)) * f.tint;
}
