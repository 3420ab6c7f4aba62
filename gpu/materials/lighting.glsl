// Returns the light at a pixel, to multiply the picture by. The image is the map of the whole target's lights.
vec4 shade(Fragment f) {
	vec2 inset = 0.5 / f.size; // filtering must not reach into another view's part of the map
	return vec4(Ambient.rgb + imageAt(clamp(f.screen, f.area.xy + inset, f.area.zw - inset)).rgb, 1.0);
}
