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

// filtered returns where to sample for a point of the image.
vec2 filtered(vec2 at) {
	// The sampler is linear, and at the centre of a texel that is the same as nearest.
	at = (mode & LINEAR) != 0u ? at : floor(at) + 0.5;
	// Clamping keeps out the neighbours, in the atlas and in a cropped image alike.
	return clamp(at, bounds.xy, bounds.zw);
}

vec4 image(vec2 at) {
	return textureLod(pages, vec3(filtered(at) * texel, float(mode & PAGE)), 0.0);
}

#ifdef throng_MIPMAPS
flat in vec2 spread;
flat in vec4 mipBounds;
flat in float mipLevel;
#endif

// averaged returns the image over the whole of a pixel, or with no mipmaps at its middle.
vec4 averaged(vec2 at) {
#ifdef throng_MIPMAPS
	// A loop and not a branch, since a software renderer takes both sides of that for every pixel.
	bool reduced = spread != vec2(0.0);
	vec4 corners = reduced ? clamp(vec4(at - spread, at + spread), mipBounds.xyxy, mipBounds.zwzw) : filtered(at).xyxy;
	vec4 sum = vec4(0.0);
	int taken = 0;
	do {
		vec2 corner = vec2((taken & 1) == 0 ? corners.x : corners.z, taken < 2 ? corners.y : corners.w);
		sum += textureLod(pages, vec3(corner * texel, float(mode & PAGE)), reduced ? mipLevel : 0.0);
		taken++;
	} while (reduced && taken < 4);
	return sum / float(taken);
#else
	return image(at);
#endif
}

// band returns how much of a pixel lies less than depth inside an edge that is distance away.
float band(float distance, float depth) {
	return clamp(0.5 - distance, 0.0, 1.0) - clamp(0.5 - distance - depth, 0.0, 1.0);
}

float shape(vec2 at) {
	float radius = bounds.z, outline = bounds.w;
	vec2 beyond = abs(at) - bounds.xy + radius;
	float distance = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
	return band(distance, outline > 0.0 ? outline : 2.0 * min(bounds.x, bounds.y));
}

void blend(vec4 color) {
	uint how = mode >> 10;
	added = how == MULTIPLY ? vec4(0.0) : color;
	kept = vec4(1.0 - color.a);
	if (how == ADDITIVE) {
		added.a = 0.0; // so that a target passes it on as light, and covers nothing with it
		kept = vec4(1.0);
	} else if (how == MULTIPLY) {
		kept += color;
	}
}

#ifndef PASS
void main() {
	vec4 color = tint;
	if ((mode & SHAPE) != 0u) {
		color *= shape(point);
	} else {
		color *= averaged(point);
	}
	blend(color);
}
#endif
