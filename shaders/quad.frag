#version 410 core

in vec2 point;
flat in vec4 bounds;
flat in vec4 tint;
flat in uint mode;

uniform sampler2DArray pages;
uniform vec2 texel; // one texel, in texture coordinates

// The pixel becomes added + kept × what was there. Choosing both here, instead of switching the
// blend function, lets all three blend modes share a draw call.
layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 kept;

const uint PAGE = 255u, LINEAR = 1u << 8, SHAPE = 1u << 9, ADDITIVE = 1u, MULTIPLY = 2u;

vec4 image() {
	// The sampler is linear, and at the centre of a texel that is the same as nearest.
	vec2 at = (mode & LINEAR) != 0u ? point : floor(point) + 0.5;
	// Clamping keeps out the neighbours, in the atlas and in a cropped image alike.
	at = clamp(at, bounds.xy, bounds.zw);
	return textureLod(pages, vec3(at * texel, float(mode & PAGE)), 0.0);
}

// band returns how much of a pixel lies less than depth inside an edge that is distance away.
float band(float distance, float depth) {
	return clamp(0.5 - distance, 0.0, 1.0) - clamp(0.5 - distance - depth, 0.0, 1.0);
}

float shape() {
	float radius = bounds.z, outline = bounds.w;
	vec2 beyond = abs(point) - bounds.xy + radius;
	float distance = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
	return band(distance, outline > 0.0 ? outline : 2.0 * min(bounds.x, bounds.y));
}

void main() {
	vec4 color = tint;
	if ((mode & SHAPE) != 0u) {
		color *= shape();
	} else {
		color *= image();
	}

	uint blend = mode >> 10;
	added = blend == MULTIPLY ? vec4(0.0) : color;
	kept = vec4(blend == ADDITIVE ? 1.0 : 1.0 - color.a);
	if (blend == MULTIPLY) {
		kept += color;
	}
}
