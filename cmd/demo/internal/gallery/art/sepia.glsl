// Makes an old photograph of a whole pass.
vec4 shade(Fragment f) {
	float grey = dot(f.color.rgb, vec3(0.3, 0.59, 0.11));
	return vec4(grey * vec3(1.6, 1.25, 0.85), f.color.a);
}
