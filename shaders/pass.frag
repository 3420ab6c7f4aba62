// Follows quad.frag, and for a material fragment.glsl.

in vec2 spacePoint;

uniform sampler2D shown; // the target that quads of this call may show
uniform vec4 clipBox;    // left, top, right and bottom

const uint TARGET_PAGES = 128u;

// fillAt returns the image, the target or the shape at a point, which is in the terms of quad.vert.
vec4 fillAt(vec2 at, bool exact) {
	if ((mode & SHAPE) != 0u) {
		return vec4(shape(at));
	}
	if ((mode & PAGE) > TARGET_PAGES) {
		return textureLod(shown, filtered(at) / vec2(textureSize(shown, 0)), 0.0);
	}
	return exact ? image(at) : averaged(at);
}

#ifdef MATERIAL
in vec2 quadPoint;
flat in vec2 clipCenter;
flat in vec4 ownValues;
flat in vec4 ownColor;
flat in float ownMargin;

uniform vec2 targetSize; // in pixels
uniform vec4 passArea;   // as fractions of that
uniform float seconds;

vec2 fillSize() {
	return (mode & SHAPE) != 0u ? 2.0 * bounds.xy : bounds.zw - bounds.xy + 1.0;
}

// A shape's own edge is soft, so it is not cut off.
bool withinFill(vec2 uv) {
	return (mode & SHAPE) != 0u || min(uv.x, uv.y) >= 0.0 && max(uv.x, uv.y) <= 1.0;
}

// It is exact, since a material may go by the image's own colours.
vec4 imageAt(vec2 uv) {
	vec2 at = (mode & SHAPE) != 0u ? (uv - 0.5) * fillSize() : bounds.xy - 0.5 + uv * fillSize();
	return withinFill(uv) ? fillAt(at, true) : vec4(0.0);
}
#endif

void main() {
	vec4 color = tint * fillAt(point, false);
#ifdef MATERIAL
	if (ownMargin > 0.0 && !withinFill(quadPoint)) {
		color = vec4(0.0);
	}
	if (ownMargin >= 0.0) {
		color = shade(Fragment(color, tint, quadPoint, fillSize(), spacePoint, gl_FragCoord.xy / targetSize,
			mix(passArea.xy, passArea.zw, clipCenter * 0.5 + 0.5), passArea, seconds, ownColor, ownValues, ownMargin));
		color = clamp(color, 0.0, 1.0);
	}
#endif
	bool inside = all(greaterThanEqual(spacePoint, clipBox.xy)) && all(lessThan(spacePoint, clipBox.zw));
	blend(inside ? color : vec4(0.0));
}
