// Makes a light of a sprite. With no opacity, what it returns is added whatever the sprite's blend.
vec4 shade(Fragment f) {
	float near = max(1.0 - length(f.uv * 2.0 - 1.0), 0.0);
	return vec4(f.color.rgb * near * near, 0.0);
}
