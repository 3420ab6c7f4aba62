// Makes a light of a sprite, and stops it at what is opaque in Walls.

// The most samples between a pixel and the light. A wall thinner than the gap between two lets some
// light through, and each sample more is paid for by every lit pixel.
const float MOST_STEPS = 48.0;

vec4 shade(Fragment f) {
	float near = max(1.0 - length(f.uv * 2.0 - 1.0), 0.0);
	float light = near * near;

	vec2 size = vec2(textureSize(Walls, 0)), inset = 0.5 / size;
	float steps = min(ceil(length((f.center - f.screen) * size)), MOST_STEPS);
	float own = 1.0; // of the wall that the pixel itself is on, which must not shade it
	for (float i = 0.0; i < steps && light > 0.0; i++) {
		vec2 at = clamp(mix(f.screen, f.center, i / steps), f.area.xy + inset, f.area.zw - inset);
		float wall = textureLod(Walls, at, 0.0).a;
		own = min(own, wall);
		light *= 1.0 - (wall - own);
	}
	return vec4(f.color.rgb * light, 0.0);
}
