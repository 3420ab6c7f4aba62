vec4 shade(Fragment f) {
	vec2 at = f.position - Current * f.time;
	float wave = sin(at.x / 9.0 + 2.0 * sin(at.y / 13.0)) * sin(at.y / 7.0 + f.time);
	float lake = 1.0 - smoothstep(0.98, 1.0, length(f.uv * 2.0 - 1.0));
	return mix(f.color, Foam, 0.5 * smoothstep(0.6, 1.0, wave)) * lake;
}
