#version 410 core

// One gpu.Quad. The layout of fill is described at gpu.Fill.
layout(location = 0) in vec2 center;
layout(location = 1) in vec2 right;
layout(location = 2) in float aspect;
layout(location = 3) in vec4 inverseTint;
layout(location = 4) in uvec2 fill;

uniform mat4 projection;
uniform vec2 viewport; // in pixels

// For an image, point is in texels and bounds holds the centres of its outermost texels. For a
// shape, point is in pixels from its middle and bounds holds its half size, radius and outline.
out vec2 point;
flat out vec4 bounds;
flat out vec4 tint; // premultiplied
flat out uint mode; // the top 12 bits of fill

const uint LINEAR = 1u << 8, SHAPE = 1u << 9;

// bits returns count bits of fill, from bit first on, where first is below 32.
float bits(uint first, uint count) {
	return float((fill.x >> first | fill.y << 1 << (31u - first)) & ((1u << count) - 1u));
}

vec4 premultiplied(vec4 complement) {
	vec4 color = 1.0 - complement;
	return vec4(color.rgb * color.a, color.a);
}

#ifdef throng_MIPMAPS
flat out vec2 spread;    // texels from a pixel's middle to its four samples; 0 if the image is not reduced
flat out vec4 mipBounds; // as bounds, for the texels of the level that hold nothing of a neighbour
flat out float mipLevel;

const int DEEPEST = 6; // shaders.MipLevels

// chooseLevel takes the level at which a pixel covers one to two texels. That is finer than usual, so
// that an image which is out of line with the level's texels loses less than a pixel of its edge.
void chooseLevel(vec2 origin, vec2 size) {
	vec2 pixels = length(right) * length(projection[0].xy * viewport) * vec2(1.0, abs(aspect));
	vec2 footprint = size / max(pixels, 1e-6);
	float widest = max(footprint.x, footprint.y);
	spread = widest > 1.001 ? clamp((footprint - 1.0) / 2.0, vec2(0.0), footprint / 4.0) : vec2(0.0);
	for (int level = int(clamp(ceil(log2(widest)) - 1.0, 0.0, float(DEEPEST))); level >= 0; level--) {
		float side = float(1 << level);
		mipLevel = float(level);
		mipBounds = vec4(ceil(origin / side) + 0.5, floor((origin + size) / side) - 0.5) * side;
		if (all(lessThanEqual(mipBounds.xy, mipBounds.zw))) {
			break;
		}
	}
}
#endif

// place sets the outputs for a quad that is a margin of texels larger all round. It returns where the
// vertex is in the quad's space, and corner is where in the quad, from -1 to 1.
vec2 place(float margin, out vec2 corner) {
	corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
	mode = fill.y >> 20;
	tint = premultiplied(inverseTint);

	if ((mode & SHAPE) != 0u) {
		float zoom = length(projection[0].xy * viewport) / 2.0;
		vec2 reach = length(right) * zoom * vec2(1.0, abs(aspect));
		vec2 style = vec2(bits(0u, 26u), bits(26u, 26u)) / float(1 << 25);
		bounds = vec4(reach, style * min(reach.x, reach.y));
		point = corner * (reach + margin + 1.0); // a pixel more, for the soft edge
		corner = point / max(reach, 1e-6);
	} else {
		vec2 origin = vec2(bits(0u, 13u), bits(13u, 13u));
		vec2 size = vec2(bits(26u, 13u), float(fill.y >> 7 & 8191u)) + 1.0;
		corner *= 1.0 + 2.0 * margin / size;
		point = origin + (corner * 0.5 + 0.5) * size;
		bounds = vec4(origin + 0.5, origin + size - 0.5);
#ifdef throng_MIPMAPS
		chooseLevel(origin, size);
#endif
	}

	vec2 down = vec2(-right.y, right.x) * aspect;
	vec2 position = center + corner.x * right + corner.y * down;
	gl_Position = projection * vec4(position, 0.0, 1.0);
	if ((mode & (LINEAR | SHAPE)) == 0u) {
		// An image of odd size at a whole position has every pixel on the border of two texels, where
		// rounding would drop some and double others. A 64th of a pixel breaks the tie.
		gl_Position.xy += vec2(-1.0, 1.0) / (32.0 * viewport);
	}
	return position;
}

#ifndef PASS
void main() {
	vec2 corner;
	place(0.0, corner);
}
#endif
