// Follows quad.vert.

out vec2 spacePoint;

#ifdef MATERIAL
// One gpu.Shading.
layout(location = 5) in vec4 shadingValues;
layout(location = 6) in vec4 inverseColor;
layout(location = 7) in float shadingMargin;

out vec2 quadPoint;
flat out vec2 clipCenter;
flat out vec4 ownValues;
flat out vec4 ownColor;
flat out float ownMargin;
#endif

void main() {
	vec2 corner;
#ifdef MATERIAL
	spacePoint = place(max(shadingMargin, 0.0), corner);
	quadPoint = corner * 0.5 + 0.5;
	clipCenter = (projection * vec4(center, 0.0, 1.0)).xy * vec2(1.0, -1.0);
	ownValues = shadingValues;
	ownColor = premultiplied(inverseColor);
	ownMargin = shadingMargin;
#else
	spacePoint = place(0.0, corner);
#endif
	gl_Position.y = -gl_Position.y; // so that a target's first row is its top, as an image's is
}
