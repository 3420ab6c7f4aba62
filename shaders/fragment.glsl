// What a material is told of each pixel. Colours are premultiplied, and Y points down.
struct Fragment {
	vec4 color;    // what would be drawn without the material: the image times the tint
	vec4 tint;
	vec2 uv;       // from 0 to 1 across the image, and beyond that in the margin
	vec2 size;     // of the image, in its pixels
	vec2 position; // in the world or in screen space
	vec2 screen;   // from 0 to 1 across the target
	vec2 center;   // of the sprite, in the same terms
	vec4 area;     // the top left and bottom right corners of the pass, in the same terms
	float time;    // in seconds; it starts again each hour

	// These three are from the sprite's gpu.Effect.
	vec4 effect;
	vec4 values;
	float margin;
};

// imageAt returns a point of the sprite's image, untinted. Outside the image that is transparent.
vec4 imageAt(vec2 uv);

// shade is the material's own, and returns the colour to draw.
vec4 shade(Fragment f);
